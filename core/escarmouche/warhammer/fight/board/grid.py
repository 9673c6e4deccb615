"""The square grid. x grows eastward and y southward."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from escarmouche.common.language import Message
from escarmouche.warhammer.content.entries import Size

Facing = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
EDGE = 999
Coordinate = Annotated[int, Meta(ge=-EDGE, le=EDGE)]
Square = tuple[int, int]


class Stance(NamedTuple):
    """Where a fighter stands. A large one covers 2 × 2 from its north-west square."""

    label: str
    side: str
    x: int
    y: int
    facing: Facing
    size: Size

    @property
    def span(self) -> int:
        return 2 if self.size == "large" else 1

    @property
    def squares(self) -> list[Square]:
        x, y = self.x, self.y
        return (
            [(x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1)] if self.size == "large" else [(x, y)]
        )

    @property
    def centre(self) -> tuple[float, float]:
        half = 1 if self.size == "large" else 0.5
        return self.x + half, self.y + half

    def at(self, x: int, y: int) -> "Stance":
        return Stance(self.label, self.side, x, y, self.facing, self.size)


def steps_between(one: Stance, other: Stance) -> int:
    """0 when they share a square, and 1 when they touch by a side or a corner."""
    # Written out, without `span` or `max`: a simulation spends much of its time here.
    dx, dy = other.x - one.x, other.y - one.y
    across = dx - (one.size == "large") if dx > 0 else -dx - (other.size == "large")
    down = dy - (one.size == "large") if dy > 0 else -dy - (other.size == "large")
    steps = across if across > down else down
    return steps if steps > 0 else 0


def _offset(one: Stance, other: Stance) -> tuple[float, float]:
    """The offset between two fighters' centres."""
    shift = ((other.size == "large") - (one.size == "large")) / 2
    return other.x - one.x + shift, other.y - one.y + shift


def distance(one: Stance, other: Stance) -> float:
    """In squares, from centre to centre."""
    if one.size == other.size:
        return math.hypot(other.x - one.x, other.y - one.y)
    return math.hypot(*_offset(one, other))


@lru_cache(maxsize=1_024)
def bearing(dx: float, dy: float) -> int:
    """The nearest of the eight directions, counted clockwise from north."""
    return round(math.atan2(dx, -dy) / (math.pi / 4)) % 8


def facing_toward(one: Stance, other: Stance) -> Facing:
    dx, dy = _offset(one, other)
    return FACINGS[bearing(dx, dy)] if dx or dy else one.facing


def turned(facing: Facing, eighths: int) -> Facing:
    return FACINGS[(FACINGS.index(facing) + eighths) % 8]


def obstruction(
    stance: Stance, others: Iterable[Stance], obstacles: frozenset[Square]
) -> Message | None:
    """Why a fighter cannot stand there. Only two small fighters share a square."""
    if max(abs(stance.x), abs(stance.y)) > EDGE:
        return Message("That is off the board.")
    if obstacles and not obstacles.isdisjoint(stance.squares):
        return Message("An obstacle is in the way.")
    sharing = [
        each for each in others if each.label != stance.label and not steps_between(stance, each)
    ]
    if sharing and not (len(sharing) == 1 and stance.size == sharing[0].size == "small"):
        return Message(
            "That square is taken by {names}.", names=", ".join(each.label for each in sharing)
        )
    return None
