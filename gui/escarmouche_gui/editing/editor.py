"""What the editor of every kind of document has."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import msgspec
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.rulings import rulings_of
from escarmouche.common.values import Document, Value
from escarmouche.library.changes import Change, Stored
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Form, Slot
from escarmouche_gui.editing.inputs import Choice
from escarmouche_gui.editing.list_editor import ListEditor
from escarmouche_gui.editing.notes import NotesEdit
from escarmouche_gui.editing.store import Store
from escarmouche_gui.editing.unsaved import TextPlace
from escarmouche_gui.widgets.basics import set_look
from escarmouche_gui.widgets.callout import dismiss, is_refusing, refuse
from escarmouche_gui.widgets.pages import is_behind

D = TypeVar("D", bound=Document)


class _OnShow(QObject):
    def __init__(self, parent: QWidget, call: Callable[[], object]) -> None:
        super().__init__(parent)
        self._call = call

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._call()
        return False


class Editor(QWidget, Generic[D]):
    """Edits go to the store, and the widgets are refreshed only from what it stored."""

    def __init__(self, store: Store, document_id: str) -> None:
        super().__init__()
        self.store = store
        self.document_id = document_id
        self.stored = store.library.load(document_id)
        self._watchers: list[Callable[[D], object]] = []
        self._other_watchers: list[tuple[type[Document], Callable[[], object]]] = []
        # Not Qt's focus proxy, which makes Tab skip all that comes before it.
        self.first_focus: QWidget | None = None
        store.changed.connect(self.follow)
        store.reloaded.connect(self.reload)
        store.unsaved.changed.connect(self.refresh)

    @property
    def document(self) -> D:
        return cast(D, self.stored.document)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.first_focus:
            self.first_focus.setFocus()

    def offer_naming(self) -> None:
        """For a new document, unless the user has gone elsewhere while it opened."""
        if self.isAncestorOf(self.window().focusWidget() or self):
            self.name_edit.setFocus()
            self.name_edit.selectAll()

    def watch(self, watcher: Callable[[D], object]) -> None:
        """Call it now, and after each change."""
        self._watchers.append(watcher)
        watcher(self.document)

    def watch_in_sight(self, page: QWidget, watcher: Callable[[D], object]) -> None:
        """The same for a page of tabs, which catches up when it is shown again."""

        def follow(document: D) -> None:
            if not is_behind(page):
                watcher(document)

        page.installEventFilter(_OnShow(page, lambda: watcher(self.document)))
        self.watch(follow)

    def watch_kind(self, kind: type[Document], watcher: Callable[[], object]) -> None:
        """Call it now, and whenever a document of that kind may have changed."""
        self._other_watchers.append((kind, watcher))
        watcher()

    def watch_kind_in_sight(self, kind: type[Document], watcher: Callable[[], object]) -> None:
        """For costly work. It is not called now, and waits while the editor is behind another."""
        is_due = False

        def catch_up() -> None:
            nonlocal is_due
            if is_due:
                is_due = False
                watcher()

        def follow() -> None:
            nonlocal is_due
            is_due = True
            if self.isVisible():
                catch_up()

        self.installEventFilter(_OnShow(self, catch_up))
        self._other_watchers.append((kind, follow))

    def refresh(self) -> None:
        for watcher in self._watchers:
            watcher(self.document)

    def edit(self, label: Message, document: D, burst: object = None) -> None:
        change = Change(self.document_id, self.stored, replace(self.stored, document=document))
        self.store.apply(label, [change], burst)
        dismiss(self)

    def edit_field(self, document: D, field_name: str) -> None:
        self.edit(Message("Edit “{field}”", field=field_name), document)

    def attempt(self, label: Message, document: D) -> bool:
        """Edit, or show the reason beside the control that has the focus."""
        try:
            self.edit(label, document)
        except InputError as error:
            refuse(self.focusWidget() or self, error)
            return False
        return True

    def list_editor(
        self,
        field: str,
        name: str,
        columns: Sequence[Field[Any]],
        advice: str,
        *,
        ordered: bool = True,
    ) -> ListEditor:
        """A table over one of the document's tuples."""
        made = ListEditor(
            name,
            columns,
            lambda label, items: self.edit(label, self.changed(**{field: items})),
            advice,
            ordered=ordered,
        )
        self.watch(lambda document: made.show_items(getattr(document, field)))
        return made

    def changed(self, **fields: object) -> D:
        return msgspec.structs.replace(self.document, **fields)

    def manual_page(self) -> str:
        """The page that F1 opens, if not that of its kind of document."""
        return ""

    def show_field(self, field: str) -> None:
        """Bring a field into sight, if it is on none of the editor's usual pages."""

    def closing(self) -> None:
        """Its tab is about to close."""

    def interrupt(self) -> bool:
        """Call off a gesture under way, and say if there was one. Undo then goes no further."""
        return False

    def take_files(self, paths: Sequence[Path]) -> bool:
        """An editor that has its own use for dropped files takes them, and says so."""
        return False

    def preview(self) -> bool:
        """An editor that prints more than its own document opens the preview, and says so."""
        return False

    def follow(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.id == self.document_id:
                self._take(change.after)
        touched = {
            type(each.document)
            for change in changes
            for each in (change.before, change.after)
            if each
        }
        for kind, watcher in self._other_watchers:
            if kind in touched:
                watcher()

    def reload(self) -> None:
        self._take(self.store.find(self.document_id))
        for _, watcher in self._other_watchers:
            watcher()

    def _take(self, stored: Stored | None) -> None:
        if stored is not None and stored != self.stored:
            self.stored = stored
            self.refresh()

    def form(self, *lines: Sequence[Slot], captions: bool = True) -> Form:
        """A form over the document's own fields."""
        made = Form(self.edit_field, *lines, captions=captions)
        self.watch(made.show_value)
        return made

    def title(self) -> Form:
        name = attribute(Document, "name", tr("Name"), tip=lambda document: document.name)
        made = self.form([name], captions=False)
        self.name_edit = cast(QLineEdit, made.control(name.label))
        set_look(self.name_edit, "title")
        self.name_edit.returnPressed.connect(self._leave_title, Qt.ConnectionType.QueuedConnection)
        return made

    def _leave_title(self) -> None:
        """What is typed after Enter is meant for the document, unless the name was refused."""
        if self.first_focus and self.name_edit.hasFocus() and not is_refusing(self):
            self.first_focus.setFocus()

    def prose(self, field: str, name: str, prompt: str) -> NotesEdit:
        def place() -> TextPlace:
            return TextPlace(self.document_id, field, getattr(self.document, field))

        def store(text: str, burst: object) -> None:
            self.store.write_text(place(), name, text, burst)
            dismiss(self)

        made = NotesEdit(name, prompt, store)
        made.setReadOnly(self.document.frozen_reason is not None)
        self.watch(lambda _: made.show_stored(self.store.unsaved.text_at(place())))
        return made

    def notes(self) -> NotesEdit:
        prompt = tr("Anything to remember. These notes go out only if you ask for your secrets.")
        return self.prose("notes", tr("Notes"), prompt)


def ruling_fields(game: str, struct: type[Value]) -> list[Field[Any]]:
    """A field for each switchable ruling of a document, which explains the reading chosen."""

    def field(key: str) -> Field[Any]:
        ruling = rulings_of(game)[key]
        names = {value: str(reading.name) for value, reading in ruling.readings.items()}
        return attribute(
            struct,
            key,
            str(ruling.name),
            Choice(options=names),
            detail=lambda chosen: str(ruling.readings[getattr(chosen, key)].explanation),
        ).within("rulings")

    return [field(key) for key in rulings_of(game)]


def editor_in_view(widget: QWidget) -> Editor[Any] | None:
    return next((each for each in widget.window().findChildren(Editor) if each.isVisible()), None)
