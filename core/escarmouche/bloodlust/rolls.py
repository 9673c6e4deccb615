"""The D100, and the damage table."""

from collections.abc import Mapping
from typing import Literal, get_args

from escarmouche.bloodlust.catalogue import DamageRow
from escarmouche.bloodlust.notions import Column

Outcome = Literal["critical", "success", "failure", "fumble"]
COLUMNS: tuple[Column, ...] = get_args(Column)
LEAST_CHANCE = 5
LOCATION_ROLLS = {
    "head": range(1, 11),
    "torso": range(11, 36),
    "right-arm": range(36, 51),
    "left-arm": range(51, 66),
    "abdomen": range(66, 81),
    "right-leg": range(81, 91),
    "left-leg": range(91, 101),
}


def outcome(roll: int, chance: int, *, critical_on_nine: bool = False) -> Outcome:
    """A success ending in 0 is critical, and a failure ending in 1 a fumble. 100 always fails."""
    if roll <= max(LEAST_CHANCE, chance) and roll < 100:
        return "critical" if roll % 10 == 0 or (critical_on_nine and roll % 10 == 9) else "success"
    return "fumble" if roll % 10 == 1 else "failure"


def units_result(roll: int) -> int:
    """The RU: 57 gives 7, and 50 gives 10."""
    return roll % 10 or 10


def locations_within(roll: int, reach: int) -> list[str]:
    """Those that a location roll can be shifted to, its own first."""
    found = [
        name
        for name, rolls in LOCATION_ROLLS.items()
        if rolls[0] - reach <= roll <= rolls[-1] + reach
    ]
    return sorted(found, key=lambda name: roll not in LOCATION_ROLLS[name])


def column_at(place: int) -> Column:
    return COLUMNS[max(0, min(len(COLUMNS) - 1, place))]


def table_damage(table: Mapping[str, DamageRow], column: int, units: int) -> int:
    """Looked up at RU 10 and between columns A and Q, whatever the raw figures."""
    return table[str(max(1, min(10, units)))].cells.get(column_at(column), 0)
