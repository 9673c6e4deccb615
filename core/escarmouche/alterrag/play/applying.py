"""How each event changes a battle."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import msgspec

from escarmouche.alterrag.catalogue.cards import CARD_FIELDS
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.alterrag.play import events as ev
from escarmouche.alterrag.play.state import Force, Melee, State
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import replaced

# The sentences of the log which show that a unit has acted.
_PHASE_TOLD: dict[str, ev.Phase] = {
    "tactics": "tactics",
    "forming": "moves",
    "trying": "moves",
    "shooting": "shots",
    "shot-at": "shots",
    "attack-dice": "melees",
}


def _out_of_melee(force: Force) -> Force:
    ranks = tuple(
        replace(each, lingering=0, defence_malus=0, has_struck=False) for each in force.ranks
    )
    return replace(
        force, ranks=ranks, flags=force.flags - {"charge", "implacable"}, is_charging=False
    )


def _with_rank(force: Force, line: int, **changes: Any) -> Force:
    return replace(force, ranks=replaced(force.ranks, line, replace(force.rank(line), **changes)))


def _with(state: State, unit: int, **changes: Any) -> State:
    return replace(state, forces=replaced(state.forces, unit, replace(state[unit], **changes)))


def _holding(force: Force, hold: ev.Hold, more: int) -> tuple[tuple[ev.Hold, int], ...]:
    holds = dict(force.holds)
    holds[hold] = holds.get(hold, 0) + more
    return tuple(each for each in holds.items() if each[1] > 0)


def _modified(force: Force, modifiers: Mapping[ev.Modifiable, int]) -> Force:
    """The cards themselves change, so that every rule sees it. A dash stays a dash."""
    steps = {
        str(key): modifiers.get(key, 0) - force.modifiers.get(key, 0)
        for key in (*modifiers, *force.modifiers)
    }
    steps["fear"] = steps.get("cou", 0)

    def card(profile: Profile) -> Profile:
        printed = (
            (name, getattr(profile, name), steps.get(key)) for key, name in CARD_FIELDS.items()
        )
        new = {name: value + step for name, value, step in printed if step and value is not None}
        return msgspec.structs.replace(profile, **new)

    ranks = (
        replace(e, figure=replace(e.figure, profile=card(e.figure.profile))) for e in force.ranks
    )
    return replace(force, ranks=tuple(ranks), modifiers=modifiers)


def _in_a_new_turn(force: Force) -> Force:
    kept = _out_of_melee(
        _modified(force, {}) if force.modifiers and not force.keeps_modifiers else force
    )
    return Force(
        kept.side,
        kept.listed,
        kept.ranks,
        kept.formation,
        kept.flags & {"routed"},
        modifiers=kept.modifiers,
        keeps_modifiers=kept.keeps_modifiers,
        command=kept.command,
    )


def _after_a_push(state: State, event: ev.Pushed) -> State:
    """A new combat frees all his figures, and has its own outcome."""
    force = state[event.unit]
    state = _with(state, event.unit, pushes=force.pushes + 1, flags=force.flags - {"implacable"})
    if not event.fights_again:
        return state
    melees = (replace(e, outcome=None) if event.unit in e.units else e for e in state.melees)
    flags = force.flags | {"implacable", "pushed"}
    return _with(replace(state, melees=tuple(melees)), event.unit, flags=flags, exchanges=())


def _melees_after(
    state: State, event: ev.Engaged | ev.LeftMelee | ev.MeleeSettled
) -> tuple[Melee, ...]:
    """One that is left with a single side is over."""
    units = {event.unit, event.target} if isinstance(event, ev.Engaged) else {event.unit}
    touched = [each for each in state.melees if not units.isdisjoint(each.units)]
    others = [each for each in state.melees if each not in touched]
    free = next(number for number in count(1) if all(each.number != number for each in others))
    melee = touched[0] if touched else Melee(free, ())
    if isinstance(event, ev.Engaged):
        melee = replace(melee, units=tuple(sorted(units.union(*(each.units for each in touched)))))
    elif isinstance(event, ev.LeftMelee):
        melee = replace(melee, units=tuple(each for each in melee.units if each != event.unit))
    else:
        melee = replace(melee, outcome=event.mights)
    if len({state[at].side for at in melee.units}) == 2:
        others.append(melee)
    return tuple(sorted(others, key=lambda each: each.number))


def apply(state: State, event: ev.Event) -> State:
    if isinstance(event, ev.TurnBegan):
        forces = map(_in_a_new_turn, state.forces)
        melees = tuple(replace(each, outcome=None) for each in state.melees)
        return replace(
            state,
            forces=tuple(forces),
            turn=state.turn + 1,
            phase="tactics",
            melees=melees,
            tactics=(None, None),
        )
    if isinstance(event, ev.PhaseBegan):
        return replace(state, phase=event.phase)
    if isinstance(event, ev.LeftMelee) and (melee := state.melee_of(event.unit)):
        state = _with(state, event.unit, left=state[event.unit].left.union(melee.units))
    if isinstance(event, ev.Engaged | ev.LeftMelee | ev.MeleeSettled):
        state = replace(state, melees=_melees_after(state, event))
    if isinstance(event, ev.MeleeEnded):
        ended = (
            replace(_out_of_melee(each), acted=each.acted | {"morale"})
            if at in event.units
            else each
            for at, each in enumerate(state.forces)
        )
        return replace(state, forces=tuple(ended))
    force = state[event.unit]
    match event:
        case ev.Marked():
            flags = force.flags | {event.flag} if event.present else force.flags - {event.flag}
            force = replace(force, flags=flags)
        case ev.Harmed():
            force = _with_rank(
                force, event.line, levels_lost=event.levels, lingering=event.lingering
            )
            if force.rank(event.line).levels_left < 0:
                raise InputError(Message("This unit has no such figure."), force.label)
        case ev.Answered():
            force = _with_rank(force, event.line, defence_malus=event.malus)
        case ev.Struck():
            force = _with_rank(force, event.line, has_struck=True)
        case ev.GemsSet():
            force = _with_rank(force, event.line, gems=event.gems)
        case ev.Acted():
            acted = force.acted | {event.phase} if event.present else force.acted - {event.phase}
            force = replace(force, acted=acted)
        case ev.Told() if event.sentence in _PHASE_TOLD:
            has_reformed = force.has_reformed or event.sentence == "forming"
            force = replace(
                force, acted=force.acted | {_PHASE_TOLD[event.sentence]}, has_reformed=has_reformed
            )
        case ev.Told(sentence="result", values={"total": int(total)}):
            return replace(state, tactics=replaced(state.tactics, force.side, total))
        case ev.Modified():
            force = replace(_modified(force, event.values), keeps_modifiers=event.lasting)
        case ev.InitiativeTaken():
            state = _with(state, event.target, over=state[event.target].over - {event.unit})
            force = replace(force, over=force.over | {event.target})
        case ev.Fought():
            force = replace(
                force,
                exchanges=(*force.exchanges, event),
                acted=force.acted | {"melees"},
                flags=force.flags - {"implacable"},
            )
        case ev.Pushed():
            return _after_a_push(state, event)
        case ev.Commanded():
            force = replace(force, command=event.points, command_spent=event.spent)
        case ev.Relayed():
            state = _with(state, event.target, holds=_holding(state[event.target], event.hold, 1))
            force = replace(force, holds=_holding(force, event.hold, -1))
        case ev.Engaged(charge=True):
            charged = replace(state[event.target], flags=state[event.target].flags | {"charge"})
            state = replace(state, forces=replaced(state.forces, event.target, charged))
            force = replace(force, is_charging=True, flags=force.flags | {"charge"})
        case ev.Formed():
            force = replace(force, formation=event.formation)
        case ev.Held():
            force = replace(force, holds=_holding(force, event.hold, event.points))
    return replace(state, forces=replaced(state.forces, event.unit, force))
