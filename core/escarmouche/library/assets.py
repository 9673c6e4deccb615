"""Pictures, stored once by their hash. A stored body holds a reference in place of each."""

import hashlib
from functools import cache, lru_cache, partial

from sqlalchemy import Connection, bindparam, delete, insert, select

from escarmouche.common.values import Document
from escarmouche.documents.kinds import kind_of
from escarmouche.library.sql_schema import ASSET_USES, ASSETS

_PREFIX = b"sha256:"
_USED = select(ASSET_USES.c.hash).where(ASSET_USES.c.document == bindparam("key"))


@lru_cache(maxsize=32)
def _hash(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


def _whole(connection: Connection, key: str) -> bytes | None:
    content = connection.scalar(select(ASSETS.c.content).where(ASSETS.c.hash == key))
    return content if content and _hash(content) == key else None


def reference_to(picture: bytes, found: dict[str, bytes]) -> bytes:
    """The picture joins `found`, by its hash. One that is a reference already comes as empty."""
    if picture.startswith(_PREFIX):
        found.setdefault(picture.removeprefix(_PREFIX).decode(errors="replace"), b"")
        return picture
    found[_hash(picture)] = picture
    return _PREFIX + _hash(picture).encode()


def without_pictures(document: Document) -> tuple[Document, dict[str, bytes]]:
    """The document with references, and its pictures by hash."""
    found: dict[str, bytes] = {}

    reference = partial(reference_to, found=found)
    with_pictures = kind_of(document).code.with_pictures
    return with_pictures(document, reference) if with_pictures else document, found


def with_pictures(connection: Connection, document: Document, lost: set[str]) -> Document:
    """A picture that is lost does not keep its document from opening. Its hash joins `lost`."""

    @cache
    def picture(stored: bytes) -> bytes:
        if not stored.startswith(_PREFIX):  # as libraries before revision 0005 hold it
            return stored
        key = stored.removeprefix(_PREFIX).decode(errors="replace")
        if (content := _whole(connection, key)) is None:
            lost.add(key)
        return content or b""

    mapped = kind_of(document).code.with_pictures
    return mapped(document, picture) if mapped else document


def store_pictures(
    connection: Connection,
    document_id: str,
    pictures: dict[str, bytes],
    lost: set[str],
    *,
    are_all: bool,
) -> None:
    """If these `are_all` the document's, any other that nothing uses any more is deleted.

    One that was found `lost` is stored again.
    """
    used = set(connection.scalars(_USED, {"key": document_id}))
    for key, picture in pictures.items():
        if key not in used:
            connection.execute(insert(ASSET_USES), {"document": document_id, "hash": key})
        if picture and (key not in used or key in lost) and _whole(connection, key) is None:
            row = {"hash": key, "content": picture}
            connection.execute(insert(ASSETS).prefix_with("OR REPLACE"), row)
    if are_all and (gone := used - pictures.keys()):
        own = ASSET_USES.c.document == document_id
        connection.execute(delete(ASSET_USES).where(own, ASSET_USES.c.hash.in_(gone)))
        is_unused = ASSETS.c.hash.not_in(select(ASSET_USES.c.hash))
        connection.execute(delete(ASSETS).where(ASSETS.c.hash.in_(gone), is_unused))


def lacking_pictures(connection: Connection) -> set[str]:
    """The ids of the documents that use a picture which the library does not hold."""
    lacking = select(ASSETS.c.hash).where(ASSETS.c.content.is_(None))
    return set(
        connection.scalars(select(ASSET_USES.c.document).where(ASSET_USES.c.hash.in_(lacking)))
    )
