"""The window's one way to the library: commit, record for undo, then tell the views."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import Document
from escarmouche.content.packs import Pack, in_force
from escarmouche.documents.kinds import kind_of
from escarmouche.library.history import History, Step
from escarmouche.library.storage import Change, ConflictError, Entry, Library, Stored
from escarmouche_gui.editing.unsaved import Draft, TextPlace, UnsavedTexts

D = TypeVar("D", bound=Document)
P = TypeVar("P", bound=Pack)


class Store(QObject):
    """Its methods raise an InputError when nothing could be stored."""

    changed = Signal(object)  # the changes, as a sequence
    entries_changed = Signal()
    reloaded = Signal()  # another program may have written
    open_requested = Signal(str)
    import_requested = Signal(str, bool)  # the faction to update, and whether to paste
    odds_requested = Signal(str)  # the game
    backup_failed = Signal(object)  # an InputError
    refused = Signal()
    announced = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.history = History(library)
        self._take_listing(library.entries())
        self.unsaved = UnsavedTexts(self)
        self._is_publishing = False

    def _take_listing(self, entries: list[Entry]) -> None:
        """Indexed once, as every edit looks things up in it."""
        self.entries = entries
        self._ids = list(map(attrgetter("id"), entries))
        self.has_binned = any(map(attrgetter("binned"), entries))
        self._by_kind: dict[type[Document], list[Entry]] = {}

    def entry(self, document_id: str) -> Entry | None:
        try:
            return self.entries[self._ids.index(document_id)]
        except ValueError:
            return None

    def entries_of(self, kind: type[Document]) -> list[Entry]:
        tag = kind.__struct_config__.tag
        if kind not in self._by_kind:
            self._by_kind[kind] = [
                each for each in self.entries if each.kind == tag and not each.binned
            ]
        return self._by_kind[kind]

    def documents_of(self, kind: type[D], campaign: str | None = None) -> dict[str, D]:
        """By id, and only those of one campaign if its key is given."""
        entries = (each for each in self.entries_of(kind) if campaign in (None, each.campaign))
        found = {entry.id: self.find(entry.id) for entry in entries}
        return {
            key: stored.document
            for key, stored in found.items()
            if stored and isinstance(stored.document, kind)
        }

    def packs(self, kind: type[P]) -> list[P]:
        """Those that are switched on, with the one that wins last."""
        return in_force(self.documents_of(kind))

    def revised(self, ids: Iterable[str], revise: Callable[[Any], Document]) -> list[Change]:
        stored = {key: self.library.load(key) for key in ids}
        return [
            Change(key, old, replace(old, document=revise(old.document)))
            for key, old in stored.items()
        ]

    def apply(
        self,
        label: Message,
        changes: Sequence[Change],
        burst: object = None,
        owner: str | None = None,
    ) -> None:
        changes = [each.keeping_references() for each in changes if each.before != each.after]
        if not changes:
            return
        changes += self._following_renamings(changes)
        if self._is_publishing:  # it would come from a view that is only half refreshed
            raise ConflictError(Message("It has been changed or removed since."))
        with self._writing():
            self.history.apply(Step(label, tuple(changes), burst, owner))
        self._publish(changes)
        self.announced.emit(str(Message("Stored: {action}", action=label)))
        if fault := self.library.backup_fault:
            self.library.backup_fault = None
            self.backup_failed.emit(fault)

    def _following_renamings(self, changes: Sequence[Change]) -> list[Change]:
        """The changes to the documents that print the name of one that is renamed."""
        following, touched = [], {change.id for change in changes}
        for change in changes:
            if not (change.before and change.after) or change.restores:
                continue
            before, after = change.before.document, change.after.document
            if before.name != after.name and (named_by := kind_of(after).code.named_by):
                for key, old in self.documents_of(named_by[0]).items():
                    if key not in touched and (new := named_by[1](old, before, after)) != old:
                        following.append(Change(key, Stored(old), Stored(new)))
                        touched.add(key)
        return following

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Every write passes here, so that a failed one is never left looking stored."""
        try:
            yield
        except InputError as error:
            if isinstance(error, ConflictError):
                self.reload()
            self.announced.emit(str(Message("Not stored: {reason}", reason=error.message)))
            self.refused.emit()
            raise

    def write_text(self, place: TextPlace, label: str, text: str, burst: object = None) -> None:
        """A text that cannot be stored is kept among the unsaved ones."""
        stored = self.find(place.document_id)
        try:
            if stored is None or getattr(stored.document, place.field) != place.stored:
                self.reload()
                raise ConflictError(Message("It has been changed or removed since."))
            document = msgspec.structs.replace(stored.document, **{place.field: text})
            change = Change(place.document_id, stored, replace(stored, document=document))
            self.apply(Message("Edit “{field}”", field=label), [change], burst)
        except InputError as error:
            name = stored.document.name if stored else ""
            self.unsaved.keep(place, Draft(name, label, text, error))
            raise
        self.unsaved.forget(place)

    def retry_unsaved(self) -> None:
        for place, draft in list(self.unsaved.drafts.items()):
            with suppress(InputError):
                self.write_text(place, draft.label, draft.text)

    def add(self, label: Message, *documents: Document) -> list[str]:
        changes = self.library.additions(documents)
        self.apply(label, changes)
        return [change.id for change in changes]

    def add_and_open(self, label: Message, document: Document) -> None:
        self.open_requested.emit(self.add(label, document)[0])

    def set_binned(self, label: Message, ids: Sequence[str], *, binned: bool) -> None:
        stored = {key: self.library.load_anyway(key) for key in ids}
        self.apply(
            label, [Change(key, old, replace(old, binned=binned)) for key, old in stored.items()]
        )

    def undo(self, scope: str | None) -> None:
        if step := self.history.next_undo(scope):
            with self._writing():
                changes = self.history.undo(scope)
            self._publish(changes)
            self.announced.emit(str(Message("Undone: {action}", action=_described(step))))

    def redo(self, scope: str | None) -> None:
        if step := self.history.next_redo(scope):
            with self._writing():
                changes = self.history.redo(scope)
            self._publish(changes)
            self.announced.emit(str(Message("Redone: {action}", action=_described(step))))

    def reload(self) -> None:
        self._list_again()
        self.reloaded.emit()

    def find(self, document_id: str) -> Stored | None:
        try:
            return self.library.load(document_id)
        except InputError:
            return None

    def _list_again(self) -> None:
        if (entries := self.library.entries()) is not self.entries and entries != self.entries:
            self._take_listing(entries)
            self.entries_changed.emit()

    def _publish(self, changes: Sequence[Change]) -> None:
        self._is_publishing = True
        try:
            if any(change.changes_the_list for change in changes):
                self._list_again()
            self.changed.emit(changes)
        finally:
            self._is_publishing = False


def _described(step: Step) -> str:
    """A step that changed several documents names them."""
    names = [change.after.document.name for change in step.changes if change.after]
    return f"{step.label} ({', '.join(names)})" if 1 < len(names) < 12 else str(step.label)
