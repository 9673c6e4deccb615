"""The part of the main window that commands act on: the open documents, and the library pane."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr
from escarmouche.common.settings import Settings
from escarmouche.library.changes import Entry
from escarmouche.library.history import Done
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.library_pane import LibraryPane
from escarmouche_gui.shell.tabs import DocumentTabs
from escarmouche_gui.widgets.dialogs import Report

if TYPE_CHECKING:
    from escarmouche_gui.editing.editor import Editor


class Workspace(QMainWindow):
    settings_changed = Signal(object)  # the new value of each, by name
    games_chosen = Signal(object)
    targets_changed = Signal()
    library: LibraryPane

    def __init__(self, store: Store, settings: Settings) -> None:
        super().__init__()
        self.store, self.settings = store, settings
        self.tabs = DocumentTabs(store)
        self.tabs.failed.connect(self._report_unopened)
        store.editor_awaited.connect(self.when_open)
        # A page that stays open beside the tabs.
        self.beside: Editor[Any] | None = None
        self._library_has_focus = False
        self._beside_has_focus = False

    @property
    def _worked_in(self) -> str | None:
        """The id of the document that was last worked in."""
        beside = self._beside_has_focus and self.beside
        return beside.document_id if beside else self.tabs.current_id

    def scope(self, next_step: Callable[[str | None], Done | None]) -> str | None:
        """Whose history undo or redo walks: the open document's, or the focused library's.

        A click that opens a document leaves the focus in the library. So from there, only what
        changed the library's list comes first, and never an edit within some other document.
        """
        if (key := self._worked_in) is None:
            return None
        step = next_step(None) if self._library_has_focus else None
        return None if step and step.changes_the_list else key

    @property
    def targets(self) -> list[Entry]:
        """The documents that a command acts on."""
        key = self._worked_in
        is_searching = self.library.search.hasFocus() and not self.library.selected
        if key is None or (self._library_has_focus and not is_searching):
            return self.library.selected
        return list(filter(None, [self.store.entry(key)]))

    @contextmanager
    def reporting(self, title: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._report(title, error)

    def _report(self, title: str, error: InputError) -> None:
        Report(self, title, tr("Nothing was changed."), [error]).open()

    def _report_unopened(self, error: InputError) -> None:
        self._report(tr("The document cannot be opened"), error)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and (page := self.tabs.page):
            page.catch_up()
        return super().event(event)

    def when_open(self, then: Callable[["Editor[Any]"], object]) -> None:
        if page := self.tabs.page:
            page.when_open(then)

    def open(self, document_id: str) -> None:
        with self.reporting(tr("The document cannot be opened")):
            self.tabs.open(document_id).take_focus()
            self._library_has_focus = self._beside_has_focus = False
            self.library.select(document_id)
            self.targets_changed.emit()

    def show_library(self, is_shown: bool = True) -> None:
        """Folded away, it leaves a small screen to the open document."""
        self.library.setVisible(is_shown or not self.tabs.count())
        self.targets_changed.emit()
        if self.library.isHidden() and self.tabs.page:
            self.tabs.page.take_focus()

    def focus_library(self) -> None:
        if not self.library.isHidden():
            self.library.tree.setFocus()
            self._focus_moved(None, self.library.tree)

    def _focus_moved(self, _: QWidget | None, new: QWidget | None) -> None:
        if new is not None and (
            new in (self.library.tree, self.library.search) or self._in_editor(new)
        ):
            self._library_has_focus = not self._in_editor(new)
            self._beside_has_focus = self.beside is not None and self.beside.isAncestorOf(new)
            self.targets_changed.emit()

    def _in_editor(self, widget: QWidget) -> bool:
        editors = filter(None, (self.tabs.page, self.beside))
        return any(widget is self.tabs.tabBar() or each.isAncestorOf(widget) for each in editors)
