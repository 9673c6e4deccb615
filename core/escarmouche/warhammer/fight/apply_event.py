"""How each event changes the state. Nothing here rolls or judges."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from escarmouche.common.values import T, removed, replaced
from escarmouche.warhammer.character.sheet import (
    derive,
    with_hands_changed,
    with_injuries,
    with_item_changed,
)
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.board.battle_map import MapChange
from escarmouche.warhammer.fight.board.grid import Stance, distance
from escarmouche.warhammer.fight.board.walls import barriers_of, opaque_of
from escarmouche.warhammer.fight.combatant import Combatant, Condition, Slot, enlisted, useless_arms
from escarmouche.warhammer.fight.regrouping import regrouped
from escarmouche.warhammer.fight.state import State
from escarmouche.warhammer.gear.hands import with_off_hand


def apply(state: State, event: ev.Event) -> State:
    """The most frequent events come first, since a simulation applies millions."""
    match event:
        case ev.Tested() | ev.Attacked():
            return state
        case ev.Spent():
            return state.with_fighter(_spent(state.fighters[event.fighter], event))
        case ev.Scheduled():
            label, slots = event.fighter, _slots(event.phases, event.lost)
            fighter = replace(state.fighters[label], slots=slots, borrowed=0)
            tied = {**state.tied, label: fighter} if (state.phase, "open") in slots else state.tied
            return replace(state, fighters={**state.fighters, label: fighter}, tied=tied)
        case ev.PhaseReached():
            tied = {label: state.fighters[label] for label in event.fighters}
            return replace(state, phase=event.phase, tied=tied)
        case ev.Damaged() | ev.Harmed():
            return _wounded(state, event)
        case ev.CriticalTaken() | ev.Defenceless() | ev.Rolled() | ev.Reminded() | ev.Overruled():
            return state
        case ev.Faced() | ev.Tending():
            return state
        case ev.Influenced() | ev.Lifted():
            return _with_influences(state, event)
        case ev.Moved():
            fighter = state[event.fighter]
            own = fighter.stance
            stance = Stance(own.label, own.side, event.x, event.y, event.facing, own.size)
            moved = 0 if fighter.hidden else event.detour or distance(own, stance)
            fighter = replace(fighter, stance=stance, squares_moved=fighter.squares_moved + moved)
            state = state.with_fighter(fighter)
            return state if own.label in state.aliases else state.with_sightings()
        case ev.Readied() | ev.Gathered():
            state = state.with_fighter(fighter := _taken_up(state[event.fighter], event))
            if event.fighter in state.tied:
                return replace(state, tied={**state.tied, event.fighter: fighter})
            return state
        case ev.StatusChanged():
            fighter = state[event.fighter]
            if event.status != "dying":
                fighter = _rid_of(fighter, "dying")
            if event.cause == "other":
                state = replace(state, tied=_without(state.tied, event.fighter))
            return state.with_fighter(replace(fighter, status=event.status))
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
                state, walls=walls, barriers=barriers_of(walls), opaque=opaque_of(walls), fog=fog
            ).with_sightings()
        case ev.Seen():
            return replace(
                state, fog=state.fog.after(MapChange(revealed=event.runs))
            ).with_sightings()
        case ev.Walked():
            for step in event.steps:
                fighter = state[step.fighter]
                stance = fighter.stance.at(step.x, step.y)._replace(facing=step.facing)
                state = state.with_fighter(replace(fighter, stance=stance))
            return state.with_sightings()
        case ev.Regrouped():
            return regrouped(state, event.fighters)
        case ev.Darkened():
            return replace(state, dark=event.dark)
        case ev.Left():
            return replace(
                state,
                fighters=_without(state.fighters, event.fighter),
                tied=_without(state.tied, event.fighter),
            )
        case ev.Revealed():
            # He goes to the end of the list, so that the players take him for a newcomer.
            others = replace(state, fighters=_without(state.fighters, event.fighter))
            fighter = replace(state[event.fighter], hidden=False, unmet=False)
            return others.with_fighter(fighter).with_sightings()
        case ev.Named():
            fighter = state[event.fighter]
            entry = replace(fighter.entry, public_name=event.name)
            return state.with_fighter(replace(fighter, entry=entry)).with_sightings()
    return state.with_fighter(_fighter_after(state, state[event.fighter], event))


def _fighter_after(state: State, fighter: Combatant, event: ev.Event) -> Combatant:
    """For the events that change one fighter and nothing else."""
    match event:
        case ev.Afflicted() if event.present:
            until = None if event.rounds is None else (state.round + event.rounds, state.now[1])
            return replace(fighter, conditions=(*fighter.conditions, Condition(event.kind, until)))
        case ev.Afflicted():
            return _rid_of(fighter, event.kind)
        case ev.Injured():
            arms = fighter.useless_arms | useless_arms(event.injuries)
            sheet = with_injuries(fighter.sheet, event.injuries)
            return replace(fighter, sheet=sheet, useless_arms=arms)
        case ev.LoadingChanged():
            return replace(fighter, loadings={**fighter.loadings, event.item: event.loading})
        case ev.Used():
            return _used(fighter, event)
        case ev.Amended():
            return _amended(fighter, event)
        case ev.Settled():
            return replace(fighter, settled=fighter.settled | {event.key})
        case ev.Bled():
            return replace(fighter, lost=fighter.lost + event.wounds)
        case ev.BleedingBegan():
            return replace(fighter, bleeding=(*fighter.bleeding, event.dice))
        case ev.Dropped():
            return _dropped(fighter, event)
        case ev.Healed():
            lost = max(0, fighter.lost - event.wounds)
            return replace(fighter, lost=lost, burnt=min(fighter.burnt, lost))
        case ev.SpellBegun():
            if event.ingredient is not None:
                fighter = _with_one_less(fighter, event.ingredient)
            return replace(fighter, casting=event, points_spent=fighter.points_spent + event.cost)
        case ev.SpellEnded():
            return replace(fighter, casting=None)
        case ev.Waited():
            slot = Slot(event.until, "open")
            return replace(fighter, slots=replaced(fighter.slots, event.slot, slot))
        case ev.Treated():
            return replace(fighter, bleeding=(), was_tended=True)
        case ev.Maddened():
            return replace(fighter, insanity_gained=fighter.insanity_gained + event.points)
        case ev.FateSpent():
            return replace(fighter, fate_spent=fighter.fate_spent + 1)
        case ev.Lit():
            return replace(fighter, entry=replace(fighter.entry, light=event.yards))
        case ev.DefenceSet():
            return replace(fighter, policy=event.policy)
        case ev.WoundsSet():
            return replace(fighter, lost=event.lost, burnt=min(fighter.burnt, event.lost))
    raise TypeError(event)


@lru_cache(maxsize=1_024)
def _slots(phases: tuple[int, ...], lost: int) -> tuple[Slot, ...]:
    return tuple(Slot(phase, "lost" if at < lost else "open") for at, phase in enumerate(phases))


def _spent(fighter: Combatant, event: ev.Spent) -> Combatant:
    slots, is_defence = list(fighter.slots), event.on in ("parry", "shield", "dodge")
    for at in event.slots:
        slots[at] = Slot(slots[at].phase, "defended" if is_defence else "used")
    fighter = replace(fighter, slots=tuple(slots))
    if is_defence and not event.slots:
        fighter = replace(fighter, borrowed=fighter.borrowed + 1)
    if event.on == "shot":
        return replace(fighter, has_shot=True, shots=fighter.shots + 1)
    return replace(fighter, has_dodged=True) if event.on == "dodge" else fighter


def _wounded(state: State, event: ev.Damaged | ev.Harmed) -> State:
    fighter = state.fighters[event.fighter]
    if event.fire and event.wounds:
        last, run = fighter.scorched
        scorched = state.round, event.wounds + (run if last >= state.round - 1 else 0)
        fighter = replace(fighter, burnt=fighter.burnt + event.wounds, scorched=scorched)
    return state.with_fighter(replace(fighter, lost=fighter.lost + event.wounds))


def _with_influences(state: State, event: ev.Influenced | ev.Lifted) -> State:
    """The change also counts for an attack that he has under way, unless it would cancel it."""
    fighter = state[event.fighter]
    if isinstance(event, ev.Influenced):
        influences = {**fighter.influences, event.influence.key: event.influence}
        if event.influence.partner:
            state = replace(state, holds=True)
    else:
        influences = _without(fighter.influences, event.key)
    state = state.with_fighter(after := fighter.under(influences))
    if fighter.label in state.tied and "act" not in after.forbidden(state.now):
        tied = {**state.tied, fighter.label: state.tied[fighter.label].under(influences)}
        return replace(state, tied=tied)
    return state


def _without(values: Mapping[str, T], gone: str) -> dict[str, T]:
    return {key: each for key, each in values.items() if key != gone}


def _rid_of(fighter: Combatant, kind: str) -> Combatant:
    kept = [each for each in fighter.conditions if each.kind != kind]
    return replace(fighter, conditions=tuple(kept))


def _with_item(fighter: Combatant, place: int, **changes: object) -> Combatant:
    item = replace(fighter.character.gear[place], **changes)
    return replace(fighter, sheet=with_item_changed(fighter.sheet, place, item))


def _with_one_less(fighter: Combatant, place: int) -> Combatant:
    return _with_item(fighter, place, count=max(0, fighter.character.gear[place].count - 1))


def _used(fighter: Combatant, event: ev.Used) -> Combatant:
    fighter = _with_one_less(fighter, event.item)
    if event.lands is not None:
        fighter = replace(fighter, thrown=(*fighter.thrown, (event.item, event.lands)))
    is_gone = fighter.weapon == event.item and not fighter.character.gear[event.item].count
    return fighter.holding(None) if is_gone else fighter


def _amended(fighter: Combatant, event: ev.Amended) -> Combatant:
    character = fighter.character
    if not 0 <= event.place < len(character.spells if event.spell else character.gear):
        raise IndexError(event.place)
    if event.spell:
        character = replace(character, spells=replaced(character.spells, event.place, event.spell))
    elif event.item:
        character = replace(character, gear=replaced(character.gear, event.place, event.item))
    return replace(fighter, sheet=derive(character)).holding(fighter.weapon)


def _taken_up(fighter: Combatant, event: ev.Readied | ev.Gathered) -> Combatant:
    place, gear = event.item, fighter.character.gear
    if isinstance(event, ev.Gathered):
        lying = [(event.item, event.square) == each for each in fighter.thrown]
        fighter = replace(fighter, thrown=removed(fighter.thrown, [*lying, True].index(True)))
        return _with_item(fighter, event.item, count=gear[event.item].count + 1)
    fighter = replace(fighter, dropped=fighter.dropped - {place})
    if event.off_hand:
        sheet = derive(replace(fighter.character, gear=with_off_hand(gear, place)))
        main = sheet.hands.main
        return replace(fighter, sheet=sheet).holding(None if main in fighter.dropped else main)
    if place is not None and gear[place].armour:
        return _with_item(fighter, place, state="worn")
    return fighter.holding(place)


def _dropped(fighter: Combatant, event: ev.Dropped) -> Combatant:
    if fighter.weapon == event.item:
        fighter = fighter.holding(None)
    if event.broken:
        return _with_one_less(fighter, event.item)
    if fighter.character.gear[event.item].armour:
        fighter = _with_item(fighter, event.item, state="carried")
    elif fighter.sheet.hands.off == event.item:
        gear = with_off_hand(fighter.character.gear, None)
        fighter = replace(fighter, sheet=with_hands_changed(fighter.sheet, gear))
    return replace(fighter, dropped=fighter.dropped | {event.item})
