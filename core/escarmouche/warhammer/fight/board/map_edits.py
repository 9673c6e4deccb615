"""What a gesture of the game master does to the walls and the fog."""

import math

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.warhammer.fight.board.battle_map import (
    Backdrop,
    MapChange,
    Point,
    Run,
    Wall,
    swung,
)
from escarmouche.warhammer.fight.board.fog import NO_FOG, Fog, block, runs_of
from escarmouche.warhammer.fight.board.grid import Square
from escarmouche.warhammer.fight.board.routes import floor_for
from escarmouche.warhammer.fight.board.walls import wall_near, with_doors_shut
from escarmouche.warhammer.fight.encounter import Encounter, Scene
from escarmouche.warhammer.fight.state import State


def built(state: State, start: Point, end: Point, kind: str) -> MapChange:
    """A "door", a "secret" door or a "window" that is drawn along a wall takes its place there."""
    new = Wall(
        *start,
        *end,
        "closed" if kind in ("door", "secret") else None,
        kind == "window",
        kind == "secret",
    )
    cuts = {
        each: rest
        for each in state.walls
        if kind != "wall" and (rest := _around(each, new)) is not None
    }
    return MapChange(
        removed=tuple(cuts), built=(*(each for rest in cuts.values() for each in rest), new)
    )


def _around(wall: Wall, gap: Wall) -> list[Wall] | None:
    """What is left of a wall beside a gap. None if the gap is not along it."""
    dx, dy = gap.x2 - gap.x1, gap.y2 - gap.y1
    if any(abs(dx * (y - gap.y1) - dy * (x - gap.x1)) > 1e-6 for x, y in wall.ends):
        return None
    (first, last), (start, end) = sorted(wall.ends), sorted(gap.ends)
    if last <= start or end <= first:
        return None
    rest = ((first, start), (end, last))
    return [
        Wall(*one, *other, wall.door, wall.window, wall.secret)
        for one, other in rest
        if one < other
    ]


def door_swung(state: State, point: Point, reach: float) -> MapChange | None:
    door = wall_near((each for each in state.walls if each.door), point, reach)
    return swung(door) if door else None


def door_hidden(state: State, point: Point, reach: float) -> MapChange | None:
    """A door becomes a secret one, and a secret one an ordinary one."""
    if (door := wall_near((each for each in state.walls if each.door), point, reach)) is None:
        return None
    hidden = Wall(*door.ends[0], *door.ends[1], "closed", secret=not door.secret)
    return MapChange(removed=(door,), built=(hidden,))


def room_at(state: State, square: Square) -> tuple[Run, ...]:
    """The room ends at its doors, open or not."""
    barriers = with_doors_shut(state.walls)
    is_enclosed = (barriers or state.obstacles) and square not in state.obstacles
    room = floor_for(state.obstacles, barriers, 1).room_of(square) if is_enclosed else None
    if room is None:
        raise InputError(Message("No walls enclose this square. Drag over the area instead."))
    around = {(x + dx, y + dy) for x, y in room for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return runs_of(room | (around & state.obstacles))


def newly_fogged(fog: Fog, before: Backdrop | None, after: Backdrop | None) -> tuple[Run, ...]:
    """Where there is any fog, a picture that grows or moves must not show the players more."""

    def under(picture: Backdrop | None) -> tuple[Run, ...]:
        if picture is None:
            return ()
        right, bottom = math.ceil(picture.x + picture.width), math.ceil(picture.y + picture.height)
        return block((math.floor(picture.x), math.floor(picture.y)), (right - 1, bottom - 1))

    added = MapChange(covered=under(after), revealed=under(before))
    return NO_FOG.after(added).runs if fog.rows else ()


def map_of(scene: Scene, state: State) -> Encounter:
    """The map as it now stands, which in a fight is not as it began."""
    return Encounter(
        name=scene.name,
        scale=scene.scale,
        backdrop=scene.backdrop,
        captions=scene.captions,
        fighters=scene.fighters,
        obstacles=tuple(state.obstacles),
        walls=state.walls,
        fog=state.fog.runs,
    )
