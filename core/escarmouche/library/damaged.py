"""A document that cannot be read, kept as its rows, so that it can still go to the bin and back."""

from typing import Any

from sqlalchemy import Connection, LargeBinary, Row, String, bindparam, cast, insert, select

from escarmouche.common.values import Document
from escarmouche.library.assets import store_pictures
from escarmouche.library.sql_schema import ASSET_USES, ASSETS, DOCUMENTS, PARTS

# Bodies are read and written as bytes, since a damaged one may not be text any more.
_AS_TEXT = {"body": cast(bindparam("bytes", type_=LargeBinary), String)}


class Damaged(Document, frozen=True, kw_only=True):
    """It stands for the document in changes. It is no kind of document, and has no file."""

    columns: dict[str, Any]
    parts: tuple[tuple[int, bytes], ...]
    pictures: dict[str, bytes]

    @property
    def campaign_key(self) -> str:
        return str(self.columns["campaign"])


def read_damaged(connection: Connection, row: Row[Any]) -> Damaged:
    parts = select(PARTS.c.position, cast(PARTS.c.body, LargeBinary))
    used = select(ASSET_USES.c.hash).where(ASSET_USES.c.document == row.id)
    pictures = select(ASSETS).where(ASSETS.c.hash.in_(used), ASSETS.c.content.is_not(None))
    return Damaged(
        name=row.name,
        columns={key: each for key, each in row._asdict().items() if key != "binned"},
        parts=tuple(
            (place, body)
            for place, body in connection.execute(parts.where(PARTS.c.document == row.id))
        ),
        pictures={each.hash: each.content for each in connection.execute(pictures)},
    )


def write_damaged(connection: Connection, damaged: Damaged, *, binned: bool) -> None:
    columns = dict(damaged.columns, binned=binned)
    columns["bytes"], key = columns.pop("body"), damaged.columns["id"]
    connection.execute(insert(DOCUMENTS).prefix_with("OR REPLACE").values(_AS_TEXT), columns)
    for place, body in damaged.parts:
        row = {"document": key, "position": place, "bytes": body}
        connection.execute(insert(PARTS).prefix_with("OR REPLACE").values(_AS_TEXT), row)
    store_pictures(connection, key, damaged.pictures, set(), are_all=False)
