"""The open documents."""

import gc
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QTabWidget

from escarmouche.common.caching import forget_all
from escarmouche.common.errors import InputError
from escarmouche.library.changes import Entry, entry_of
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.kinds import KIND_VIEWS
from escarmouche_gui.shell.tab_page import TabPage
from escarmouche_gui.widgets.basics import literal, tip
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.theme import empty_style_caches

if TYPE_CHECKING:
    from escarmouche_gui.editing.editor import Editor


class DocumentTabs(QTabWidget):
    failed = Signal(object)  # an InputError, about a document that the user asked for

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._asked_for: set[str] = set()
        self.setObjectName("documents")
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.currentChanged.connect(self._open_current)
        self.tabCloseRequested.connect(self.close_tab)
        store.entries_changed.connect(self._follow_library)
        # A closed editor's objects refer to each other, so only a full collection frees them.
        self._collection = QTimer(self, singleShot=True, interval=0)
        self._collection.timeout.connect(gc.collect)

    @property
    def _pages(self) -> list[TabPage]:
        return [each for each in map(self.widget, range(self.count())) if isinstance(each, TabPage)]

    @property
    def document_ids(self) -> list[str]:
        return [page.document_id for page in self._pages]

    @property
    def page(self) -> TabPage | None:
        page = self.currentWidget()
        return page if isinstance(page, TabPage) else None

    @property
    def current_id(self) -> str | None:
        return self.page.document_id if self.page else None

    @property
    def editor(self) -> "Editor[Any] | None":
        """It waits for one that is still opening."""
        while (page := self.page) and page.editor is None:
            page.opening.finish()
            if page is self.page:  # else it could not be opened, and has closed
                break
        return page.editor if page else None

    def restore(self, entries: Sequence[Entry], current: str | None) -> None:
        with QSignalBlocker(self):
            for entry in entries:
                self._add(entry)
            self.setCurrentIndex(
                self.document_ids.index(current) if current in self.document_ids else 0
            )
        self._open_current()

    def open(self, document_id: str) -> TabPage:
        page = next((each for each in self._pages if each.document_id == document_id), None)
        if page is None:
            entry = self._store.entry(document_id)
            page = self._add(entry or entry_of(document_id, self._store.library.load(document_id)))
            self._asked_for.add(document_id)
        self.setCurrentWidget(page)
        return page

    def _add(self, entry: Entry) -> TabPage:
        page = TabPage(self._store, entry.id)
        page.failed.connect(self._give_up)
        page.cancelled.connect(lambda: self.close_tab(self.currentIndex()))
        self._name_tab(self.addTab(page, icon(KIND_VIEWS[entry.kind].glyph), ""), entry.name)
        return page

    def _open_current(self) -> None:
        """The others wait until they are shown, so that many tabs do not slow the start."""
        for page in self._pages:
            if page is not self.page and page.editor is None:
                page.opening.stop()
            elif not page.opening.is_over:
                page.opening.start()

    def _give_up(self, error: InputError) -> None:
        """A damaged document that was open at the last closing must not stop the start."""
        was_asked_for = self.current_id in self._asked_for
        self.close_tab(self.currentIndex())
        if was_asked_for:
            self.failed.emit(error)
        else:
            self._store.announced.emit(str(error))

    def close_tab(self, index: int) -> None:
        if isinstance(page := self.widget(index), TabPage):
            finish_typing()
            page.opening.stop()
            if page.editor:
                page.editor.closing()
            had_focus = page.isAncestorOf(self.window().focusWidget() or self)
            self.removeTab(index)
            if had_focus and self.page:
                self.page.take_focus()
            page.deleteLater()
            empty_style_caches(self)
            if not self.count():
                forget_all()
            self._collection.start()

    def step(self, by: int) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def _name_tab(self, index: int, name: str) -> None:
        self.setTabText(index, literal(name if len(name) <= 36 else f"{name[:35]}…"))
        self.setTabToolTip(index, tip(name))

    def _follow_library(self) -> None:
        for page in self._pages:
            if (entry := self._store.entry(page.document_id)) and not entry.binned:
                self._name_tab(self.indexOf(page), entry.name)
            else:
                self.close_tab(self.indexOf(page))
