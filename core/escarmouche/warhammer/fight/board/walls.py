"""What stands between two places: walls, closed doors and obstacles."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from escarmouche.warhammer.fight.board.battle_map import Point, Wall
from escarmouche.warhammer.fight.board.grid import Square, Stance

# Segments are filed by patches of this many squares a side, so that a line meets only a few.
_PATCH = 8
_MOST_REMEMBERED = 200_000
Segment = tuple[Point, Point]


def _patches(start: Point, end: Point) -> Iterator[Square]:
    pieces = max(1, math.ceil(math.dist(start, end) / _PATCH))
    (x, y), dx, dy = start, (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
    for at in range(pieces):
        xs, ys = ({int((v + d * n) // _PATCH) for n in (at, at + 1)} for v, d in ((x, dx), (y, dy)))
        yield from ((across, down) for across in xs for down in ys)


def _side(start: Point, end: Point, point: Point) -> float:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Touching counts, so that nothing slips through a corner. Running alongside does not."""
    first, second = _side(a, b, c), _side(a, b, d)
    return first * second <= 0 and first != second and _side(c, d, a) * _side(c, d, b) <= 0


class Barriers:
    """Segments that no line may cross."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)
        self._known: dict[tuple[Square, Square], bool] = {}
        self._hash = hash(self.segments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Barriers) and self.segments == other.segments

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        return bool(self.segments)

    @cached_property
    def _by_patch(self) -> dict[Square, list[Segment]]:
        found: dict[Square, list[Segment]] = {}
        for segment in self.segments:
            for patch in set(_patches(*segment)):
                found.setdefault(patch, []).append(segment)
        return found

    @cached_property
    def corners(self) -> tuple[Square, ...]:
        """Two squares that enclose them all."""
        if not self.segments:
            return ()
        xs, ys = zip(*(point for segment in self.segments for point in segment), strict=True)
        return (math.floor(min(xs)), math.floor(min(ys))), (
            math.floor(max(xs)),
            math.floor(max(ys)),
        )

    def part(self, one: Square, other: Square) -> bool:
        """Whether one of them lies between the centres of two squares."""
        if (known := self._known.get((one, other))) is None:
            a, b = (one[0] + 0.5, one[1] + 0.5), (other[0] + 0.5, other[1] + 0.5)
            near = (each for at in set(_patches(a, b)) for each in self._by_patch.get(at, ()))
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            known = self._known[one, other] = any(_meet(a, b, *each) for each in near)
        return known

    def separate(self, one: Stance, other: Stance) -> bool:
        """Whether no square of the one has a clear line to a square of the other."""
        return bool(self.segments) and all(
            self.part(here, there) for here in one.squares for there in other.squares
        )


NO_BARRIERS = Barriers(())


@lru_cache(maxsize=8)
def _barriers(segments: tuple[Segment, ...]) -> Barriers:
    return Barriers(segments)


def barriers_of(walls: Iterable[Wall]) -> Barriers:
    """The same walls give the same object, so that routes found once are found again."""
    segments = tuple(each.ends for each in walls if each.door != "open")
    return _barriers(segments) if segments else NO_BARRIERS


@lru_cache(maxsize=8)
def screens(barriers: Barriers, obstacles: frozenset[Square]) -> Barriers:
    """What blocks sight. A line through an obstacle crosses one of its diagonals."""
    diagonals = (((x, y + at), (x + 1, y + 1 - at)) for x, y in obstacles for at in (0, 1))
    return Barriers((*barriers.segments, *diagonals))


def wall_near(walls: Iterable[Wall], point: Point, reach: float) -> Wall | None:
    def gap(wall: Wall) -> float:
        dx, dy = wall.x2 - wall.x1, wall.y2 - wall.y1
        along = ((point[0] - wall.x1) * dx + (point[1] - wall.y1) * dy) / (dx * dx + dy * dy or 1)
        along = max(0, min(1, along))
        return math.dist(point, (wall.x1 + along * dx, wall.y1 + along * dy))

    nearest = min(walls, key=gap, default=None)
    return nearest if nearest and gap(nearest) <= reach else None
