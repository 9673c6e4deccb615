"""Turning a table's records into profiles and entries."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.errors import InputError
from escarmouche.common.text import fold
from escarmouche.content.entries import Entry
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import Values
from escarmouche.exchange.spreadsheets.headers import row_place
from escarmouche.exchange.spreadsheets.rows import Records
from escarmouche.exchange.spreadsheets.warhammer_columns import ImportedTable, assembled

T = TypeVar("T")


def taken(records: Records, make: Callable[[Values], T]) -> Iterator[T]:
    """Convert each record. One that is refused is added to the faults instead."""
    for row, values in records.rows:
        try:
            yield make(values)
        except InputError as error:
            records.faults.append(error.within(row_place(row)))


def profile_from(values: Values) -> Profile:
    assumed = [key for key in ("size", "rank", "status") if key not in values]
    if "assumed" in values:  # in our own export, an empty rank is deliberate
        assumed = [*values["assumed"], *(key for key in assumed if key != "rank")]
    return convert({**values, "assumed": list(dict.fromkeys(assumed))}, Profile)


def entry_maker(
    table: ImportedTable, entries: Mapping[str, Entry]
) -> Callable[[Values], tuple[Entry | None, Entry]]:
    """A row revises the entry with its id or else its name, but only the first such row does."""
    named = {fold(name): each for each in entries.values() for name in (each.name.fr, each.name.en)}
    free = set(entries)

    def make(values: Values) -> tuple[Entry | None, Entry]:
        old = entries.get(values["id"]) or named.get(fold(values["name"]))
        old = old if old and old.id in free else None
        key = old.id if old else values["id"]
        while old is None and key in entries:
            key += "+"
        free.discard(key)
        return old, assembled({**values, "id": key}, table, old)

    return make
