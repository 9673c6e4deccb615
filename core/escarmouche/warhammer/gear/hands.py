"""What a character holds in each hand."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from escarmouche.common.text import fold
from escarmouche.warhammer.gear.items import Grip, Item

Gear = tuple[Item, ...]
_LIGHT = re.compile(r"\b(torch|lantern|lamp)e?s?\b")


class Hands(NamedTuple):
    """Places in the gear. A two-handed weapon is in both."""

    main: int | None = None
    off: int | None = None


def _first(places: Iterable[int]) -> int | None:
    return next(iter(places), None)


def hands_of(gear: Gear) -> Hands:
    """Where no item names a hand, he holds his first melee weapon and the shield that he wears."""
    at_hand = [(at, item) for at, item in enumerate(gear) if item.is_at_hand]
    arms = [(at, item) for at, item in at_hand if item.is_arm and item.held in ("main", None)]
    main = min(arms, key=lambda each: (each[1].held is None, not each[1].weapon), default=None)
    if main and main[1].is_two_handed:
        return Hands(main[0], main[0])
    off = _first(at for at, item in at_hand if item.held == "off")
    if off is None:
        off = _first(at for at, item in at_hand if item.is_shield and item.is_worn)
    return Hands(main[0] if main else None, off)


def shield_of(gear: Gear, hands: Hands) -> int | None:
    """The place of the shield that counts, which is one in the off hand."""
    return hands.off if hands.off is not None and gear[hands.off].is_shield else None


def fits_the_off_hand(item: Item) -> bool:
    """A shield, a weapon, a light, or whatever is in it already."""
    is_a_light = item.kind == "other" and _LIGHT.search(fold(item.name))
    return bool(
        item.is_shield or (item.is_arm and not item.is_natural) or is_a_light or item.held == "off"
    )


def _marked(gear: Gear, place: int | None, grip: Grip) -> Gear:
    def marked(at: int, item: Item) -> Item:
        if at == place:
            state = "carried" if item.placement == "stored" else item.state
            return replace(item, held=grip, state=state)
        return replace(item, held=None) if item.held == grip else item

    return tuple(marked(at, item) for at, item in enumerate(gear))


def _emptied(gear: Gear) -> Gear:
    """Every weapon is marked, or the next one would come to hand by itself."""
    return tuple(
        replace(item, held="no") if item.is_arm and item.held != "off" else item for item in gear
    )


def with_main_hand(gear: Gear, place: int | None) -> Gear:
    """None is a bare hand. A shield stays on his arm, and counts again once that is free."""
    if hands_of(gear).main == place:
        return gear
    return _emptied(gear) if place is None else _marked(gear, place, "main")


def with_off_hand(gear: Gear, place: int | None) -> Gear:
    """He puts a two-handed weapon away for this, and takes a one-handed one if he has any."""
    hands = hands_of(gear)
    if place is not None and gear[place].is_two_handed:
        return with_main_hand(gear, place)
    if hands.main is not None and hands.main in (hands.off, place):
        others = (
            at
            for at, item in enumerate(gear)
            if item.weapon and item.is_at_hand and not item.is_two_handed and at != place
        )
        gear = with_main_hand(gear, _first(others))
    if place is None or gear[place].is_shield:
        gear = tuple(
            replace(item, state="worn" if at == place else "carried")
            if item.is_shield and (at == place or item.is_worn)
            else item
            for at, item in enumerate(gear)
        )
        return _marked(gear, None, "off")
    return _marked(gear, place, "off")
