"""What comes next in a battle, and what is unusual about an action."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.fronts import shooters
from escarmouche.alterrag.play.state import Melee, State
from escarmouche.alterrag.terms import PHASES
from escarmouche.common.language import Message
from escarmouche.common.turns import Routine

_ORDER: tuple[ev.Phase, ...] = get_args(ev.Phase)
_PHASES: dict[type, ev.Phase] = {
    ev.RollTactics: "tactics",
    ev.SpendGems: "tactics",
    ev.ChangeFormation: "moves",
    ev.Engage: "moves",
    ev.Volley: "shots",
    ev.Exchange: "melees",
    ev.SettleMelee: "morale",
}


def is_fighting_again(state: State, *units: int) -> bool:
    return any("implacable" in state[at].flags for at in units)


def cautions(state: State, action: ev.Action) -> Iterator[Message]:
    """None of these forbids the action, as the house text gives only its changes."""
    is_manoeuvre = isinstance(action, ev.Test) and action.purpose != "order"
    phase = "moves" if is_manoeuvre else _PHASES.get(type(action), state.phase)
    is_in_order = isinstance(action, ev.Exchange) and is_fighting_again(
        state, action.unit, action.target
    )
    if phase != state.phase and not is_in_order:
        yield Message("Out of phase: this belongs to {phase}.", phase=PHASES.term(phase))
    if isinstance(action, ev.NextTurn):
        for melee in (each for each in state.melees if not each.outcome):
            yield Message("Melee {number} was not settled.", number=melee.number)
    if not isinstance(action, (*_PHASES, ev.Test)) or isinstance(action, ev.SettleMelee):
        return
    force = state[action.unit]
    if "routed" in force.flags:
        yield Message("{unit} is routed.", unit=force.label)
    if isinstance(action, ev.Volley) and "shots" in force.acted:
        yield Message("{unit} has already shot in this turn.", unit=force.label)
    if isinstance(action, ev.Volley) and state.melee_of(action.unit):
        yield Message("{unit} is in a melee.", unit=force.label)


def _has_a_decision(state: State) -> bool:
    present = [each for each in state.forces if each.is_present]
    if state.phase == "shots":
        return any(map(shooters, present))
    if state.phase == "morale":
        return any("routed" in each.flags and "morale" not in each.acted for each in present)
    return state.phase != "melees" or bool(state.melees)


def routine(start: State, _: Random) -> Routine:
    """Leaves this phase, settles the melees, and skips a phase in which no unit has a choice."""

    def unsettled(state: State) -> list[Melee]:
        return [each for each in state.melees if state.phase == "morale" and not each.outcome]

    def actions(state: State) -> Iterator[ev.Action]:
        is_done_with = (state.turn, state.phase) == (start.turn, start.phase) and not unsettled(
            start
        )
        if melees := unsettled(state):
            yield ev.SettleMelee(unit=melees[0].units[0], melee=melees[0].units)
        elif is_done_with or not _has_a_decision(state):
            later = _ORDER[_ORDER.index(state.phase) + 1 :]
            yield ev.SetPhase(phase=later[0]) if later else ev.NextTurn()

    return actions
