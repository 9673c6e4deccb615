"""Rows of editable tables: the shipped ones, under the user's own."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from escarmouche.common.values import Line, Many, Name, Value
from escarmouche.common.vocabulary import Term

Origin = Literal["house", "base", "user"]


class Entry(Value, frozen=True, kw_only=True):
    """`assumed` names the fields that no source gives."""

    id: Name
    name: Term
    origin: Origin = "user"
    assumed: Many[Line] = ()
    note: Term = msgspec.field(default_factory=Term)


E = TypeVar("E", bound=Entry)


def shipped_entries(rows: Mapping[str, Any], kind: type[E]) -> dict[str, E]:
    return {
        key: msgspec.convert({"id": key, "origin": "base", **row}, kind)
        for key, row in rows.items()
    }


def merged(shipped: Mapping[str, E], own: Iterable[E]) -> dict[str, E]:
    return {**shipped, **{entry.id: replace(entry, origin="user") for entry in own}}


def own_among(entries: Iterable[E], shipped: Mapping[str, E]) -> tuple[E, ...]:
    """Those that differ from the shipped ones, marked as the user's."""
    return tuple(
        replace(entry, origin="user") for entry in entries if shipped.get(entry.id) != entry
    )


def changed_since(first_edition: Mapping[str, E], current: Iterable[E]) -> tuple[E, ...]:
    """What a sheet or a fight must copy, to keep these rules whatever we ship later."""
    return tuple(entry for entry in current if first_edition.get(entry.id) != entry)
