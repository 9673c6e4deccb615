"""Finding the way. Fighters pass each other freely, but go round obstacles and walls."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from escarmouche.warhammer.fight.board.grid import EDGE, Square, Stance, obstruction
from escarmouche.warhammer.fight.board.walls import NO_BARRIERS, Barriers

_MOST_SQUARES_SEARCHED = 20_000
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# A square of a route, and the length of the route so far.
Route = tuple[tuple[Square, float], ...]


def _blocked(obstacles: frozenset[Square], span: int) -> frozenset[Square]:
    return frozenset(
        (x - dx, y - dy) for x, y in obstacles for dx in range(span) for dy in range(span)
    )


class Floor:
    """Where a fighter of one size can walk. Make one with `floor_for`."""

    def __init__(self, obstacles: frozenset[Square], barriers: Barriers, span: int) -> None:
        self._blocked, self._barriers, self._span = _blocked(obstacles, span), barriers, span
        xs, ys = zip(*self._blocked, *barriers.corners, strict=True)
        self._xs, self._ys = (range(min(each) - span, max(each) + 1) for each in (xs, ys))
        self._steps: dict[Square, list[tuple[Square, float]]] = {}
        self._rooms: dict[Square, frozenset[Square] | None] = {}

    def is_walled(self, start: Square, end: Square) -> bool:
        """Whether a wall is across the straight way. A large fighter cannot straddle one."""
        if not self._barriers:
            return False
        part, (x, y) = self._barriers.part, end
        if self._span == 1:
            return part(start, end)
        if part((x, y), (x + 1, y + 1)) or part((x + 1, y), (x, y + 1)):
            return True
        shifts = ((dx, dy) for dx in (0, 1) for dy in (0, 1))
        return any(part((start[0] + dx, start[1] + dy), (x + dx, y + dy)) for dx, dy in shifts)

    def steps_from(self, square: Square) -> list[tuple[Square, float]]:
        """With their lengths. There is no squeezing between obstacles that touch by a corner."""
        if square not in self._steps:
            (x, y), blocked = square, self._blocked
            self._steps[square] = [
                (step, math.hypot(dx, dy))
                for dx, dy in _STEPS
                if (step := (x + dx, y + dy)) not in blocked
                and not {(x + dx, y), (x, y + dy)} <= blocked
                and max(map(abs, step)) <= EDGE
                and not self.is_walled(square, step)
            ]
        return self._steps[square]

    def room_of(self, start: Square) -> frozenset[Square] | None:
        """The squares of the closed room around `start`, or None in the open."""
        if start not in self._rooms:
            seen, frontier, is_open = {start}, [start], False
            while frontier and not is_open:
                x, y = square = frontier.pop()
                is_open = x not in self._xs or y not in self._ys or square in self._rooms
                is_open = is_open or len(seen) > _MOST_SQUARES_SEARCHED
                new = {step for step, _ in self.steps_from(square)} - seen
                seen |= new
                frontier += new
            self._rooms |= dict.fromkeys(seen, None if is_open else frozenset(seen))
        return self._rooms[start]


@lru_cache(maxsize=8)
def floor_for(obstacles: frozenset[Square], barriers: Barriers, span: int) -> Floor:
    """There must be an obstacle or a wall."""
    return Floor(obstacles, barriers, span)


@lru_cache(maxsize=4_096)
def _detour(start: Square, goal: Square, floor: Floor, most: float) -> Route | None:
    """A*, which gives up on routes longer than `most`."""
    lengths, previous = {start: 0.0}, {start: start}
    frontier = [(0.0, start)]
    while frontier and len(lengths) < _MOST_SQUARES_SEARCHED:
        least, square = heapq.heappop(frontier)
        if least > most:
            break
        if square == goal:
            route = []
            while square != start:
                route.append((square, lengths[square]))
                square = previous[square]
            return tuple(route[::-1])
        for step, more in floor.steps_from(square):
            if (length := lengths[square] + more) < lengths.get(step, math.inf):
                lengths[step], previous[step] = length, square
                heapq.heappush(frontier, (length + math.dist(step, goal), step))
    return None


class Terrain(NamedTuple):
    obstacles: frozenset[Square]
    barriers: Barriers = NO_BARRIERS

    def route(
        self, mover: Stance, goal: Square, reach: float, most: float = math.inf
    ) -> Route | None:
        """In the open, only its first `reach` squares. None if it is longer than `most`."""
        start = mover.x, mover.y
        if self.obstacles or self.barriers:
            floor = floor_for(self.obstacles, self.barriers, mover.span)
            # Searching for a way into a closed room would cover the whole board.
            is_cut_off = most == math.inf and floor.room_of(start) is not floor.room_of(goal)
            return None if is_cut_off else _detour(start, goal, floor, most)
        if (length := math.dist(start, goal)) > most:
            return None
        if length <= reach:
            return ((goal, length),)
        dx, dy = goal[0] - mover.x, goal[1] - mover.y
        steps = max(abs(dx), abs(dy))
        line = (
            (mover.x + round(dx * at / steps), mover.y + round(dy * at / steps))
            for at in range(1, min(steps, int(reach)) + 1)
        )
        return tuple((square, math.dist(start, square)) for square in line)


@lru_cache(maxsize=4)
def ring(span: int, foe_span: int) -> list[Square]:
    """The places that touch a foe, from his own."""
    reach = range(-span, foe_span + 1)
    return [(x, y) for x in reach for y in reach if {x, y} & {-span, foe_span}]


def next_square(
    mover: Stance,
    foes: Sequence[Stance],
    standing: Sequence[Stance],
    obstacles: frozenset[Square],
    reach: float,
    random: Random,
    barriers: Barriers,
) -> tuple[Square, Stance] | None:
    """As far as `reach` squares toward the nearest free place beside the first foe who has one."""
    taken = {square for each in standing if each is not mover for square in each.squares}
    if mover.size == "small":  # two may share a square
        sharing = Counter((each.x, each.y) for each in standing if each is not mover)
        friends = (each for each in standing if (each.size, each.side) == ("small", mover.side))
        taken -= {(each.x, each.y) for each in friends if sharing[each.x, each.y] == 1}
    blocked = _blocked(frozenset(taken), 2) if mover.span > 1 else taken
    floor = floor_for(obstacles, barriers, 1) if barriers else None
    for foe in foes:
        if floor and floor.room_of((mover.x, mover.y)) is not floor.room_of((foe.x, foe.y)):
            continue
        places = [
            ((x - mover.x) ** 2 + (y - mover.y) ** 2, random.random(), (x, y))
            for dx, dy in ring(mover.span, foe.span)
            if ((x := foe.x + dx), (y := foe.y + dy)) not in blocked
        ]
        for *_, goal in sorted(places):
            if obstruction(there := mover.at(*goal), (), obstacles) or barriers.separate(
                there, foe
            ):
                continue
            if (route := Terrain(obstacles, barriers).route(mover, goal, reach)) is not None:
                stops = (square for square, length in route[::-1] if length <= reach)
                stop = next((square for square in stops if square not in blocked), None)
                return None if stop is None else (stop, foe)
    return None
