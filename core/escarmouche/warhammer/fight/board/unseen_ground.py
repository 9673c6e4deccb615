"""A map without what lies under its fog. Drawing the fog over it would leave it all in the file."""

import io
import math
from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.warhammer.fight.board.battle_map import Backdrop, Caption, Wall
from escarmouche.warhammer.fight.board.fog import Fog

_FOG_GREY = (200, 200, 200)
# A wall on a line of the grid touches the squares on both sides.
_ASIDE = 0.01


def is_caption_seen(caption: Caption, fog: Fog) -> bool:
    return not caption.secret and (math.floor(caption.x), math.floor(caption.y)) not in fog


def is_wall_seen(wall: Wall, fog: Fog) -> bool:
    """Whether any stretch of it touches a square that has no fog."""
    steps = max(1, math.ceil(math.dist(*wall.ends)))
    for step in range(steps):
        share = (step + 0.5) / steps
        x, y = wall.x1 + (wall.x2 - wall.x1) * share, wall.y1 + (wall.y2 - wall.y1) * share
        if any((math.floor(x + by), math.floor(y + by)) not in fog for by in (-_ASIDE, _ASIDE)):
            return True
    return False


def without_secret_doors(walls: Sequence[Wall]) -> list[Wall]:
    """Each makes one wall with those in line with it, or the joints would show where it is."""
    kept = [each for each in walls if not each.secret]
    for door in (each for each in walls if each.secret):
        line = {each for each in kept if not (each.door or each.window) and _goes_on(door, each)}
        ends = sorted(end for each in (door, *line) for end in each.ends)
        kept = [*(each for each in kept if each not in line), Wall(*ends[0], *ends[-1])]
    # In an order that does not tell which were made here.
    return sorted(kept, key=lambda each: each.ends) if any(each.secret for each in walls) else kept


def _goes_on(door: Wall, wall: Wall) -> bool:
    if set(door.ends).isdisjoint(wall.ends):
        return False
    turn = (door.x2 - door.x1) * (wall.y2 - wall.y1) - (door.y2 - door.y1) * (wall.x2 - wall.x1)
    return abs(turn) < 1e-6


def painted_over(backdrop: Backdrop, fog: Fog) -> Backdrop:
    if not (fog.rows and backdrop.picture):
        return backdrop
    from PIL import Image

    with Image.open(io.BytesIO(backdrop.picture)) as source:
        picture = source.convert("RGB")
    wide, high = picture.width / backdrop.width, picture.height / backdrop.height
    for x, y, length in fog.runs:
        left, top = (x - backdrop.x) * wide, (y - backdrop.y) * high
        right, bottom = math.ceil(left + length * wide), math.ceil(top + high)
        picture.paste(_FOG_GREY, (math.floor(left), math.floor(top), right, bottom))
    picture.save(painted := io.BytesIO(), "JPEG", quality=90)
    return replace(backdrop, picture=painted.getvalue())
