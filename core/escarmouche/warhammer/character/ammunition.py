"""What a missile weapon uses up, among the things that its owner carries."""

import re
from functools import cache, lru_cache

import msgspec
from msgspec.structs import replace

from escarmouche.common.text import fold
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import shipped_table
from escarmouche.warhammer.content.catalogue import shipped
from escarmouche.warhammer.gear.items import Item

_MOST_PIECES = 9_999
_NUMBER = re.compile(r" ?\((?:[x×] ?)?([1-9][0-9]{0,2})\)|\b([1-9][0-9]{0,2}) (?:[x×] )?")


class _Kind(Value, frozen=True):
    """A row of ammunition.toml, which explains the fields."""

    weapons: tuple[str, ...]
    words: str = ""
    bundle: str = ""


@cache
def _kinds() -> dict[str, _Kind]:
    return msgspec.convert(shipped_table("warhammer/ammunition.toml"), dict[str, _Kind])


@lru_cache(maxsize=1_024)
def _kind_of(name: str, source: str) -> str:
    for key, kind in _kinds().items():
        is_named = source not in shipped("gear") and re.search(kind.words, fold(name))
        if kind.words and (is_named or (source and source in (key, kind.bundle))):
            return key
    return ""


def is_ammunition(item: Item) -> bool:
    return item.kind == "other" and bool(_kind_of(item.name, item.source))


def leaves_the_hand(item: Item) -> bool:
    """Whether the weapon is its own missile, and is counted by its own line."""
    if not item.missile or item.missile.ammunition is not None:
        return False
    return item.missile.thrown or item.source in _kinds()["itself"].weapons


def in_pieces(item: Item) -> Item:
    """Four of "Arrows (5)" become twenty arrows, of the same weight in all."""
    found = _NUMBER.search(item.name) if is_ammunition(item) else None
    size = int(found[1] or found[2]) if found else 1
    if not found or item.count * size > _MOST_PIECES:
        return item
    name, source = item.name.replace(found[0], "", 1).strip() or item.name, ""
    if entry := item.source and shipped("gear").get(_kind_of(item.name, item.source)):
        name, source = str(entry.name), entry.id
    weight = item.weight / size
    return replace(
        item,
        name=name,
        source=source,
        count=item.count * size,
        weight=int(weight) if weight.is_integer() else weight,
    )


def supplies(gear: tuple[Item, ...], weapon: Item) -> list[list[int]]:
    """For each thing that a shot uses, the places of its lines. A thing with no line is free."""
    if not weapon.missile or weapon.missile.ammunition is not None or leaves_the_hand(weapon):
        return []
    lines = (
        [
            at
            for at, item in enumerate(gear)
            if item.kind == "other" and _kind_of(item.name, item.source) == key
        ]
        for key, kind in _kinds().items()
        if weapon.missile.type in kind.weapons or weapon.source in kind.weapons
    )
    return [places for places in lines if places]


def shots_left(gear: tuple[Item, ...], weapon: Item) -> int | None:
    """None when nobody counts them."""
    if weapon.missile and weapon.missile.ammunition is not None:
        return weapon.missile.ammunition
    if leaves_the_hand(weapon):
        return weapon.count
    return min(
        (
            sum(in_pieces(gear[at]).count for at in places if gear[at].is_at_hand)
            for places in supplies(gear, weapon)
        ),
        default=None,
    )
