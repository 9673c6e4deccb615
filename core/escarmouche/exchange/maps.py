"""Map files: Universal VTT, with its picture, grid and walls, and plain pictures."""

import binascii
import re
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.pictures import PICTURE_SUFFIXES
from escarmouche.common.text import one_line
from escarmouche.common.values import MOST_ITEMS, Value
from escarmouche.documents.codec import parsed_json
from escarmouche.documents.schema import convert, tidied
from escarmouche.exchange.decoding import decoded
from escarmouche.exchange.files import blaming, read_bytes
from escarmouche.exchange.limits import LARGEST_MAP_MB, VTT_SUFFIXES
from escarmouche.warhammer.fight.board.backdrops import backdrop_from, map_picture
from escarmouche.warhammer.fight.board.battle_map import Backdrop, Extent, Wall
from escarmouche.warhammer.fight.board.grid import EDGE
from escarmouche.warhammer.fight.encounter import Encounter

MAP_SUFFIXES = (*PICTURE_SUFFIXES, *VTT_SUFFIXES)
_IMAGE = re.compile(rb'"image"\s*:\s*"(?:data:[^,"]{0,80},)?([^"]*+)"')


class _Point(Value, frozen=True):
    x: float = 0
    y: float = 0


class _Size(Value, frozen=True):
    x: Extent
    y: Extent


class _Resolution(Value, frozen=True):
    map_size: _Size
    map_origin: _Point = _Point()


class _Portal(Value, frozen=True):
    """Map makers export a window as one that is not `closed`."""

    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(Value, frozen=True):
    """All its places are in squares. Its lights are of no use here."""

    resolution: _Resolution
    line_of_sight: tuple[tuple[_Point, ...], ...] = ()
    objects_line_of_sight: tuple[tuple[_Point, ...], ...] = ()
    portals: tuple[_Portal, ...] = ()
    image: str = ""


def read_universal_vtt(text: str, name: str, picture: bytes = b"") -> Encounter:
    """`picture` is its image, if that was taken out of the text."""
    file = convert(tidied(parsed_json(text), _File, []), _File)
    has_picture = bool(picture or file.image)
    origin, size = file.resolution.map_origin, file.resolution.map_size

    def is_in_the_picture(*ends: _Point) -> bool:
        """A cropped export keeps the walls of the whole map."""
        xs, ys = [each.x - origin.x for each in ends], [each.y - origin.y for each in ends]
        is_across = max(xs) >= -1 and min(xs) <= size.x + 1
        return not has_picture or (is_across and max(ys) >= -1 and min(ys) <= size.y + 1)

    def wall(*ends: _Point) -> Wall:
        places = [round(at, 3) for each in ends for at in (each.x - origin.x, each.y - origin.y)]
        if not all(abs(each) <= EDGE for each in places):
            raise InputError(Message("That is off the board."), "line_of_sight")
        return Wall(places[0], places[1], places[2], places[3])

    lines = (*file.line_of_sight, *file.objects_line_of_sight)
    if sum(map(len, lines)) - len(lines) + len(file.portals) > MOST_ITEMS:
        raise InputError(Message("A map has at most {count} walls.", count=MOST_ITEMS))
    walls = [wall(*ends) for line in lines for ends in pairwise(line) if is_in_the_picture(*ends)]
    walls += [
        replace(wall(*each.bounds), door="closed" if each.closed else None, window=not each.closed)
        for each in file.portals
        if is_in_the_picture(*each.bounds)
    ]
    backdrop = None
    if has_picture:
        content = picture or _decoded_picture(file.image.encode().rpartition(b",")[2])
        backdrop = Backdrop(picture=_fitted(content), width=size.x, height=size.y)
    kept = dict.fromkeys(each for each in walls if each.ends[0] != each.ends[1])
    return Encounter(name=name, fighters=(), backdrop=backdrop, walls=tuple(kept))


def _decoded_picture(image: bytes | memoryview) -> bytes:
    try:
        return binascii.a2b_base64(image)
    except binascii.Error:
        return b"?"


def _fitted(content: bytes) -> bytes:
    try:
        return map_picture(content).jpeg
    except InputError as error:
        raise error.within("image") from None


def _apart(content: bytes) -> tuple[str, bytes]:
    """The text without its image, and the image, which is too large to copy at each step."""
    found = _IMAGE.search(content)
    start, end = found.span(1) if found else (0, 0)
    if not found or any(content.find(each, start, end) >= 0 for each in (rb"\n", rb"\u")):
        return decoded(content)[0], b""
    text = decoded(content[: found.start()] + b'"image": ""' + content[found.end() :])[0]
    return text, _decoded_picture(memoryview(content)[start:end])


def read_map(path: Path) -> Encounter:
    """An encounter with nobody in it."""
    with blaming(path):
        name = one_line(path.stem.encode(errors="replace").decode()) or "?"
        if path.suffix.lower() in VTT_SUFFIXES:
            text, picture = _apart(read_bytes(path, LARGEST_MAP_MB))
            return read_universal_vtt(text, name, picture)
        backdrop = backdrop_from(read_bytes(path, LARGEST_MAP_MB), name)
        return Encounter(name=name, fighters=(), backdrop=backdrop)
