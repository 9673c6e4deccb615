"""The words of a document that a search reads, line by line."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from escarmouche.common.values import Document
from escarmouche.common.vocabulary import Term
from escarmouche.documents.kinds import kind_of

# The fields that hold a user's words, at any depth. The others hold ids and figures.
_WORDED = frozenset(
    [
        "name",
        "label",
        "public_name",
        "text",
        "note",
        "notes",
        "gm_notes",
        "description",
        "effect",
        "player",
        "race",
        "people",
        "birthplace",
        "family",
        "religion",
        "disorders",
        "personality",
        "appearance",
        "armour_name",
        "faction",
        "place",
    ]
)
# Copies of the tables and records of play, in which every document would have every word.
_UNREAD = frozenset(
    [
        "skill_rules",
        "criticals",
        "turns",
        "account",
        "rulings",
        "effects",
        "walls",
        "fog",
        "obstacles",
        "taken",
        "rounds",
        "versions",
        "entries",
        "rules",
        "shared_profiles",
        "factions",
    ]
)


class Passage(NamedTuple):
    """`field` is the document's own."""

    field: str
    text: str


@cache
def _fields_read(kind: type[Struct]) -> list[tuple[str, bool]]:
    return [(each, each in _WORDED) for each in kind.__struct_fields__ if each not in _UNREAD]


def _texts(value: object, is_worded: bool) -> Iterator[str]:
    if isinstance(value, str):
        yield from value.splitlines() if is_worded else ()
    elif isinstance(value, Term):
        yield from (value.en, value.fr) if is_worded else ()
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each, is_worded)
    elif isinstance(value, Struct):
        for name, is_own_worded in _fields_read(type(value)):
            if own := getattr(value, name):
                yield from _texts(own, is_own_worded)


def passages_of(document: Document) -> list[Passage]:
    """Its name comes first."""
    code = kind_of(document).code
    spelt_out = code.passages(document) if code.passages else {}
    found = (
        Passage(name, words)
        for name, is_worded in sorted(_fields_read(type(document)), key=lambda f: f[0] != "name")
        for text in spelt_out.get(name, _texts(getattr(document, name), is_worded))
        if (words := " ".join(text.split()))
    )
    return list(dict.fromkeys(found))
