"""Whom a fighter faces, and who strikes him unopposed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from escarmouche.warhammer.fight.board.grid import FACINGS, Square, Stance, bearing

# Positions count eighths of a turn from the front, toward the weapon hand.
_PRIORITY = (0, 1, 2, 7, 6)
_PRIORITY_OF_LARGE_FOES = (0, 2, 6)
Zone = Literal["front", "diagonal", "flank", "rear"]
_ZONES: tuple[Zone, ...] = (
    "front",
    "diagonal",
    "flank",
    "rear",
    "rear",
    "rear",
    "flank",
    "diagonal",
)


@dataclass(frozen=True, slots=True)
class Engagement:
    """A fighter's adjacent enemies. Those `behind` are among the unopposed."""

    faces: tuple[str, ...]
    unopposed: tuple[str, ...]
    behind: tuple[str, ...]


def _clockwise(defender: Stance, x: float, y: float) -> int:
    dx, dy = x - defender.centre[0], y - defender.centre[1]
    return (bearing(dx, dy) - FACINGS.index(defender.facing)) % 8 if dx or dy else 0


def position_of(foe: Stance, defender: Stance) -> int:
    """Clockwise from the front. A large foe counts in the front, flank or rear square it covers."""
    if foe.size != "large" or defender.size == "large":
        return _clockwise(defender, *foe.centre)
    touching = (
        (x, y) for x, y in foe.squares if max(abs(x - defender.x), abs(y - defender.y)) == 1
    )
    positions = (_clockwise(defender, x + 0.5, y + 0.5) for x, y in touching)
    return min(positions, key=lambda position: position % 2, default=0)


def zones_around(fighter: Stance) -> dict[Square, Zone]:
    reach = range(-1, fighter.span + 1)
    around = {(fighter.x + dx, fighter.y + dy) for dx in reach for dy in reach} - set(
        fighter.squares
    )
    return {(x, y): _ZONES[_clockwise(fighter, x + 0.5, y + 0.5)] for x, y in around}


@lru_cache(maxsize=4_096)
def engagement_with(
    fighter: Stance, attacks: int, hand: str, foes: tuple[Stance, ...], ruling: str
) -> Engagement:
    """Of the foes who touch him, he faces the first A + 1.

    The order is front, weapon-side diagonal and flank, then the other diagonal and flank.
    """
    way, most = (1 if hand == "right" else -1), attacks + 1
    positions = {foe.label: way * position_of(foe, fighter) % 8 for foe in foes}

    def can_be_faced(foe: Stance) -> bool:
        position = positions[foe.label]
        if ruling == "priority":
            return position in _PRIORITY
        return position in _PRIORITY[:most] or (
            foe.size == "large" and position in _PRIORITY_OF_LARGE_FOES[:most]
        )

    candidates = [foe.label for foe in foes if can_be_faced(foe)]
    faced = sorted(candidates, key=lambda label: _PRIORITY.index(positions[label]))[:most]
    return Engagement(
        faces=tuple(label for label in positions if label in faced),
        unopposed=tuple(label for label in positions if label not in faced),
        behind=tuple(label for label, position in positions.items() if position not in _PRIORITY),
    )
