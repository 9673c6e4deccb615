"""What can be taken after a fight: what the fallen had, and what the game master prepared."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from escarmouche.common.values import replaced
from escarmouche.warhammer.character.bestiary import weighed
from escarmouche.warhammer.character.healing_and_buying import paid, with_item
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.fight.encounter import Encounter, Find
from escarmouche.warhammer.fight.record import Fight, chronicle_of
from escarmouche.warhammer.fight.write_back import written_back
from escarmouche.warhammer.gear.items import Item


def _carriers(fight: Fight) -> set[str]:
    return {"", *(each.label for each in fight.fighters)}


def with_loot_following(before: Encounter, after: Encounter) -> Encounter:
    """A foe who is given another label keeps what he carries."""
    pairs = zip(before.fighters, after.fighters, strict=False)
    labels = {each.label for each in after.fighters}
    is_same_band = after.loot and len(before.fighters) == len(after.fighters)
    new = {a.label: b.label for a, b in pairs if a.label not in labels} if is_same_band else {}
    return replace(
        after, loot=tuple(replace(e, place=new.get(e.place, e.place)) for e in after.loot)
    )


def hoards(fight: Fight) -> list[str]:
    """The places, such as a chest, where prepared loot lies on nobody."""
    places = dict.fromkeys(each.place for each in fight.loot)
    return [each for each in places if each not in _carriers(fight)]


def _with_finds(heap: Character, finds: Iterable[Find]) -> Character:
    for each in finds:
        heap = paid(with_item(heap, each.item) if each.item else heap, each.money)
    return heap


def hoard(fight: Fight, place: str) -> Character:
    finds = (each for each in fight.loot if each.place == place)
    return _with_finds(Character(name=place, race="-", profile={}), finds)


def with_hoard(fight: Fight, place: str, left: Character) -> Fight:
    """With what is left there in place of what was."""
    finds = [Find(place=place, item=each) for each in left.gear]
    finds += [Find(place=place, money=left.purse.total)] if left.purse.total else []
    return replace(fight, loot=(*(each for each in fight.loot if each.place != place), *finds))


def spoils(fight: Fight) -> Character:
    """One owner of what is left on the field: the fallen foes' gear, and the weapons thrown.

    Those with a sheet are looted on that sheet. Prepared loot comes too, unless it is in a hoard.
    """
    heap = Character(name=fight.name, race="-", profile={})
    state = chronicle_of(fight).state
    fallen = {"", *(k for k, each in state.fighters.items() if state.is_at_their_mercy(each))}
    heap = _with_finds(heap, (each for each in fight.loot if each.place in fallen))
    for item in state.lying:
        heap = with_item(heap, weighed(replace(item, held=None)))
    for fighter in state.fighters.values():
        found = [replace(fighter.character.gear[at], count=1) for at, _ in fighter.thrown]
        if fighter.label in fallen and not fighter.entry.sheet:
            body = written_back(fighter.entry.character, fighter)
            heap = paid(heap, max(0, body.purse.total))
            found += body.gear
        for item in found:
            heap = with_item(heap, weighed(replace(item, held=None)))
    gear = heap.gear
    for taken in fight.taken:
        at = next((at for at, each in enumerate(gear) if _is_like(each, taken)), None)
        if at is not None:
            gear = replaced(gear, at, replace(gear[at], count=max(0, gear[at].count - taken.count)))
    return paid(replace(heap, gear=gear), -min(fight.money_taken, heap.purse.total))


def _is_like(left: Item, taken: Item) -> bool:
    return left.count > 0 and replace(left, count=taken.count) == taken


def looted(fight: Fight, lot: Mapping[int, int], money: int) -> Fight:
    """With a note of what was taken from its `spoils`, so that nothing is taken twice."""
    gear = spoils(fight).gear
    taken = (replace(gear[at], count=count) for at, count in lot.items())
    return replace(fight, taken=(*fight.taken, *taken), money_taken=fight.money_taken + money)
