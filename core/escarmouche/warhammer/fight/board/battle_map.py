"""The map under a fight, as it is stored. All its measures are in squares."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from escarmouche.common.values import PRIVATE, PUBLIC, SINCE_3, Many, Name, Value
from escarmouche.warhammer.fight.board.grid import EDGE, Coordinate

Place = Annotated[float, Meta(ge=-EDGE, le=EDGE + 1)]
Extent = Annotated[float, Meta(ge=1, le=EDGE)]
Point = tuple[float, float]
# The x and y of a row's first square, and its length.
Run = tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=1, le=2 * EDGE + 1)]]


class Backdrop(Value, frozen=True, kw_only=True):
    """A picture, with the place of its north-west corner."""

    picture: Annotated[bytes, Meta(max_length=30_000_000)]
    x: Place = 0
    y: Place = 0
    width: Extent
    height: Extent


class Wall(Value, frozen=True, omit_defaults=True):
    """A `window` stops people, but neither sight nor missiles.

    A `secret` door is a plain wall for the players, until it is found.
    """

    x1: Place
    y1: Place
    x2: Place
    y2: Place
    door: Literal["closed", "open"] | None = None
    window: Annotated[bool, SINCE_3, PUBLIC] = False
    secret: Annotated[bool, SINCE_3, PRIVATE] = False

    def __post_init__(self) -> None:
        """Written as 1 and read back as 1.0, a corner would make its map slow to load."""
        for name in ("x1", "y1", "x2", "y2"):
            force_setattr(self, name, float(getattr(self, name)))

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.x1, self.y1), (self.x2, self.y2)


class Caption(Value, frozen=True, omit_defaults=True):
    """A label on the map. The players never see a `secret` one."""

    x: Place
    y: Place
    text: Name
    secret: bool = False


class MapChange(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One edit of the walls or the fog. A door that opens is removed, and built again.

    With `new_picture`, the picture changed at the same time, which the log does not hold.
    """

    removed: Many[Wall] = ()
    built: Many[Wall] = ()
    covered: Many[Run] = ()
    revealed: Many[Run] = ()
    new_picture: Annotated[bool, SINCE_3, PUBLIC] = False

    def walls_after(self, walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
        gone = set(self.removed)
        return tuple(dict.fromkeys((*(each for each in walls if each not in gone), *self.built)))


def swung(door: Wall) -> MapChange:
    """A secret one is only found, and stays closed."""
    opens = door.door == "closed" and not door.secret
    after = Wall(*door.ends[0], *door.ends[1], "open" if opens else "closed")
    return MapChange(removed=(door,), built=(after,))
