"""What a library holds, looked up by id or by kind, and the changes that would revise it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from escarmouche.common.errors import InputError
from escarmouche.common.values import Document
from escarmouche.content.packs import Pack, in_force
from escarmouche.documents.kinds import kind_of
from escarmouche.library.changes import Change, Entry, Stored
from escarmouche.library.history import History, Step
from escarmouche.library.storage import Library

D = TypeVar("D", bound=Document)
P = TypeVar("P", bound=Pack)


class Contents:
    """Operations read the library through this, and never write to it."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.take_listing(library.entries())

    def take_listing(self, entries: list[Entry]) -> None:
        """Indexed once, as every edit looks things up in it."""
        self.entries = entries
        self._by_id = {each.id: each for each in entries}
        self.has_binned = any(map(attrgetter("binned"), entries))
        self._by_kind: dict[type[Document], list[Entry]] = {}

    def entry(self, document_id: str) -> Entry | None:
        return self._by_id.get(document_id)

    def entries_of(self, kind: type[Document]) -> list[Entry]:
        tag = kind.__struct_config__.tag
        if kind not in self._by_kind:
            self._by_kind[kind] = [
                each for each in self.entries if each.kind == tag and not each.binned
            ]
        return self._by_kind[kind]

    def find(self, document_id: str) -> Stored | None:
        try:
            return self.library.load(document_id)
        except InputError:
            return None

    def document(self, kind: type[D], document_id: str) -> D | None:
        stored = self.find(document_id)
        return stored.document if stored and isinstance(stored.document, kind) else None

    def documents_of(self, kind: type[D], campaign: str | None = None) -> dict[str, D]:
        """By id, and only those of one campaign if its key is given."""
        ids = (each.id for each in self.entries_of(kind) if campaign in (None, each.campaign))
        return {key: found for key in ids if (found := self.document(kind, key))}

    def packs(self, kind: type[P]) -> list[P]:
        """Those that are switched on, with the one that wins last."""
        return in_force(self.documents_of(kind))

    def revised(self, ids: Iterable[str], revise: Callable[[Any], Document]) -> list[Change]:
        stored = {key: self.library.load(key) for key in ids}
        return [
            Change(key, old, replace(old, document=revise(old.document)))
            for key, old in stored.items()
        ]

    def replaced(self, documents: Mapping[str, Document]) -> list[Change]:
        stored = {key: self.library.load(key) for key in documents}
        return [
            Change(key, old, replace(old, document=documents[key])) for key, old in stored.items()
        ]

    def completed(self, changes: Sequence[Change]) -> list[Change]:
        """Without the idle ones. A renaming also reaches the documents that print that name."""
        made = [
            each.keeping_references()
            for each in changes
            if each.before != each.after or each.arrival
        ]
        following: dict[str, Change] = {}
        touched = {change.id for change in made}
        for change in made:
            if not (change.before and change.after) or change.restores:
                continue
            before, after = change.before.document, change.after.document
            if before.name != after.name and (named_by := kind_of(after).code.named_by):
                for key, old in self.documents_of(named_by[0]).items():
                    if key not in touched and (new := named_by[1](old, before, after)) != old:
                        following.setdefault(key, Change(key, Stored(old), Stored(new)))
        return [*made, *following.values()]

    def commit(self, step: Step) -> None:
        """For a command. The window can undo it too, once it is opened."""
        History(self.library).apply(replace(step, changes=self.completed(step.changes)))
