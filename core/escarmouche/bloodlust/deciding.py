"""Turning an action into events, and moving the round along."""

from msgspec.structs import replace

from escarmouche.bloodlust import blows, ladder, rolls, sheet
from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.declaration import (
    Declaration,
    breaches,
    first_declaration,
    lacks_weapon,
    most_attacks,
    without_attack,
)
from escarmouche.bloodlust.state import Combatant, State, apply
from escarmouche.bloodlust.using_powers import end_effects, use_power
from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, verbatim
from escarmouche.common.referee import Referee


def decide(state: State, action: ev.Action, referee: Referee) -> list[ev.Event]:
    flow = Flow(state, apply, referee)
    if state.due and not state.rank_begun and not isinstance(action, ev.Advance):
        flow.emit(ev.RankReopened())
    match action:
        case ev.Join():
            _join(flow, action.fighter)
        case ev.Leave():
            flow.emit(ev.Left(state[action.fighter].label))
        case ev.Declare():
            _declare(flow, action.fighter, action.declaration)
        case ev.Advance() if state.phase:
            for key in state.due[:1]:
                _take_step(flow, key)
        case ev.Advance():
            if len({each.entry.side for each in state.fighters.values()}) < 2:
                raise InputError(Message("A fight needs fighters on at least two sides."))
            if not all(map(state.foes_of, state.fighters)):
                raise InputError(Message("Only one side is left: end the fight, or add fighters."))
            flow.emit(ev.RoundBegan())
        case ev.CallStun() | ev.CallHaemorrhage():
            _test_endurance(flow, action)
        case ev.SetFlag():
            flow.emit(ev.FlagSet(action.fighter, action.flag, action.present, overruled=True))
        case ev.EndEffect():
            flow.emit(ev.EffectEnded(state[action.fighter].label, action.name))
        case ev.SetLife():
            full = sheet.life(state[action.fighter].character)
            flow.emit(ev.LifeSet(action.fighter, max(0, full - action.left)))
            _take_out_if_dead(flow, action.fighter)
    if flow.state.phase and not flow.state.due:
        _reach_next_rank(flow)
    return flow.events


def _join(flow: Flow[State], fighter: ev.Fighter) -> None:
    if fighter.label in flow.state.fighters:
        raise InputError(Message("Two fighters have the label “{label}”.", label=fighter.label))
    said = first_declaration(fighter.character)
    if flow.state.phase:  # one who comes mid-round has declared nothing for it
        said = replace(said, tactic=None)
    waits = any(each.kind and each.characteristics for each in fighter.character.powers)
    flow.emit(ev.Joined(fighter, said, waits))
    _take_out_if_dead(flow, fighter.label)


def _take_out_if_dead(flow: Flow[State], label: str) -> None:
    if flow.state[label].life <= 0 and "out" not in flow.state[label].flags:
        flow.emit(ev.FlagSet(label, "out", True))


def _declare(flow: Flow[State], label: str, said: Declaration) -> None:
    state, fighter = flow.state, flow.state[label]
    names = ["targets", "modifier", "columns", "mounted", "range", "moving_target", "helped"]
    if said.shot and fighter.said.shot:
        names.append("shot")
    adjustable = {name: getattr(said, name) for name in names}
    if state.phase and replace(fighter.said, **adjustable) != said:
        raise InputError(
            Message("The round has begun: only targets and your own modifiers can change.")
        )
    for target in {*said.targets, said.shot} - {"", *fighter.said.targets, fighter.said.shot}:
        if state[target].entry.side == fighter.entry.side:
            raise InputError(Message("{name} is on the same side.", name=target))
    for helped in set(said.helped) - {*fighter.said.helped, *state.fighters}:
        raise InputError(Message("There is no fighter called “{label}”.", label=helped))
    # In mid-round, his power may be spent, or what allowed his attacks may have ended.
    for breach in () if state.phase else breaches(fighter.character, said):
        raise InputError(breach, label)
    if fighter.away and said.tactic and not (state.phase or said.charge or said.move == "move"):
        raise InputError(
            Message("He has broken off: he must move or charge to strike again."), label
        )
    flow.emit(ev.Declared(label, said))


def _reach_next_rank(flow: Flow[State]) -> None:
    while steps := ladder.steps_to_come(flow.state):
        first = steps[0]
        if first.void is None:
            tied = (
                step.key
                for step in steps
                if (step.phase, step.rank, step.void) == (first.phase, first.rank, None)
            )
            flow.emit(ev.RankReached(first.phase, first.rank, tuple(tied)))
            return
        flow.emit(ev.StepTaken(first.key, first.rank, void=first.void))
    flow.emit(ev.RoundEnded(ladder.carried_over(flow.state)))
    end_effects(flow)
    for label, each in flow.state.fighters.items():
        if (said := _next_declaration(each)) != each.said:
            flow.emit(ev.Declared(label, said))


def _next_declaration(fighter: Combatant) -> Declaration:
    """The same as before, less what nobody would do twice, and what he no longer may."""
    said, bearer = fighter.said, fighter.character
    if (power := fighter.power) and (power.uses or power.rounds > 1):
        strikes_again = power.kind == "offensive" and not fighter.away
        tactic = first_declaration(bearer).tactic if strikes_again else said.tactic
        said = replace(said, power=None, helped=(), tactic=tactic)
    if fighter.away and said.move == "break-off":
        return replace(without_attack(said), move=None)
    if fighter.changed and said.attack_count > (most := most_attacks(bearer, said)) > 0:
        return replace(said, attacks=most, impaling=())
    return said


def _living_target(flow: Flow[State], label: str, declared: str, foes: list[str]) -> str:
    """The declared one, or another of the fighter's choice if he is out or gone."""
    is_simultaneous = any(key[0] == declared for key in flow.state.due)
    if declared in foes or (is_simultaneous and "out" in flow.state[declared].flags):
        return declared
    if not foes:
        return ""
    options = {foe: verbatim(foe) for foe in foes}
    return flow.referee.choose(label, "target", {**options, "": Message("Nobody")})


def _step_fault(state: State, key: ev.StepKey) -> InputError | None:
    """Why a step cannot be played. Only a file that was edited by hand has such a step."""
    label, kind, number = key
    fighter = state[label]
    is_declared = {
        "attack": fighter.said.tactic,
        "shot": fighter.said.shot,
        "sweep": kind == "sweep" and number < len(ladder.later_targets(state, label)),
    }
    if not is_declared.get(kind, True):
        return InputError(Message("This turn does not follow from those before it."), label)
    lack = lacks_weapon(fighter.character, fighter.said)
    return InputError(lack, label) if lack else None


def _take_step(flow: Flow[State], key: ev.StepKey) -> None:
    state, (label, kind, number) = flow.state, key
    if fault := _step_fault(state, key):
        raise fault
    if kind == "sweep":
        sweep, place, target = ladder.later_targets(state, label)[number]
        flow.emit(
            ev.StepTaken(key, state.rank, target, None if target in state.fighters else "no-target")
        )
        if target in state.fighters:
            blows.follow_through(flow, label, state.sweeps[sweep], place, target)
    elif kind == "shot":
        target = _living_target(flow, label, state[label].said.shot, state.foes_of(label))
        flow.emit(ev.StepTaken(key, state.rank, target, None if target else "no-target"))
        if target:
            blows.shoot(flow, label, target)
    elif kind == "attack":
        _attack(flow, key)
    elif kind in ("defensive", "power"):
        flow.emit(ev.StepTaken(key, state.rank))
        use_power(flow, label)
    else:
        flow.emit(ev.StepTaken(key, state.rank))
        if kind == "move":
            _close_in(flow, label, *state.targets_of(label)[:1])
        elif kind == "break-off":
            flow.emit(ev.ContactChanged(label, away=True))


def _attack(flow: Flow[State], key: ev.StepKey) -> None:
    state, (label, _, number) = flow.state, key
    near = state.in_contact(label)
    if not (target := _living_target(flow, label, ladder.target_of(state, label, number), near)):
        is_parted = not near and state.foes_of(label)
        flow.emit(
            ev.StepTaken(key, state.rank, void="out-of-contact" if is_parted else "no-target")
        )
    elif ladder.is_out_of_reach(state, target, state.rank):
        flow.emit(ev.StepTaken(key, state.rank, target, "out-of-reach"))
    else:
        flow.emit(ev.StepTaken(key, state.rank, target))
        _close_in(flow, label, target)
        blows.strike(flow, label, number, target)


def _close_in(flow: Flow[State], label: str, target: str = "") -> None:
    """Only one who means to strike comes back into contact, and brings his target with him."""
    for each in (label, target) if flow.state[label].said.tactic else ():
        if each in flow.state.fighters and flow.state[each].away:
            flow.emit(ev.ContactChanged(each, away=False))


def _test_endurance(flow: Flow[State], action: ev.CallStun | ev.CallHaemorrhage) -> None:
    label, is_stun = action.fighter, isinstance(action, ev.CallStun)
    chance = 5 * sheet.characteristic(flow.state[label].character, "en")
    roll = flow.referee.roll(label, "stun" if is_stun else "haemorrhage", blows.D100, chance)
    flow.emit(ev.Rolled(label, "stun" if is_stun else "haemorrhage", (("en5", chance),), roll))
    result = rolls.outcome(roll, chance)
    if not is_stun:
        flow.emit(ev.Haemorrhaged(label, halved=result == "critical"))
    elif result == "success":
        flow.emit(ev.Shaken(label))
    elif result != "critical":
        flow.emit(ev.FlagSet(label, "stunned", True))
