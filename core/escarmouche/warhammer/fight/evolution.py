"""How each event changes the state. Nothing here rolls or judges."""

from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche.common.values import replaced
from escarmouche.warhammer.fight import events as ev
from escarmouche.warhammer.fight.state import Combatant, Condition, Slot, State, enlisted
from escarmouche.warhammer.grid import distance
from escarmouche.warhammer.sheet import Sheet, derive


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Tested() | ev.Defenceless() | ev.Attacked() | ev.CriticalTaken() | ev.Overruled():
            return state
        case ev.PhaseReached():
            return replace(
                state, phase=event.phase, tied={label: state[label] for label in event.fighters}
            )
        case ev.RoundBegan():
            fighters = {
                label: replace(each, slots=(), has_dodged=False, has_shot=False, squares_moved=0)
                for label, each in state.fighters.items()
            }
            return replace(state, round=event.number, phase=None, tied={}, fighters=fighters)
        case ev.Joined():
            return state.with_fighter(enlisted(event.fighter, state.rulings))
        case ev.ObstaclesSet():
            squares = set(event.squares)
            return replace(
                state,
                obstacles=state.obstacles | squares if event.present else state.obstacles - squares,
            )
        case ev.Left():
            return replace(
                state,
                fighters=_without(state.fighters, event.fighter),
                tied=_without(state.tied, event.fighter),
            )
        case ev.Revealed():
            # To the end of the list, where a newcomer would be: the players see no difference.
            others = replace(state, fighters=_without(state.fighters, event.fighter))
            return others.with_fighter(state[event.fighter], hidden=False)
    fighter = state[event.fighter]
    state = state.with_fighter(fighter, **_changes(state, fighter, event))
    match event:
        case ev.StatusChanged(cause="other"):
            return replace(state, tied=_without(state.tied, fighter.label))
        case ev.Readied() if fighter.label in state.tied:
            return replace(state, tied={**state.tied, fighter.label: state[fighter.label]})
        case ev.Scheduled() if state[fighter.label].open_slot(state.phase) is not None:
            return replace(state, tied={**state.tied, fighter.label: state[fighter.label]})
    return state


def _without(fighters: Mapping[str, Combatant], label: str) -> dict[str, Combatant]:
    return {key: each for key, each in fighters.items() if key != label}


def _with_item(fighter: Combatant, place: int, **changes: object) -> Sheet:
    gear = fighter.character.gear
    return derive(
        replace(fighter.character, gear=replaced(gear, place, replace(gear[place], **changes)))
    )


def _changes(state: State, fighter: Combatant, event: ev.Event) -> dict[str, object]:
    match event:
        case ev.Spent():
            return _spent(fighter, event)
        case ev.Damaged() | ev.Bled():
            return {"lost": fighter.lost + event.wounds}
        case ev.Scheduled():
            slots = (
                Slot(phase, "lost" if at < event.lost else "open")
                for at, phase in enumerate(event.phases)
            )
            return {"slots": tuple(slots), "borrowed": 0}
        case ev.Moved():
            stance = fighter.stance._replace(x=event.x, y=event.y, facing=event.facing)
            moved = 0 if fighter.hidden else distance(fighter.stance, stance)
            return {"stance": stance, "squares_moved": fighter.squares_moved + moved}
        case ev.Waited():
            return {"slots": replaced(fighter.slots, event.slot, Slot(event.until, "open"))}
        case ev.StatusChanged():
            conditions = tuple(
                each
                for each in fighter.conditions
                if each.kind != "dying" or event.status == "dying"
            )
            return {"status": event.status, "conditions": conditions}
        case ev.Afflicted(present=False):
            return {
                "conditions": tuple(each for each in fighter.conditions if each.kind != event.kind)
            }
        case ev.Afflicted():
            until = None if event.rounds is None else (state.round + event.rounds, state.now[1])
            return {"conditions": (*fighter.conditions, Condition(event.kind, until))}
        case ev.Injured():
            return {
                "sheet": derive(
                    replace(fighter.character, injuries=fighter.character.injuries + event.injuries)
                )
            }
        case ev.BleedingBegan():
            return {"bleeding": (*fighter.bleeding, event.dice)}
        case ev.Treated():
            return {"bleeding": ()}
        case ev.Maddened():
            return {"insanity_gained": fighter.insanity_gained + 1}
        case ev.FateSpent():
            return {"fate_spent": fighter.fate_spent + 1}
        case ev.Dropped():
            return _dropped(fighter, event)
        case ev.Readied():
            picked_up: dict[str, object] = {"dropped": fighter.dropped - {event.item}}
            if event.item is not None and fighter.character.gear[event.item].armour:
                return {**picked_up, "sheet": _with_item(fighter, event.item, state="worn")}
            return {**picked_up, "weapon": event.item}
        case ev.LoadingChanged():
            return {"loadings": {**fighter.loadings, event.item: event.loading}}
        case ev.DefenceSet():
            return {"policy": event.policy}
        case ev.WoundsSet():
            return {"lost": event.lost}
    raise TypeError(event)


def _spent(fighter: Combatant, event: ev.Spent) -> dict[str, object]:
    is_defence = event.on in ("parry", "shield", "dodge")
    use: ev.SlotUse = "defended" if is_defence else "used"
    return {
        "slots": tuple(
            Slot(slot.phase, use) if at in event.slots else slot
            for at, slot in enumerate(fighter.slots)
        ),
        "borrowed": fighter.borrowed + (is_defence and not event.slots),
        "has_dodged": fighter.has_dodged or event.on == "dodge",
        "has_shot": fighter.has_shot or event.on == "shot",
    }


def _dropped(fighter: Combatant, event: ev.Dropped) -> dict[str, object]:
    item = fighter.character.gear[event.item]
    changes: dict[str, object] = {"weapon": None} if fighter.weapon == event.item else {}
    if event.broken:
        return {**changes, "sheet": _with_item(fighter, event.item, count=max(0, item.count - 1))}
    if item.armour:
        changes["sheet"] = _with_item(fighter, event.item, state="carried")
    return {**changes, "dropped": fighter.dropped | {event.item}}
