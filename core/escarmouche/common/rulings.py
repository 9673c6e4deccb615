"""The words for switchable rulings, which every game keeps in its rulings file."""

from functools import cache

import msgspec

from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term, shipped_table


class Reading(Value, frozen=True):
    name: Term
    explanation: Term


class Ruling(Value, frozen=True):
    """A point that the rule text leaves open. The first reading is the default."""

    name: Term
    readings: dict[str, Reading]


@cache
def rulings_of(game: str) -> dict[str, Ruling]:
    return msgspec.convert(shipped_table(f"{game}/rulings.toml"), dict[str, Ruling])


def rulings_in_force(game: str, chosen: Value) -> list[tuple[Term, Reading]]:
    return [
        (ruling.name, ruling.readings[getattr(chosen, key)])
        for key, ruling in rulings_of(game).items()
    ]
