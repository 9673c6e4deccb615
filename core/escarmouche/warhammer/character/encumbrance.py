"""Load, carrying capacity and what overload costs."""

import math
from collections.abc import Sequence
from fractions import Fraction

from escarmouche.common.explained import Explained
from escarmouche.common.language import Message
from escarmouche.warhammer.content.catalogue import item_name
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.scores import Score

SLICE = 50
PENALTY_PER_SLICE: dict[Score, int] = {"m": 1, "ws": 10, "bs": 10, "i": 10, "dex": 10}
_CAPACITY_PER_STRENGTH = {"dwarf": 150, "gnome": 125}


def carrying_capacity(race: str, strength: int) -> Explained[int]:
    factor = _CAPACITY_PER_STRENGTH.get(race, 100)
    capacity = strength * factor
    step = Message("Limit: S {s} × {factor} = {limit}", s=strength, factor=factor, limit=capacity)
    return Explained(capacity, (step,))


def item_load(item: Item) -> Message:
    values = {"name": item_name(item), "count": item.count, "weight": item.weight}
    if item.placement == "stored":
        return Message("{name}: stored, weighs nothing", **values)
    if item.is_worn_clothing:
        return Message("{name}: worn, weighs nothing", **values)
    if item.mithril:
        return Message(
            "{name}: {count} × {weight} − 80 % (mithril) = {load}", **values, load=item.load
        )
    return Message("{name}: {count} × {weight} = {load}", **values, load=item.load)


def carried_load(gear: Sequence[Item]) -> Explained[Fraction]:
    load = sum((item.load for item in gear), Fraction(0))
    steps = [item_load(item) for item in gear if item.weight]
    return Explained(load, (*steps, Message("Load: {load}", load=load)))


def overload_slices(load: Fraction | int, capacity: int, rulings: Rulings) -> Explained[int]:
    """Slices of 50 over the limit: carrying 351 with a limit of 300 starts two."""
    excess = Fraction(load - capacity)
    if excess <= 0:
        return Explained(0, (Message("Within the limit: no penalty."),))
    if rulings.overload == "started":
        slices = math.ceil(excess / SLICE)
        step = Message(
            "{excess} over; started slices of 50: {slices}", excess=excess, slices=slices
        )
    else:
        slices = math.floor(excess / SLICE)
        step = Message("{excess} over; full slices of 50: {slices}", excess=excess, slices=slices)
    return Explained(slices, (step, Message("Each costs 1 M, and 10 WS, BS, I and Dex.")))
