"""The window's one way to the library: commit, record for undo, then tell the views."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from PySide6.QtCore import QObject, QThread, Signal

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.progress import Progress, unwatched
from escarmouche.common.values import Document
from escarmouche.exchange.files import write_file
from escarmouche.library.changes import Change
from escarmouche.library.contents import Contents
from escarmouche.library.history import Done, History, Step
from escarmouche.library.newcomers import additions
from escarmouche.library.storage import ConflictError, Library
from escarmouche_gui.editing.stage import Stage
from escarmouche_gui.editing.unsaved import TextPlace, UnsavedText, UnsavedTexts
from escarmouche_gui.widgets.steps import Work
from escarmouche_gui.widgets.waiting import front_window, waited_for

T = TypeVar("T")
_MOST_AT_ONCE = 12


class Store(Contents, QObject):
    """Its methods raise an InputError when nothing could be stored."""

    changed = Signal(object)  # the changes, as a sequence
    entries_changed = Signal()
    reloaded = Signal()  # another program may have written
    open_requested = Signal(str)
    editor_awaited = Signal(object)  # a function to call with the editor that is opening
    beside_requested = Signal(str)  # a page, to keep open beside the tabs
    entry_requested = Signal(str, str, str)  # a game, one of its tables, and an entry's name
    import_requested = Signal(str, bool)  # the faction to update, and whether to paste
    odds_requested = Signal(str)  # the game
    backup_failed = Signal(object)  # an InputError
    refused = Signal()
    announced = Signal(str)

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.history = History(library)
        self.unsaved = UnsavedTexts(self)
        self.stage = Stage(self)
        self._is_publishing = False

    def apply(
        self,
        label: Message,
        changes: Sequence[Change],
        burst: object = None,
        owner: str | None = None,
    ) -> None:
        self.run(Step(label, changes, burst, owner))

    def lengthy(
        self, work: Callable[[Progress], T], title: str = "", *, may_cancel: bool = True
    ) -> T:
        """Not from within a refresh of the views, which no timer may interrupt."""
        front = QThread.isMainThread() and not self._is_publishing and front_window()
        if not front:
            return work(unwatched)
        title = title or (tr("Reading the library…") if may_cancel else tr("Storing…"))
        return waited_for(front, title, work, may_cancel=may_cancel)

    def write_out(self, path: Path, content: Callable[[], bytes]) -> None:
        """A file for the user. Its content is made in another thread, as it can be long."""
        write_file(path, self.lengthy(lambda _: content(), tr("Export")))
        self.announced.emit(tr("Written: {path}", path=path))

    def run(self, step: Step, owner: str | None = None, *, is_long: bool = False) -> None:
        """Store what an operation returned. Undo in the editor of `owner` can take it back."""
        if not (changes := self.completed(step.changes)):
            return
        if self._is_publishing:  # it would come from a view that is only half refreshed
            raise ConflictError(Message("It has been changed or removed since."))
        write = partial(
            self.history.apply, replace(step, changes=changes, owner=owner or step.owner)
        )
        self._write(write, is_long=is_long or len(changes) > _MOST_AT_ONCE)
        self._publish(changes)
        self.announced.emit(str(Message("Stored: {action}", action=step.label)))
        if fault := self.library.backup_fault:
            self.library.backup_fault = None
            self.backup_failed.emit(fault)

    def _write(self, write: Callable[[], T], *, is_long: bool) -> T:
        """Every write passes here, so that a failed one is never left looking stored."""
        try:
            return self.lengthy(lambda _: write(), may_cancel=False) if is_long else write()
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
            self.unsaved.keep(place, UnsavedText(name, label, text, error))
            raise
        self.unsaved.forget(place)

    def retry_unsaved(self) -> None:
        for place, draft in list(self.unsaved.drafts.items()):
            with suppress(InputError):
                self.write_text(place, draft.label, draft.text)

    def add(self, label: Message, *documents: Document, is_long: bool = False) -> list[str]:
        changes = additions(self.library, documents)
        self.run(Step(label, changes), is_long=is_long)
        return [change.id for change in changes]

    def add_and_open(self, label: Message, document: Document) -> None:
        self.open_requested.emit(self.add(label, document)[0])

    def loading(self, document_id: str) -> Work[Document]:
        """It is decoded in another thread. The library then keeps it at hand."""
        decoded = yield self.library.decoder(document_id)
        return self.library.load(document_id, decoded).document

    def undo(self, scope: str | None) -> None:
        if step := self.history.next_undo(scope):
            is_long = len(step.changed) > _MOST_AT_ONCE
            changes = self._write(partial(self.history.undo, scope), is_long=is_long)
            self._publish(changes)
            self.announced.emit(str(Message("Undone: {action}", action=_described(step, changes))))

    def redo(self, scope: str | None) -> None:
        if step := self.history.next_redo(scope):
            is_long = len(step.changed) > _MOST_AT_ONCE
            changes = self._write(partial(self.history.redo, scope), is_long=is_long)
            self._publish(changes)
            self.announced.emit(str(Message("Redone: {action}", action=_described(step, changes))))

    def reload(self) -> None:
        self._list_again()
        self.reloaded.emit()

    def _list_again(self) -> None:
        if (entries := self.library.entries()) is not self.entries and entries != self.entries:
            self.take_listing(entries)
            self.entries_changed.emit()

    def _withdraw_from_stage(self, changes: Sequence[Change]) -> None:
        """What goes to the bin leaves the players' screen, as does a page no longer shared."""
        for change in changes:
            after = change.after
            if not after or after.binned or not getattr(after.document, "shared", True):
                self.stage.withdraw(change.id)

    def _publish(self, changes: Sequence[Change]) -> None:
        self._is_publishing = True
        try:
            if any(change.changes_the_list for change in changes):
                self._list_again()
            self._withdraw_from_stage(changes)
            self.changed.emit(changes)
        finally:
            self._is_publishing = False


def _described(step: Done, changes: Sequence[Change]) -> str:
    """A step that changed several documents names them."""
    names = [change.after.document.name for change in changes if change.after]
    return f"{step.label} ({', '.join(names)})" if 1 < len(names) < 12 else str(step.label)
