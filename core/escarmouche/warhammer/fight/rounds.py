"""Moving the round along, from phase to phase."""

from collections.abc import Iterator

from escarmouche.common.chronicle import Flow
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.combat.attack_plan import slot_to_spend
from escarmouche.warhammer.fight.combat.criticals import carry_over_injuries, end_of_round, is_spent
from escarmouche.warhammer.fight.combat.psychology import take_mind_tests
from escarmouche.warhammer.fight.combatant import BEFORE_THE_FIRST_PHASE, Combatant
from escarmouche.warhammer.fight.magic.casting import end_spell, time_spells_in_force
from escarmouche.warhammer.fight.magic.influences import influence
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.fight.upkeep import upkeep


def phases_to_come(state: State) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The round's remaining phases, highest first, each with the fighters who act in it."""
    below = BEFORE_THE_FIRST_PHASE if state.phase is None else state.phase
    waiting: dict[int, dict[str, Combatant]] = {}
    for label, fighter in state.fighters.items():
        for phase, use in fighter.slots:
            if phase < below and use == "open":
                waiting.setdefault(phase, {})[label] = fighter
    for phase in sorted(waiting, reverse=True):
        now = state.round, -phase
        if labels := [label for label, each in waiting[phase].items() if each.can_act(now)]:
            yield phase, tuple(labels)


def _reach_next_phase(flow: Flow[State]) -> None:
    flow.emit(ev.PhaseReached(*next(phases_to_come(flow.state), (None, ()))))


def move_on(flow: Flow[State]) -> None:
    """Until someone has a choice to make, or the round is over. Spells go off on the way."""
    while (state := flow.state).phase is not None:
        if not (acting := state.acting):
            _reach_next_phase(flow)
            continue
        for label in acting:
            fighter = state.fighters[label]
            if fighter.casting:
                end_spell(flow, label)
                take_mind_tests(flow)
                break
            if fighter.routine:
                _follow_routine(flow, fighter)
        else:
            return


def _follow_routine(flow: Flow[State], fighter: Combatant) -> None:
    """Once for each attack, so that the game master can still pick another weapon."""
    slot = fighter.open_slot(flow.state.phase) or 0
    weapon = fighter.routine[slot % len(fighter.routine)]
    is_new = any(
        isinstance(each, ev.PhaseReached)
        or (isinstance(each, ev.Spent | ev.Scheduled) and each.fighter == fighter.label)
        for each in flow.events
    )
    if is_new and weapon != fighter.weapon:
        flow.emit(ev.Readied(fighter.label, weapon))


def end_round(flow: Flow[State]) -> None:
    while acting := flow.state.acting:
        flow.emit(ev.Spent(acting[0], (slot_to_spend(flow.state, acting[0]),), "nothing"))
        move_on(flow)
    next_round(flow)


def next_round(flow: Flow[State], surprised: str = "") -> None:
    if acting := flow.state.acting:
        raise InputError(
            Message("The round is not over: {names} can still act.", names=", ".join(acting))
        )
    end_of_round(flow)
    if flow.state.round:
        upkeep(flow)
    else:
        for label in flow.state.fighters:
            time_spells_in_force(flow, label)
    flow.emit(ev.RoundBegan(flow.state.round + 1))
    if flow.state.round == 1:
        for fighter in flow.state.fighters.values():
            carry_over_injuries(flow, fighter)
            if fighter.is_fighting and fighter.stance.side == (surprised or flow.state.surprised):
                flow.emit(ev.Influenced(fighter.label, influence("surprised", 1)))
            if fighter.is_fighting and is_spent(fighter) and fighter.lost:
                flow.emit(ev.StatusChanged(fighter.label, "out"))
    take_mind_tests(flow, is_new_round=True)
    start = flow.state.round, -BEFORE_THE_FIRST_PHASE
    for label, fighter in flow.state.fighters.items():
        if fighter.is_fighting:
            flow.emit(ev.Scheduled(label, fighter.phases(start), fighter.borrowed))
    _reach_next_phase(flow)


def enter_round(flow: Flow[State], label: str) -> None:
    """A fighter who joins mid-round acts only in the phases that have not passed."""
    state = flow.state
    if state.phase is not None and state[label].is_fighting and not state[label].slots:
        phases = state[label].phases(state.now)
        flow.emit(ev.Scheduled(label, phases, sum(phase > state.phase for phase in phases)))
