"""Turning an action into events."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.common.chronicle import Flow
from escarmouche.common.dice import Dice
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import Referee
from escarmouche.warhammer.character.score_tests import names_of_tests
from escarmouche.warhammer.fight import actions as do
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.apply_event import apply
from escarmouche.warhammer.fight.board.exploring import Lookout, look_around, walk
from escarmouche.warhammer.fight.board.moving import require_room, step_of
from escarmouche.warhammer.fight.combat import arms
from escarmouche.warhammer.fight.combat.attack import attack
from escarmouche.warhammer.fight.combat.attack_plan import slot_to_spend
from escarmouche.warhammer.fight.combat.criticals import (
    carry_over_injuries,
    chance_in,
    is_spent,
    passes_test,
    told_roll,
)
from escarmouche.warhammer.fight.combat.fleeing import flee
from escarmouche.warhammer.fight.combat.manoeuvres import break_free, loosen_holds
from escarmouche.warhammer.fight.combat.other_damage import hurt
from escarmouche.warhammer.fight.combat.psychology import put_under, take_mind_tests
from escarmouche.warhammer.fight.combat.tending import treat
from escarmouche.warhammer.fight.magic.casting import begin_spell, time_spells_in_force
from escarmouche.warhammer.fight.options import can_spend_fate
from escarmouche.warhammer.fight.rounds import (
    end_round,
    enter_round,
    move_on,
    next_round,
    phases_to_come,
)
from escarmouche.warhammer.fight.state import State

_CHANGE_THE_VIEW = {
    *(ev.Moved, ev.Walked, ev.Joined, ev.Revealed, ev.Regrouped),
    *(ev.Remapped, ev.ObstaclesSet, ev.Lit, ev.Darkened),
}
_MEETINGS = {do.Join, do.Reveal, do.Affect, do.SetStatus, do.Remap, do.SetObstacles}


def decide(state: State, action: do.Action, referee: Referee) -> list[ev.Event]:
    """The events of one action. An action that the rules refuse raises an InputError."""
    return play(state, action, referee).events


def play(state: State, action: do.Action, referee: Referee) -> Flow[State]:
    """Like `decide`, but also gives the state that the events lead to."""
    flow = Flow(state, apply, referee)
    on_the_way: Sequence[Lookout] = ()
    if getattr(action, "forced", False):
        flow.emit(ev.Overruled())
    match action:
        case do.Attack():
            attack(flow, action)
        case do.Move():
            flow.emit(step_of(state, action))
        case do.Remap():
            flow.emit(ev.Remapped(action.change))
        case do.Pass():
            flow.emit(ev.Spent(action.fighter, (slot_to_spend(state, action.fighter),), "nothing"))
        case do.NextRound():
            next_round(flow, action.surprised)
        case do.Wait():
            _wait(flow, action)
        case do.Reload():
            arms.reload(flow, action.fighter)
        case do.Ready():
            arms.ready(flow, action)
        case do.Gather():
            arms.gather(flow, action)
        case do.BreakFree():
            break_free(flow, action.fighter)
        case do.Treat():
            treat(flow, action)
        case do.Amend():
            _amend(flow, action)
        case do.Join():
            _join(flow, action)
        case do.SetObstacles():
            squares = set(action.squares)
            if action.present and (
                takers := [each.label for each in state.standing if squares & set(each.squares)]
            ):
                raise InputError(
                    Message("That square is taken by {names}.", names=", ".join(takers))
                )
            flow.emit(ev.ObstaclesSet(action.squares, action.present))
        case do.Cast():
            begin_spell(flow, action)
        case do.Flee():
            flee(flow, action)
        case do.Hurt():
            hurt(flow, action)
        case do.TakeTest():
            _take_test(flow, action)
        case do.Affect():
            _affect(flow, action)
        case do.SetPublicName():
            for label in dict.fromkeys(action.fighters):
                flow.emit(ev.Named(state[label].label, action.name.strip()))
        case do.EndRound():
            end_round(flow)
        case do.Walk():
            on_the_way = walk(flow, action)
        case do.Regroup():
            flow.emit(ev.Regrouped(action.fighters))
        case do.SetDark():
            flow.emit(ev.Darkened(action.dark))
        case do.SetLight():
            for label in dict.fromkeys(action.fighters):
                flow.emit(ev.Lit(state[label].label, action.yards))
        case _:
            _act_on_fighter(flow, action)
    # A move brings a foe into sight only where something hid him.
    is_screened = state.obstacles or state.walls or state.fog.rows
    met = _look(flow, action, on_the_way) if flow.state.by_sight else False
    is_a_meeting = type(action) in _MEETINGS or (is_screened and ev.Moved in map(type, flow.events))
    if (met or is_a_meeting) and not flow.state.is_exploring:
        take_mind_tests(flow)
    if state.holds:
        loosen_holds(flow)
    move_on(flow)
    return flow


def _look(flow: Flow[State], action: do.Action, on_the_way: Sequence[Lookout]) -> bool:
    """Whether anyone is met. Fog that the game master has just laid stays until the next step."""
    lays_fog = isinstance(action, do.Remap) and action.change.covered
    if lays_fog or _CHANGE_THE_VIEW.isdisjoint(map(type, flow.events)):
        return False
    for label in (met := look_around(flow, on_the_way)):
        enter_round(flow, label)
    return bool(met)


def _amend(flow: Flow[State], action: do.Amend) -> None:
    """Only words and effects change, so that the weapons and their counts stay as they are."""
    character, place = flow.state[action.fighter].character, action.place
    if action.spell and place < len(character.spells):
        flow.emit(ev.Amended(action.fighter, place, spell=replace(action.spell, in_force=False)))
    elif action.item and place < len(character.gear):
        item = replace(character.gear[place], effects=action.item.effects, note=action.item.note)
        flow.emit(ev.Amended(action.fighter, place, item=item))
    else:
        raise InputError(Message("{name} has no such spell or item.", name=action.fighter))


def _join(flow: Flow[State], action: do.Join) -> None:
    for fighter in action.fighters:
        if fighter.label in flow.state.fighters:
            raise InputError(Message("Two fighters have the label “{label}”.", label=fighter.label))
        require_room(flow.state, fighter.stance)
        flow.emit(ev.Joined(fighter))
        carry_over_injuries(flow, flow.state[fighter.label])
        time_spells_in_force(flow, fighter.label)
        enter_round(flow, fighter.label)


def _take_test(flow: Flow[State], action: do.TakeTest) -> None:
    if action.test not in names_of_tests():
        names = ", ".join(names_of_tests())
        raise InputError(Message("“{text}” is not one of: {names}.", text=action.test, names=names))
    for label in dict.fromkeys(action.fighters):
        passes_test(
            flow, label, action.test, chance_in(flow.state, label, action.test, action.modifier)
        )


def _affect(flow: Flow[State], action: do.Affect) -> None:
    """The round under way counts as the first of its rounds."""
    for label in dict.fromkeys(action.fighters):
        until = None
        if action.rounds:
            rounds = told_roll(flow, flow.state[label].label, "duration", Dice.parse(action.rounds))
            until = flow.state.round + max(0, rounds - (flow.state.phase is not None))
        put_under(flow, label, replace(action.influence, until=until))


def _wait(flow: Flow[State], action: do.Wait) -> None:
    state = flow.state
    slot = slot_to_spend(state, action.fighter)
    assert state.phase is not None
    if not state[action.fighter].can_act(state.now):
        raise InputError(Message("{name} strikes now or never.", name=action.fighter))
    others = [phase for phase, labels in phases_to_come(state) if labels != (action.fighter,)]
    until = max(others, default=state.phase) - 1 if action.until is None else action.until
    if until >= state.phase:
        raise InputError(
            Message("One can only wait for a phase lower than {phase}.", phase=state.phase)
        )
    flow.emit(ev.Waited(action.fighter, slot, until))


def _act_on_fighter(
    flow: Flow[State],
    action: do.Lift
    | do.Reveal
    | do.Leave
    | do.SpendFate
    | do.SetDefence
    | do.SetWounds
    | do.SetStatus
    | do.SetCondition,
) -> None:
    """What can be done to a fighter at any time."""
    fighter, label = flow.state[action.fighter], action.fighter
    match action:
        case do.Lift():
            if action.key in fighter.influences:
                flow.emit(ev.Lifted(label, action.key))
        case do.Reveal():
            require_room(flow.state, fighter.stance)
            flow.emit(ev.Revealed(label))
            enter_round(flow, label)
        case do.Leave():
            flow.emit(ev.Left(label))
        case do.SpendFate():
            if not can_spend_fate(fighter):
                raise InputError(Message("A fate point saves a dead or dying fighter who has one."))
            flow.emit(ev.FateSpent(label))
            flow.emit(ev.Treated(label))
            flow.emit(ev.StatusChanged(label, "out", "blow"))
        case do.SetDefence():
            flow.emit(ev.DefenceSet(label, action.policy))
        case do.SetWounds():
            flow.emit(ev.Overruled())
            flow.emit(ev.WoundsSet(label, max(0, fighter.sheet["w"] - action.left)))
            if fighter.status == "fighting" and is_spent(flow.state[label]):
                flow.emit(ev.StatusChanged(label, "out"))
        case do.SetStatus():
            if action.status == "fighting":
                require_room(flow.state, fighter.stance)
            flow.emit(ev.Overruled())
            flow.emit(ev.StatusChanged(label, action.status))
            enter_round(flow, label)
        case do.SetCondition():
            flow.emit(ev.Overruled())
            flow.emit(ev.Afflicted(label, action.kind, present=action.present))
