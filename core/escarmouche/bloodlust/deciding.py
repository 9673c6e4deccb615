"""Turning an action into events, and moving the round along."""

from msgspec.structs import replace

from escarmouche.bloodlust import blows, conditions, ladder, rolls, sheet
from escarmouche.bloodlust import events as ev
from escarmouche.bloodlust.applying import apply
from escarmouche.bloodlust.book_figures import completed_bearer
from escarmouche.bloodlust.catalogue import shipped
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.declaration import (
    Declaration,
    breaches,
    first_declaration,
    fitted,
    lacks_weapon,
    without_attack,
)
from escarmouche.bloodlust.next_declarations import afresh, next_declaration, with_weapon_drawn
from escarmouche.bloodlust.state import State
from escarmouche.bloodlust.using_powers import end_effects, regenerate, use_power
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
            for label in (label for label, each in state.fighters.items() if each.can_fight):
                conditions.judge_permanent_powers(flow, label)
                _refit(flow, label)
            flow.emit(ev.RoundBegan())
        case ev.SetDead():
            flow.emit(ev.Died(state[action.fighter].label, action.dead))
        case ev.PassWeapon():
            _pass_weapon(flow, action)
        case ev.RollControl():
            _roll_control(flow, action.fighter)
        case ev.SwitchPower():
            if action.power >= len(state[action.fighter].character.powers):
                raise InputError(Message("{name} has no such power.", name=action.fighter))
            flow.emit(ev.PowerSwitched(action.fighter, action.power, action.on))
            _refit(flow, action.fighter)
        case ev.Reread():
            _read_again(flow, action.fighter, action.character)
        case ev.SetFlag(flag="out", present=False) if state[action.fighter].is_dead:
            raise InputError(Message("{name} is dead.", name=action.fighter))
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
    if (gone := flow.state.gone.get(fighter.label)) and gone.entry.sheet == fighter.sheet != "":
        flow.emit(ev.Returned(fighter.label))
        if not flow.state.phase:
            flow.emit(ev.Declared(fighter.label, afresh(flow.state[fighter.label])))
        return
    if fighter.character.dead:
        raise InputError(Message("{name} is dead.", name=fighter.label))
    if fighter.label in flow.state.god_weapons or (gone and gone.origin):  # his weapon goes by it
        raise InputError(Message("Two fighters have the label “{label}”.", label=fighter.label))
    fighter = replace(fighter, character=completed_bearer(fighter.character, shipped("powers")))
    said = first_declaration(fighter.character)
    if flow.state.phase:  # one who comes mid-round has declared nothing for it
        said = replace(said, tactic=None)
    waits = any(each.kind and each.characteristics for each in fighter.character.powers)
    flow.emit(ev.Joined(fighter, said, waits))
    _take_out_if_dead(flow, fighter.label)


def _take_out_if_dead(flow: Flow[State], label: str) -> None:
    if flow.state[label].life <= 0 and "out" not in flow.state[label].flags:
        flow.emit(ev.FlagSet(label, "out", True))


def _refit(flow: Flow[State], label: str) -> None:
    fighter = flow.state[label]
    if (
        fighter.switches
        and not flow.state.phase
        and (said := fitted(fighter.character, fighter.said)) != fighter.said
    ):
        flow.emit(ev.Declared(label, said))


def _read_again(flow: Flow[State], label: str, character: Bearer) -> None:
    old = flow.state[label]
    if flow.state.has_begun:
        raise InputError(Message("Sheets are read until the first round begins."))
    flow.emit(ev.SheetRead(label, character))
    is_usual = replace(old.said, targets=()) == first_declaration(old.character)
    is_armed_alike = old.character.weapons == character.weapons[: len(old.character.weapons)]
    is_kept = is_armed_alike and not is_usual and not any(breaches(character, old.said))
    if not (is_kept or old.has_changed_hands) and (said := afresh(flow.state[label])) != old.said:
        flow.emit(ev.Declared(label, said))
    if character.dead:
        flow.emit(ev.Died(label))
    _take_out_if_dead(flow, label)


def _pass_weapon(flow: Flow[State], action: ev.PassWeapon) -> None:
    """The taker lets go of his own. Before a round he draws it, and in one he loses his turn."""
    state, giver = flow.state, flow.state.holder_of(action.brought_by)
    if action.brought_by not in state.god_weapons:
        raise InputError(Message("{name} bears no god-weapon.", name=action.brought_by))
    if (giver.label if giver else "") == action.to:
        raise InputError(Message("It is already there."))
    if action.to and state[action.to].is_dead:
        raise InputError(Message("{name} is dead.", name=action.to))
    if action.to and state[action.to].origin:
        flow.emit(ev.WeaponPassed(state[action.to].origin))
    flow.emit(ev.WeaponPassed(action.brought_by, action.to))
    for label in filter(None, (giver.label if giver else "", action.to)):
        said = afresh(flow.state[label])
        said = (
            without_attack(said) if state.phase else replace(said, drawing=int(bool(said.tactic)))
        )
        flow.emit(ev.Declared(label, said))
        _take_out_if_dead(flow, label)


def _roll_control(flow: Flow[State], label: str) -> None:
    bearer = flow.state[label].character
    if bearer.god_weapon is None:
        raise InputError(Message("{name} bears no god-weapon.", name=label))
    chance = sheet.control(bearer)
    flow.emit(ev.Tested(label, chance, flow.referee.roll(label, "control", blows.D100, chance)))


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
    if not state.phase:
        said = with_weapon_drawn(fighter, said)
        if said.shot and state.is_reloading(label, said):
            raise InputError(Message("That weapon is not loaded yet."), label)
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
    unready = {label for label, each in flow.state.fighters.items() if each.unready}
    regenerate(flow)
    flow.emit(ev.RoundEnded(ladder.carried_over(flow.state)))
    end_effects(flow)
    conditions.end_waits(flow)
    for label, each in flow.state.fighters.items():
        said = afresh(each) if label in unready else next_declaration(flow.state, each)
        if said != each.said:
            flow.emit(ev.Declared(label, said))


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
