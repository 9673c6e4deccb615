"""A picture as the ground of a fight: its first place on the grid, and its alignment."""

import math
import re

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.pictures import Picture, fitted_picture
from escarmouche.warhammer.fight.board.battle_map import Backdrop, Point
from escarmouche.warhammer.fight.board.grid import EDGE, Square
from escarmouche.warhammer.fight.encounter import Scene

_LONGEST_SIDE, _KEPT_AS_IS_UNDER = 4_096, 12_000_000
# Pixels to the square, as map makers usually export them.
_USUAL_SQUARES = (140, 100, 70, 256, 200, 150, 128, 72, 50)
_USUAL_WIDTHS, _FALLBACK_WIDTH = range(8, 81), 30
ALIGNED_SQUARES, _WIDEST_ALIGNED = 3, 200


def map_picture(content: bytes) -> Picture:
    return fitted_picture(content, _LONGEST_SIDE, _KEPT_AS_IS_UNDER)


def backdrop_from(content: bytes, name: str) -> Backdrop:
    """A name such as "Inn 30x20" gives its squares. Otherwise its size in pixels suggests them."""
    jpeg, width, height = map_picture(content)
    told = (
        (int(across), int(down))
        for across, down in re.findall(
            r"(?<![0-9])([0-9]{1,3}) ?[x×X] ?([0-9]{1,3})(?![0-9])", name
        )
    )
    named = (across for across, down in told if across and abs(across * height / width - down) < 1)
    usual = (
        width // side
        for side in _USUAL_SQUARES
        if not (width % side or height % side) and width // side in _USUAL_WIDTHS
    )
    guess = next(named, None) or min(
        usual,
        key=lambda each: abs(each - _FALLBACK_WIDTH),
        default=_FALLBACK_WIDTH * min(1, width / height),
    )
    return _sized(Backdrop(picture=jpeg, width=1, height=1), guess, guess * height / width)


def _sized(backdrop: Backdrop, width: float, height: float) -> Backdrop:
    if not (1 <= width <= EDGE and 1 <= height <= EDGE):
        raise InputError(Message("A map is from 1 to {most} squares a side.", most=EDGE))
    return replace(backdrop, width=round(float(width), 3), height=round(float(height), 3))


def widened(backdrop: Backdrop, width: float) -> Backdrop:
    return _sized(backdrop, width, backdrop.height * width / backdrop.width)


def aligned(backdrop: Backdrop, start: Point, end: Point) -> Backdrop:
    """So that the box dragged over 3 × 3 of the picture's squares covers as many of the board's.

    Most maps hold whole squares from edge to edge: one that nearly does is made to.
    """
    factor = 2 * ALIGNED_SQUARES / max(0.1, abs(end[0] - start[0]) + abs(end[1] - start[1]))
    if backdrop.width * factor > _WIDEST_ALIGNED:
        raise InputError(Message("That box is too small. Zoom in, and drag over 3 × 3 squares."))
    made = widened(backdrop, backdrop.width * factor)
    # Where the box now starts within the picture.
    left, top = (
        (min(pair) - edge) * factor
        for *pair, edge in zip(start, end, (backdrop.x, backdrop.y), strict=True)
    )
    for across in sorted(
        (math.floor(made.width), math.ceil(made.width)), key=lambda n: abs(n - made.width)
    ):
        ratio = across / made.width
        rests = (abs(each * ratio - round(each * ratio)) for each in (left, top, made.height))
        if abs(ratio - 1) < 0.03 and max(rests) < 0.12:
            return replace(widened(made, across), x=0.0, y=0.0)
    return replace(made, x=round(-(left % 1), 3), y=round(-(top % 1), 3))


def bounds_of(scene: Scene, *, with_fighters: bool) -> tuple[Square, Square] | None:
    """The north-west and the south-east square of all that is on the map, if anything is."""
    squares = [
        *scene.obstacles,
        *(s for e in scene.fighters if with_fighters for s in e.stance.squares),
    ]
    points: list[Point] = [(x + shift, y + shift) for x, y in squares for shift in (0, 1)]
    points += [each for wall in scene.walls for each in wall.ends]
    points += [(each.x, each.y) for each in scene.captions]
    if picture := scene.backdrop:
        points += [(picture.x, picture.y), (picture.x + picture.width, picture.y + picture.height)]
    if not points:
        return None
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    return (left, top), (max(left, math.ceil(max(xs)) - 1), max(top, math.ceil(max(ys)) - 1))
