"""The squares in view from one square.

The view is swept outward a row at a time, as the ranges of slope that no wall has closed yet. So
it costs the walls beside what is seen, however large the map. As in the fog, each row of the
result is a number with a bit for each square.
"""

import math
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from escarmouche.warhammer.fight.board.grid import EDGE, Square
from escarmouche.warhammer.fight.board.walls import Barriers

Rows = dict[int, int]
_Piece = tuple[float, float, float, float]
_HAIR = 1e-9


@lru_cache(maxsize=4)
def _strips(barriers: Barriers) -> dict[int, list[_Piece]]:
    """The pieces of wall between the centres of each row and those of the next."""
    strips: dict[int, list[_Piece]] = {}
    for one, other in barriers.segments:
        (x1, y1), (x2, y2) = (one, other) if one[1] <= other[1] else (other, one)
        x, y = x1, y1
        for row in range(first := math.floor(y1 - 0.5), max(first + 1, math.ceil(y2 - 0.5))):
            low = min(y2, row + 1.5)
            across = x2 if low == y2 else x1 + (x2 - x1) * (low - y1) / (y2 - y1)
            strips.setdefault(row, []).append((x, y, across, low))
            x, y = across, low
    return strips


def _bits(left: float, right: float) -> int:
    """The squares of a row whose centres lie between these two."""
    first = math.ceil(max(-EDGE, left - 0.5 - _HAIR))
    last = math.floor(min(EDGE, right - 0.5 + _HAIR))
    return (1 << last - first + 1) - 1 << first + EDGE if first <= last else 0


def _sweep(barriers: Barriers, eye: Square, step: int, last: int) -> Iterator[tuple[int, int]]:
    strips, x, y = _strips(barriers), eye[0] + 0.5, eye[1] + 0.5
    far = 4.0 * EDGE
    # The start and the end of each range that is still open, in order.
    edges = [-far, far]
    for row in range(eye[1] + step, last + step, step):
        for x1, y1, x2, y2 in strips.get(min(row, row - step), ()):
            low = (x1 - x) * step / (y1 - y) if y1 != y else math.copysign(far, x1 - x)
            high = (x2 - x) * step / (y2 - y) if y2 != y else math.copysign(far, x2 - x)
            if low > high:
                low, high = high, low
            first, after = bisect(edges, low - _HAIR), bisect(edges, high + _HAIR)
            if (first < after or first % 2) and high - low > _HAIR:
                edges[first:after] = [low] * (first % 2) + [high] * (after % 2)
        if not edges:
            return
        depth, bits = abs(row - eye[1]), 0
        for at in range(0, len(edges), 2):
            bits |= _bits(x + edges[at] * depth, x + edges[at + 1] * depth)
        yield row, bits


def _own_row(barriers: Barriers, eye: Square) -> int:
    strips, x, y = _strips(barriers), eye[0] + 0.5, eye[1] + 0.5
    pieces = (each for row in (eye[1] - 1, eye[1]) for each in strips.get(row, ()))
    crossings = [x1 if y1 == y else x2 for x1, y1, x2, y2 in pieces if (y1 == y) != (y2 == y)]
    left = max((each for each in crossings if each < x), default=-EDGE)
    return _bits(left, min((each for each in crossings if each >= x), default=EDGE + 1))


@lru_cache(maxsize=64)  # those who follow stand where the first has just been
def view_from(barriers: Barriers, eye: Square, top: int, bottom: int) -> Rows:
    """No further up and down than these two rows."""
    up, down = _sweep(barriers, eye, -1, top), _sweep(barriers, eye, 1, bottom)
    return {eye[1]: _own_row(barriers, eye), **dict(up), **dict(down)}


def within(view: Rows, eye: Square, reach: float) -> Rows:
    """`reach` is in squares."""
    x, near = eye[0] + 0.5, {}
    for row, bits in view.items():
        if (square := reach * reach - (row - eye[1]) ** 2) >= 0:
            near[row] = bits & _bits(x - math.sqrt(square), x + math.sqrt(square))
    return near


def joined(*views: Rows) -> Rows:
    rows: Rows = {}
    for view in views:
        for row, bits in view.items():
            rows[row] = rows.get(row, 0) | bits
    return rows
