"""The square grid. x grows eastward and y southward."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from escarmouche.common.language import Message
from escarmouche.warhammer.entries import Size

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
        return [(self.x + dx, self.y + dy) for dx in range(self.span) for dy in range(self.span)]

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.span / 2, self.y + self.span / 2

    def at(self, x: int, y: int) -> "Stance":
        return self._replace(x=x, y=y)


def steps_between(one: Stance, other: Stance) -> int:
    """0 when they share a square, and 1 when they touch by a side or a corner."""
    across = max(other.x - one.x - one.span, one.x - other.x - other.span)
    down = max(other.y - one.y - one.span, one.y - other.y - other.span)
    return max(-1, across, down) + 1


def distance(one: Stance, other: Stance) -> float:
    """In squares, from centre to centre."""
    return math.dist(one.centre, other.centre)


def bearing(dx: float, dy: float) -> int:
    """The nearest of the eight directions, counted clockwise from north."""
    return round(math.atan2(dx, -dy) / (math.pi / 4)) % 8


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
