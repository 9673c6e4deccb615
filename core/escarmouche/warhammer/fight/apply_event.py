"""How each event changes the state. Nothing here rolls or judges."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from escarmouche.common.values import replaced
from escarmouche.warhammer.character.sheet import Sheet, with_injuries, with_item_changed
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.grid import Stance, distance
from escarmouche.warhammer.fight.board.walls import barriers_of
from escarmouche.warhammer.fight.combatant import (
    Combatant,
    Condition,
    Slot,
    enlisted,
    holding,
    useless_arms,
)
from escarmouche.warhammer.fight.state import State

# Told apart by type first, as a match would try its cases one by one.
_ONLY_TOLD = {
    ev.Tested,
    ev.Defenceless,
    ev.Attacked,
    ev.CriticalTaken,
    ev.Overruled,
    ev.Reminded,
    ev.Rolled,
}
_OF_THE_SCENE = (
    ev.RoundBegan,
    ev.Joined,
    ev.ObstaclesSet,
    ev.Remapped,
    ev.Left,
    ev.Revealed,
    ev.Named,
)


def apply(state: State, event: ev.Event) -> State:
    kind = type(event)
    if kind in _ONLY_TOLD:
        return state
    if kind in _FREQUENT:
        return _FREQUENT[kind](state, event)
    if kind in _OF_THE_SCENE:
        return _scene_after(state, event)
    label: str = event.fighter  # type: ignore[assignment, union-attr]
    fighter = state[label]
    state = state.with_fighter(fighter, **_changes(state, fighter, event))
    if kind is ev.StatusChanged and event.cause == "other":  # type: ignore[union-attr]
        return replace(state, tied=_without(state.tied, label))
    if kind is ev.Moved and label not in state.aliases:
        return state.with_sightings()
    if kind is ev.Readied and label in state.tied:
        return replace(state, tied={**state.tied, label: state[label]})
    return state


def _phase_reached(state: State, event: ev.PhaseReached) -> State:
    fighters = state.fighters
    return replace(
        state, phase=event.phase, tied={label: fighters[label] for label in event.fighters}
    )


@lru_cache(maxsize=1_024)
def _slots(phases: tuple[int, ...], lost: int) -> tuple[Slot, ...]:
    return tuple(Slot(phase, "lost" if at < lost else "open") for at, phase in enumerate(phases))


def _scheduled(state: State, event: ev.Scheduled) -> State:
    label, slots = event.fighter, _slots(event.phases, event.lost)
    fighter = replace(state.fighters[label], slots=slots, borrowed=0)
    tied = {**state.tied, label: fighter} if (state.phase, "open") in slots else state.tied
    return replace(state, fighters={**state.fighters, label: fighter}, tied=tied)


@lru_cache(maxsize=4_096)
def _slots_after(
    slots: tuple[Slot, ...], spent: tuple[int, ...], use: ev.SlotUse
) -> tuple[Slot, ...]:
    after = list(slots)
    for at in spent:
        after[at] = Slot(after[at].phase, use)
    return tuple(after)


def _spent(state: State, event: ev.Spent) -> State:
    fighter, on = state.fighters[event.fighter], event.on
    if on in ("parry", "shield", "dodge"):
        fighter = replace(
            fighter,
            slots=_slots_after(fighter.slots, event.slots, "defended"),
            borrowed=fighter.borrowed + (not event.slots),
            has_dodged=fighter.has_dodged or on == "dodge",
        )
    else:
        fighter = replace(fighter, slots=_slots_after(fighter.slots, event.slots, "used"))
        if on == "shot":
            fighter = replace(fighter, has_shot=True, shots=fighter.shots + 1)
    return replace(state, fighters={**state.fighters, event.fighter: fighter})


def _wounded(state: State, event: ev.Damaged | ev.Harmed) -> State:
    fighter = state.fighters[event.fighter]
    if not event.wounds:
        return state
    fighter = replace(fighter, lost=fighter.lost + event.wounds)
    if event.fire:
        last, run = fighter.scorched
        scorched = state.round, event.wounds + run * (last >= state.round - 1)
        fighter = replace(fighter, burnt=fighter.burnt + event.wounds, scorched=scorched)
    return replace(state, fighters={**state.fighters, event.fighter: fighter})


def _with_influences(state: State, event: ev.Influenced | ev.Lifted) -> State:
    """They count for the attack that he has under way too, unless they would cancel it."""
    fighter = state[event.fighter]
    if isinstance(event, ev.Influenced):
        influences = {**fighter.influences, event.influence.key: event.influence}
    else:
        influences = {key: each for key, each in fighter.influences.items() if key != event.key}
    state = state.with_fighter(after := fighter.under(influences))
    if fighter.label in state.tied and "act" not in after.forbidden(state.now):
        tied = {**state.tied, fighter.label: state.tied[fighter.label].under(influences)}
        return replace(state, tied=tied)
    return state


_FREQUENT: dict[type, Callable[[State, Any], State]] = {
    ev.Spent: _spent,
    ev.Scheduled: _scheduled,
    ev.PhaseReached: _phase_reached,
    ev.Damaged: _wounded,
    ev.Harmed: _wounded,
    ev.Influenced: _with_influences,
    ev.Lifted: _with_influences,
}


def _scene_after(state: State, event: ev.Event) -> State:
    match event:
        case ev.RoundBegan():
            fighters = {
                label: replace(
                    each, slots=(), has_dodged=False, has_shot=False, shots=0, squares_moved=0
                )
                for label, each in state.fighters.items()
            }
            return replace(state, round=event.number, phase=None, tied={}, fighters=fighters)
        case ev.Joined():
            return state.with_fighter(enlisted(event.fighter, state.rulings)).with_sightings()
        case ev.ObstaclesSet():
            squares = set(event.squares)
            return replace(
                state,
                obstacles=state.obstacles | squares if event.present else state.obstacles - squares,
            )
        case ev.Remapped():
            walls, fog = event.change.walls_after(state.walls), state.fog.after(event.change)
            return replace(
                state, walls=walls, barriers=barriers_of(walls), fog=fog
            ).with_sightings()
        case ev.Left():
            return replace(
                state,
                fighters=_without(state.fighters, event.fighter),
                tied=_without(state.tied, event.fighter),
            )
        case ev.Revealed():
            # To the end of the list, where a newcomer would be: the players see no difference.
            others = replace(state, fighters=_without(state.fighters, event.fighter))
            return others.with_fighter(state[event.fighter], hidden=False).with_sightings()
        case ev.Named():
            fighter = state[event.fighter]
            entry = replace(fighter.entry, public_name=event.name)
            return state.with_fighter(fighter, entry=entry).with_sightings()
    raise TypeError(event)


def _without(fighters: Mapping[str, Combatant], label: str) -> dict[str, Combatant]:
    return {key: each for key, each in fighters.items() if key != label}


def _with_item(fighter: Combatant, place: int, **changes: object) -> Sheet:
    return with_item_changed(
        fighter.sheet, place, replace(fighter.character.gear[place], **changes)
    )


def _changes(state: State, fighter: Combatant, event: ev.Event) -> dict[str, object]:
    """The most frequent come first."""
    match event:
        case ev.Moved():
            stance = Stance(
                *fighter.stance[:2], event.x, event.y, event.facing, fighter.stance.size
            )
            moved = 0 if fighter.hidden else event.detour or distance(fighter.stance, stance)
            return {"stance": stance, "squares_moved": fighter.squares_moved + moved}
        case ev.Afflicted(present=False):
            return {
                "conditions": tuple(each for each in fighter.conditions if each.kind != event.kind)
            }
        case ev.Afflicted():
            until = None if event.rounds is None else (state.round + event.rounds, state.now[1])
            return {"conditions": (*fighter.conditions, Condition(event.kind, until))}
        case ev.Injured():
            arms = fighter.useless_arms | useless_arms(event.injuries)
            return {"sheet": with_injuries(fighter.sheet, event.injuries), "useless_arms": arms}
        case ev.LoadingChanged():
            return {"loadings": {**fighter.loadings, event.item: event.loading}}
        case ev.Readied():
            picked_up: dict[str, object] = {"dropped": fighter.dropped - {event.item}}
            if event.item is not None and fighter.character.gear[event.item].armour:
                return {**picked_up, "sheet": _with_item(fighter, event.item, state="worn")}
            return picked_up | holding(fighter.character, event.item)
        case ev.Settled():
            return {"settled": fighter.settled | {event.key}}
        case ev.StatusChanged():
            conditions = tuple(
                each
                for each in fighter.conditions
                if each.kind != "dying" or event.status == "dying"
            )
            return {"status": event.status, "conditions": conditions}
        case ev.Dropped():
            return _dropped(fighter, event)
        case ev.Bled():
            return {"lost": fighter.lost + event.wounds}
        case ev.Healed():
            lost = max(0, fighter.lost - event.wounds)
            return {"lost": lost, "burnt": min(fighter.burnt, lost)}
        case ev.SpellBegun():
            paid = {"casting": event, "points_spent": fighter.points_spent + event.cost}
            if event.ingredient is None:
                return paid
            left = max(0, fighter.character.gear[event.ingredient].count - 1)
            return {**paid, "sheet": _with_item(fighter, event.ingredient, count=left)}
        case ev.SpellEnded():
            return {"casting": None}
        case ev.Waited():
            return {"slots": replaced(fighter.slots, event.slot, Slot(event.until, "open"))}
        case ev.BleedingBegan():
            return {"bleeding": (*fighter.bleeding, event.dice)}
        case ev.Treated():
            return {"bleeding": (), "was_tended": True}
        case ev.Maddened():
            return {"insanity_gained": fighter.insanity_gained + event.points}
        case ev.FateSpent():
            return {"fate_spent": fighter.fate_spent + 1}
        case ev.DefenceSet():
            return {"policy": event.policy}
        case ev.WoundsSet():
            return {"lost": event.lost, "burnt": min(fighter.burnt, event.lost)}
    raise TypeError(event)


def _dropped(fighter: Combatant, event: ev.Dropped) -> dict[str, object]:
    item = fighter.character.gear[event.item]
    changes: dict[str, object] = (
        holding(fighter.character, None) if fighter.weapon == event.item else {}
    )
    if event.broken:
        return {**changes, "sheet": _with_item(fighter, event.item, count=max(0, item.count - 1))}
    if item.armour:
        changes["sheet"] = _with_item(fighter, event.item, state="carried")
    return {**changes, "dropped": fighter.dropped | {event.item}}
