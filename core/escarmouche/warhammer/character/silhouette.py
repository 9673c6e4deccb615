"""The body figure that the window and the printed sheet both draw.

It faces the reader in a box of WIDTH × HEIGHT, with y growing downward, so that its right arm is
on the left. Each outline is a start point, then the three points of each Bézier curve.
"""

from escarmouche.warhammer.locations import Location

Point = tuple[float, float]
WIDTH, HEIGHT = 100, 170


def _mirrored(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((WIDTH - x, y) for x, y in points)


def _whole(half: tuple[Point, ...]) -> tuple[Point, ...]:
    return half + _mirrored(half[-2::-1])


def _points(path: str) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in path.split()))


_HEAD = _points("50,1  43,1 39.5,6 39.5,13  39.5,20 44,26 50,26")
_BODY = _points(
    "50,29  46,29 44,28 43,27.5  40,30 36,31 33,32  35,40 34,47 35,53"
    "  36,60 38,64 37.5,70  37,76 34.5,81 34,86  40,87 46,90 50,95"
)
_ARM = _points(
    "31,32.5  24,34 21,39 20,46  19,52 17,57 15.5,63  13,69 12,78 10.5,85"
    "  8,89 7,96 11,98  15,99 17,92 16.5,87  19,80 23,73 24.5,66"
    "  27,60 30,55 32.3,50  32.3,44 32.5,38 31,32.5"
)
_LEG = _points(
    "33.7,88.3  31.5,99 33,112 34.5,124  32.5,134 34.5,146 36,158"
    "  34,162 29,164 29.5,168  34,169.5 40,169 44,168.5  44.5,165 43.5,161 43.3,158"
    "  44.5,147 47,135 45.5,124  47.5,115 49,106 48.8,97  45,92 39,89.3 33.7,88.3"
)

OUTLINES: dict[Location, tuple[Point, ...]] = {
    "head": _whole(_HEAD),
    "right-arm": _ARM,
    "left-arm": _mirrored(_ARM),
    "body": _whole(_BODY),
    "right-leg": _LEG,
    "left-leg": _mirrored(_LEG),
}

# The side of each location's label (-1 left, 1 right), its height, and the point that it leads to.
LABELS: dict[Location, tuple[int, float, Point]] = {
    "head": (-1, 18, (46, 14)),
    "body": (1, 18, (56, 44)),
    "right-arm": (-1, 78, (19, 68)),
    "left-arm": (1, 78, (81, 68)),
    "right-leg": (-1, 140, (39, 134)),
    "left-leg": (1, 140, (61, 134)),
}


def curves(outline: tuple[Point, ...]) -> list[tuple[Point, Point, Point]]:
    return list(zip(outline[1::3], outline[2::3], outline[3::3], strict=True))
