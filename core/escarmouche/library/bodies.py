"""A document as rows: its body, the items of its long field, and its pictures.

A write costs what it changes, however long the fight or the tournament has become.
"""

import random
from collections.abc import Callable
from operator import is_
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple, replace
from sqlalchemy import Connection, LargeBinary, Row, bindparam, cast, delete, insert, select

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import FORMAT_VERSION, MOST_ITEMS, Document
from escarmouche.documents.codec import damaged, decode, decode_parts
from escarmouche.documents.deltas import differing_places
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.assets import store_pictures, with_pictures, without_pictures
from escarmouche.library.sql_schema import PARTS

RECENT_DOCUMENTS = 16
_OWN = PARTS.c.document == bindparam("key")
_READ_PARTS = select(cast(PARTS.c.body, LargeBinary)).where(_OWN).order_by(PARTS.c.position)
_WRITE_PART = insert(PARTS).prefix_with("OR REPLACE")
_CUT_PARTS = delete(PARTS).where(_OWN, PARTS.c.position >= bindparam("count"))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _may_free_a_picture(old: Document | None, new: Document, places: list[int]) -> bool:
    """Unless all that changed is that items were added to its long field."""
    field = kind_of(new).code.long_field
    held, count = len(getattr(old, field)), len(getattr(new, field))
    is_cut = count < held or any(place < held for place in places)
    return is_cut or old is None or replace(old, **{field: ()}) != replace(new, **{field: ()})


class Decoded(NamedTuple):
    """A document without its pictures, and the mark of the row that it comes from."""

    mark: object
    document: Document


class Bodies:
    def __init__(self) -> None:
        # What the latest rows decode to, so that an edit does not decode its document again.
        self._recent: dict[str, tuple[object, Document]] = {}
        self._lost_pictures: set[str] = set()

    def read(
        self,
        connection: Connection,
        row: Row[Any],
        ahead: Decoded | None = None,
        *,
        keeps: bool = True,
    ) -> Document:
        """`ahead` spares the decoding, unless the row has changed since."""
        mark = row.revision, row.body
        if (recent := self._recent.get(row.id)) and recent[0] == mark:
            return recent[1]
        decoded = ahead if ahead and ahead.mark == mark else self.decoder(connection, row)()
        document = with_pictures(connection, decoded.document, self._lost_pictures)
        if keeps:
            self._remember(row.id, mark, document)
        return document

    def decoder(self, connection: Connection, row: Row[Any]) -> Callable[[], Decoded]:
        """The long part of a reading, which needs no connection."""
        mark = row.revision, row.body
        if (recent := self._recent.get(row.id)) and recent[0] == mark:
            return lambda: Decoded(*recent)
        if not row.part_count:
            return lambda: Decoded(mark, decode(row.body))
        parts = connection.scalars(_READ_PARTS, {"key": row.id}).all()
        if len(parts) != row.part_count:
            raise damaged()
        items = b"[%b]" % b",".join(parts)
        return lambda: Decoded(mark, decode_parts(KINDS[row.kind], row.body, items))

    def write(
        self,
        connection: Connection,
        document_id: str,
        document: Document,
        in_parts: Document | None,
    ) -> dict[str, object]:
        """Gives the columns of its row. `in_parts` is the document that the stored parts are of."""
        kind, key = kind_of(document), {"key": document_id}
        field = kind.code.long_field
        items, old = (getattr(each, field, ()) for each in (document, in_parts))
        if len(items) > MOST_ITEMS:
            raise InputError(
                Message("A document holds at most {count} of these.", count=MOST_ITEMS), field
            )
        for fault in document.broken_links():
            raise fault
        places = [*differing_places(old, items), *range(len(old), len(items))]
        changed = {field: tuple(items[at] for at in places)} if field else {}
        written, pictures = without_pictures(replace(document, version=FORMAT_VERSION, **changed))
        self._check(written, document, self._nearest(document_id, document))
        written = kind.packed(written)
        if field:
            rows = [
                {"document": document_id, "position": at, "body": _json(item)}
                for at, item in zip(places, getattr(written, field), strict=True)
            ]
            if rows:
                connection.execute(_WRITE_PART, rows)
            if not old or len(items) < len(old):
                connection.execute(_CUT_PARTS, {**key, "count": len(items)})
        body = _json(replace(written, **{field: ()}) if field else written)
        if kind.code.with_pictures:
            are_all = len(places) == len(items)
            if not are_all and _may_free_a_picture(in_parts, document, places):
                pictures, are_all = without_pictures(document)[1], True
            store_pictures(connection, document_id, pictures, self._lost_pictures, are_all=are_all)
        revision = random.SystemRandom().getrandbits(62)
        self._remember(document_id, (revision, body.encode()), document)
        return {"body": body, "revision": revision, "part_count": len(items)}

    def _nearest(self, document_id: str, document: Document) -> Document | None:
        """Its own last state or, for a copy, what it may be a copy of."""
        if own := self._recent.get(document_id):
            return own[1]
        alike = (each for _, each in self._recent.values() if type(each) is type(document))
        values = astuple(document)
        return max(alike, key=lambda each: sum(map(is_, astuple(each), values)), default=None)

    @staticmethod
    def _check(written: Document, document: Document, checked: Document | None) -> None:
        """Nothing is stored that could not be opened again, as all that `checked` holds can."""
        kind = kind_of(document)
        if type(checked) is type(document):
            field = kind.code.long_field
            if field and getattr(checked, field) is getattr(document, field):
                written = replace(written, **{field: ()})
            if kind.code.sharing:
                written = kind.code.sharing.outlined(written, checked)
        decode(_json(kind.packed(written)), is_whole=False)

    @staticmethod
    def delete(connection: Connection, document_id: str) -> None:
        connection.execute(_CUT_PARTS, {"key": document_id, "count": 0})
        store_pictures(connection, document_id, {}, set(), are_all=True)

    def _remember(self, document_id: str, mark: object, document: Document) -> None:
        self._recent.pop(document_id, None)
        self._recent[document_id] = mark, document
        if len(self._recent) > RECENT_DOCUMENTS:
            del self._recent[next(iter(self._recent))]
