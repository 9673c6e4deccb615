"""The damage of one hit, before any die is thrown. Fights roll it, and the odds enumerate it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta

from escarmouche.common.dice import Dice
from escarmouche.common.sums import Part, Parts

UNARMED_HIT, UNARMED_DAMAGE = -20, -3
# Empty, a number, or dice such as "2D8+2".
Formula = Annotated[
    str, Meta(pattern=r"^([0-9]{1,6}|([1-9][0-9]?)?D[1-9][0-9]{0,2}([+-][0-9]{1,6})?)?$")
]


class DamageDie(NamedTuple):
    """`part` names it in the log's sum. `again` is the test that its highest face allows."""

    part: str
    purpose: str
    dice: Dice
    again: Part | None = None


class Damage(NamedTuple):
    """`pierced` points of armour do not count."""

    fixed: Parts
    dice: tuple[DamageDie, ...]
    pierced: int = 0


class Throw(NamedTuple):
    parts: Parts
    failed_test: bool = False


def thrown(
    die: DamageDie, roll: Callable[[str, Dice], int], passes: Callable[[str, Part], bool]
) -> Throw:
    """On the highest face, a passed test adds the same die once more."""
    first = die.part, roll(die.purpose, die.dice)
    if die.again is None or first[1] != die.dice.sides:
        return Throw((first,))
    if not passes("extra", die.again):
        return Throw((first,), failed_test=True)
    return Throw((first, (f"extra-{die.part}", roll("extra-die", die.dice))))
