"""Putting a new character's gear in order, so that he can fight and walk."""

from msgspec.structs import replace

from escarmouche.common.values import replaced
from escarmouche.warhammer.character.armour import LEATHER_THRESHOLDS, METAL_POINTS
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.content.catalogue import shipped
from escarmouche.warhammer.gear.items import Item

_KINDS = ("weapon", "missile", "armour", "other")


def _rank(item: Item) -> tuple[int, int]:
    """The weapon that hits hardest comes first, as it is the one in hand."""
    return _KINDS.index(item.kind), -item.in_hand.bonus["damage"]


def _is_useless_leather(item: Item, others: tuple[Item, ...]) -> bool:
    """Leather counts for nothing with other armour, so only one piece stays on a location."""
    if not item.armour or item.armour.material not in LEATHER_THRESHOLDS:
        return False
    worn = (each.armour for each in others if each is not item and each.placement == "worn")
    return any(
        not set(each.covers).isdisjoint(item.armour.covers)
        for each in worn
        if each and each.material in (*METAL_POINTS, *LEATHER_THRESHOLDS)
    )


def packed(character: Character) -> Character:
    """What would overload him is stored: the heaviest baggage first, and his weapon never."""
    gear = tuple(sorted(character.gear, key=_rank))
    for at, item in sorted(enumerate(gear), key=lambda pair: pair[1].weight):
        if _is_useless_leather(item, gear):
            gear = replaced(gear, at, replace(item, state="stored"))
    excess = sum(item.load for item in gear) - derive(character).capacity.value
    spare = [at for at, item in enumerate(gear) if item.load and (at or not item.weapon)]
    order = ("weapon", "armour", "missile", "other")
    for at in sorted(
        spare, key=lambda at: (_is_kit(gear[at]), order.index(gear[at].kind), -gear[at].load)
    ):
        if excess > 0:
            excess -= gear[at].load
            gear = replaced(gear, at, replace(gear[at], state="stored"))
    return replace(character, gear=gear)


def _is_kit(item: Item) -> bool:
    """What he fights with, ammunition included."""
    entry = shipped("gear").get(item.source)
    return item.kind != "other" or (entry is not None and entry.category == "ammunition")
