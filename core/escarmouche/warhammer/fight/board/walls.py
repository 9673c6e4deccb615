"""What stands between two places: walls, closed doors and obstacles."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from escarmouche.warhammer.fight.board.battle_map import Point, Wall
from escarmouche.warhammer.fight.board.grid import Square, Stance

# Segments are filed by patches of this many squares a side, so that a line meets only a few.
_PATCH = 8
_MOST_REMEMBERED = 200_000
# On drawn maps, ends that are meant to meet may miss each other by this much of a square.
_SLACK = 0.15
Segment = tuple[Point, Point]


def _patches(start: Point, end: Point) -> Iterator[Square]:
    pieces = max(1, math.ceil(math.dist(start, end) / _PATCH))
    (x, y), dx, dy = start, (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
    for at in range(pieces):
        xs, ys = ({int((v + d * n) // _PATCH) for n in (at, at + 1)} for v, d in ((x, dx), (y, dy)))
        yield from ((across, down) for across in xs for down in ys)


def _side(start: Point, end: Point, point: Point) -> float:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Touching counts, so that nothing slips through a corner. Running alongside does not."""
    first, second = _side(a, b, c), _side(a, b, d)
    return first * second <= 0 and first != second and _side(c, d, a) * _side(c, d, b) <= 0


def gap(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = max(0, min(1, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


class Barriers:
    """Segments that no line may cross."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)
        self._known: dict[tuple[Square, Square], bool] = {}
        self._spots: dict[Square, Point] = {}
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

    def _spot(self, square: Square) -> Point:
        """Its centre. If a wall runs through that, he stands just to one side of it."""
        if (spot := self._spots.get(square)) is None:
            x, y = spot = square[0] + 0.5, square[1] + 0.5
            near = self._by_patch.get((square[0] // _PATCH, square[1] // _PATCH), ())
            if any(gap(spot, *each) < 1e-6 for each in near):
                spot = x - 0.007, y - 0.011
            self._spots[square] = spot
        return spot

    def part(self, one: Square, other: Square) -> bool:
        """Whether one of them lies between the centres of two squares."""
        if (known := self._known.get((one, other))) is None:
            a, b = self._spot(one), self._spot(other)
            near = (each for at in set(_patches(a, b)) for each in self._by_patch.get(at, ()))
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
                self._spots.clear()
            known = self._known[one, other] = any(meet(a, b, *each) for each in near)
        return known

    def separate(self, one: Stance, other: Stance) -> bool:
        """Whether no square of the one has a clear line to a square of the other."""
        return bool(self.segments) and all(
            self.part(here, there) for here in one.squares for there in other.squares
        )


NO_BARRIERS = Barriers(())


@lru_cache(maxsize=8)
def _barriers(walls: tuple[Wall, ...]) -> Barriers:
    """A loose end that is off the grid reaches a little further, so as to close any crack."""
    joints = Counter(end for wall in walls for end in wall.ends)

    def reach(end: Point, other: Point) -> Point:
        if joints[end] > 1 or not (end[0] % 1 or end[1] % 1):
            return end
        share = _SLACK / (math.dist(end, other) or 1)
        return end[0] + (end[0] - other[0]) * share, end[1] + (end[1] - other[1]) * share

    closed = (each.ends for each in walls if each.door != "open")
    return Barriers((reach(one, other), reach(other, one)) for one, other in closed)


def barriers_of(walls: Iterable[Wall]) -> Barriers:
    """The same walls give the same object, so that routes found once are found again."""
    return _barriers(tuple(walls)) or NO_BARRIERS


def with_doors_shut(walls: Iterable[Wall]) -> Barriers:
    return barriers_of(Wall(*each.ends[0], *each.ends[1]) for each in walls)


def opaque_of(walls: Iterable[Wall]) -> Barriers:
    return barriers_of(each for each in walls if not each.window)


@lru_cache(maxsize=8)
def screens(barriers: Barriers, obstacles: frozenset[Square]) -> Barriers:
    """What blocks sight. A line through an obstacle crosses one of its diagonals."""
    diagonals = (((x, y + at), (x + 1, y + 1 - at)) for x, y in obstacles for at in (0, 1))
    return Barriers((*barriers.segments, *diagonals))


def wall_near(walls: Iterable[Wall], point: Point, reach: float) -> Wall | None:
    nearest = min(walls, key=lambda wall: gap(point, *wall.ends), default=None)
    return nearest if nearest and gap(point, *nearest.ends) <= reach else None
