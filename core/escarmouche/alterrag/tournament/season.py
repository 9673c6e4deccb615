"""A season as it is stored: its events, and what is known of its players' names."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from escarmouche.common.values import PUBLIC, Document, Line, Many, Name, Value


class Leg(Value, frozen=True, kw_only=True):
    """An event, by its `id` in the library or, once a file has travelled, by its key or name."""

    SINCE = 3
    name: Annotated[Name, PUBLIC]
    key: Annotated[Line, PUBLIC] = ""
    id: Annotated[Line, PUBLIC] = ""


class Spelling(Value, frozen=True, kw_only=True):
    """Two names that are one player's or, if they are not the `same`, two players'."""

    SINCE = 3
    one: Annotated[Name, PUBLIC]
    other: Annotated[Name, PUBLIC]
    same: Annotated[bool, PUBLIC] = True


class Season(Document, frozen=True, kw_only=True, tag="alterrag-season"):
    """It holds no result, so that it follows its events. `best` is how many count for a player."""

    SINCE = 3
    name: Annotated[Name, PUBLIC]
    events: Annotated[Many[Leg], PUBLIC] = ()
    best: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, PUBLIC] = None
    spellings: Annotated[Many[Spelling], PUBLIC] = ()


def with_spellings(season: Season, names: Sequence[str], *, same: bool) -> Season:
    pairs = [{names[0], each} for each in names[1:]]
    kept = (each for each in season.spellings if {each.one, each.other} not in pairs)
    new = (Spelling(one=names[0], other=each, same=same) for each in names[1:])
    return replace(season, spellings=(*kept, *new))
