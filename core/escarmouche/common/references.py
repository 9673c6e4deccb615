"""How one document finds another: by its key, which renaming does not change."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from escarmouche.common.values import Document, KeyedDocument

D = TypeVar("D", bound=Document)


def keeping_key(before: Document, after: D) -> D:
    """An edited document, to which the references made before the edit still lead."""
    if not isinstance(before, KeyedDocument) or not isinstance(after, KeyedDocument) or after.key:
        return after
    key = before.key or (before.first_key() if after.name != before.name else "")
    return replace(after, key=key) if key else after


def referred_to(key: str, name: str, documents: Mapping[str, KeyedDocument]) -> list[str]:
    """The ids of those with that key, or else of those with that name.

    A reference with no key was made to a document that had none, and whose key is that name.
    """
    by_key = [at for at, each in documents.items() if each.key and each.key == (key or name)]
    return by_key or [at for at, each in documents.items() if each.name == name]
