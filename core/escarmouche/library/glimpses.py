"""A few fields of stored documents, read without loading them or their game's code."""

import datetime
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Select, func, literal_column, not_, select

from escarmouche.common.language import date_text, tr
from escarmouche.common.text import one_line, shortened
from escarmouche.common.vocabulary import Term
from escarmouche.documents.kinds import KINDS
from escarmouche.library.changes import Change, Entry
from escarmouche.library.sql_schema import DOCUMENTS, UNTOUCHED
from escarmouche.library.storage import Library

_ROW = DOCUMENTS.c
_WHOLE = (not_(_ROW.binned), func.json_valid(_ROW.body))
_FEW, _MANY, _MANY_BYTES, _BYTES_A_PART = 3, 150, 1_000_000, 1_000
_TOLD_APART_BY = {
    "warhammer-character": ("$.careers[#-1].name", "$.player"),
    "alterrag-army": ("$.faction", "$.budget"),
    "alterrag-event": ("$.date", "$.budget"),
}


def _is_of(*kinds: str) -> ColumnElement[bool]:
    """By the listing's index, so that no other document is read."""
    listed = DOCUMENTS.alias("listed")
    own: Select[Any] = select(literal_column("listed.rowid")).where(listed.c.kind.in_(kinds))
    return literal_column("documents.rowid").in_(own)


def _word(value: object) -> str:
    if isinstance(value, dict):
        return str(Term(str(value.get("en", "")), str(value.get("fr", ""))))
    if isinstance(value, int):
        return tr("{cost} AP", cost=value)
    with suppress(ValueError):
        if "-" in str(value):
            return date_text(datetime.date.fromisoformat(str(value)))
    return shortened(one_line(str(value or "")), 40)


def subtitles(library: Library, entries: Sequence[Entry]) -> dict[str, str]:
    """By id: a character's career and player, a list's faction and points, an event's date."""
    found = dict.fromkeys((each.id for each in entries), "")
    with library.transaction() as connection:
        for kind, paths in _TOLD_APART_BY.items():
            if ids := [each.id for each in entries if each.kind == kind]:
                query = select(_ROW.id, func.json_extract(_ROW.body, *paths))
                for key, text in connection.execute(query.where(_ROW.id.in_(ids), *_WHOLE)):
                    found[key] = " · ".join(filter(None, map(_word, msgspec.json.decode(text))))
    return found


def _first(library: Library, query: Select[Any]) -> str:
    with library.transaction() as connection:
        return str(connection.scalar(query.limit(1)) or "")


def fight_in_progress(library: Library) -> str:
    """The id of the unfinished fight or battle that was played last, if any."""
    is_a_fight = _is_of(*(each for each in KINDS if each.endswith(("-fight", "-battle"))))
    is_open = func.coalesce(func.json_extract(_ROW.body, "$.ended"), 0) == 0
    query = select(_ROW.id).where(is_a_fight, *_WHOLE, is_open, _ROW.modified != UNTOUCHED)
    return _first(library, query.order_by(_ROW.modified.desc()))


def next_event(library: Library, today: datetime.date) -> str:
    """The id of the first that is today or later, if any."""
    day = func.json_extract(_ROW.body, "$.date")
    query = select(_ROW.id).where(_is_of("alterrag-event"), *_WHOLE, day >= today.isoformat())
    return _first(library, query.order_by(_ROW.modified == UNTOUCHED, day))


def may_change_subtitle(change: Change) -> bool:
    if not (change.before and change.after) or change.before.binned != change.after.binned:
        return True
    old, new = change.before.document, change.after.document
    names = ("careers", "player", "faction", "budget", "date")
    return any(getattr(old, name, None) != getattr(new, name, None) for name in names)


def untouched_ids(library: Library) -> set[str]:
    """The ids of the examples that the user has never changed."""
    with library.transaction() as connection:
        return set(connection.scalars(select(_ROW.id).where(_ROW.modified == UNTOUCHED)))


def texts_at(library: Library, kind: str, field: str) -> Mapping[str, str]:
    """By id, a field of each such document outside the bin."""

    def read() -> dict[str, str]:
        # As one row, since each would wait for Python's lock while another thread works.
        text = func.coalesce(func.json_extract(_ROW.body, f"$.{field}"), "").concat("")
        query = select(func.json_group_object(_ROW.id, text)).where(_is_of(kind), *_WHOLE)
        return msgspec.json.decode(connection.scalar(query) or "{}", type=dict[str, str])

    with library.transaction() as connection:
        return library.memo.answer(connection, kind, field, read)


def holding(library: Library, kind: str, text: str) -> set[str]:
    """The ids of those whose body may hold this text. JSON may escape all but its plainest word."""
    word = max(re.findall("[A-Za-z0-9-]+", text), key=len, default="")
    query = select(_ROW.id).where(_is_of(kind), func.instr(_ROW.body, word) > 0)
    with library.transaction() as connection:
        return set(connection.scalars(query))


def are_long_to_read(library: Library, ids: Sequence[str]) -> bool:
    """Whether loading them all would take more than a frame or two."""
    if not _FEW < len(ids) <= _MANY:
        return len(ids) > _MANY
    size = func.sum(func.length(_ROW.body) + _ROW.part_count * _BYTES_A_PART)
    with library.transaction() as connection:
        return (connection.scalar(select(size).where(_ROW.id.in_(ids))) or 0) > _MANY_BYTES
