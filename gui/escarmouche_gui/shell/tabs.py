"""The open documents."""

import gc
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from escarmouche.common.errors import InputError
from escarmouche.documents.kinds import kind_of
from escarmouche.library.changes import Entry
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.kinds import KIND_VIEWS, views_of
from escarmouche_gui.widgets.basics import literal, tip
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.small_screens import Scroller
from escarmouche_gui.widgets.theme import empty_style_caches

if TYPE_CHECKING:
    from escarmouche_gui.editing.editor import Editor


_NEXT_TURN_MS = 1  # with 0, Qt would come back before it has looked at the mouse and the keys


class _Page(Scroller):
    """Its editor is built when it is first shown, so that many tabs do not slow the start."""

    def __init__(self, document_id: str) -> None:
        super().__init__(QWidget())
        self.document_id = document_id
        self.editor: Editor[Any] | None = None

    def show_editor(self, editor: "Editor[Any]") -> None:
        """It is painted in the window's next turn. Shown any later, it would miss some keys."""
        self.editor = editor
        self.setUpdatesEnabled(False)
        self.hold(editor)
        QTimer.singleShot(_NEXT_TURN_MS, self, partial(self.setUpdatesEnabled, True))


class DocumentTabs(QTabWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.setObjectName("documents")
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.currentChanged.connect(self._build_current)
        self.tabCloseRequested.connect(self.close_tab)
        store.entries_changed.connect(self._follow_library)
        # A closed editor's objects refer to each other, so only a full collection frees them.
        self._collection = QTimer(self, singleShot=True, interval=0)
        self._collection.timeout.connect(gc.collect)

    @property
    def _pages(self) -> list[_Page]:
        return [each for each in map(self.widget, range(self.count())) if isinstance(each, _Page)]

    @property
    def document_ids(self) -> list[str]:
        return [page.document_id for page in self._pages]

    @property
    def editor(self) -> "Editor[Any] | None":
        page = self.currentWidget()
        return page.editor if isinstance(page, _Page) else None

    def restore(self, entries: Sequence[Entry], current: str | None) -> None:
        with QSignalBlocker(self):
            for entry in entries:
                self._add(_Page(entry.id), entry.kind, entry.name)
            self.setCurrentIndex(
                self.document_ids.index(current) if current in self.document_ids else 0
            )
        self._build_current()

    def open(self, document_id: str) -> "Editor[Any]":
        is_first = not self.count()
        page = next((each for each in self._pages if each.document_id == document_id), None)
        editor = (page.editor if page else None) or self._editor_for(document_id)
        if page is None:
            page = _Page(document_id)
            with QSignalBlocker(self):  # it is added empty, since Qt restyles all that it moves
                self._add(page, kind_of(editor.document).id, editor.document.name)
        if page.editor is None:
            page.show_editor(editor)
        if is_first:
            self.currentChanged.emit(0)
        self.setCurrentWidget(page)
        return editor

    def _add(self, page: _Page, kind: str, name: str) -> None:
        self._name_tab(self.addTab(page, icon(KIND_VIEWS[kind].glyph), ""), name)

    def _editor_for(self, document_id: str) -> "Editor[Any]":
        kind = kind_of(self._store.library.load(document_id).document).id
        return views_of(kind).of(kind).editor(self._store, document_id)

    def _build_current(self) -> None:
        page = self.currentWidget()
        if isinstance(page, _Page) and page.editor is None:
            try:
                page.show_editor(self._editor_for(page.document_id))
            except InputError as error:  # a damaged document must not stop the start
                self.close_tab(self.currentIndex())
                self._store.announced.emit(str(error))

    def close_tab(self, index: int) -> None:
        if page := self.widget(index):
            finish_typing()
            if isinstance(page, _Page) and page.editor:
                page.editor.closing()
            self.removeTab(index)
            page.deleteLater()
            empty_style_caches(self)
            self._collection.start()

    def step(self, by: int) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def _name_tab(self, index: int, name: str) -> None:
        self.setTabText(index, literal(name if len(name) <= 36 else f"{name[:35]}…"))
        self.setTabToolTip(index, tip(name))

    def _follow_library(self) -> None:
        # The current one last, or closing it would build a tab that is about to close too.
        pages = sorted(self._pages, key=lambda page: page is self.currentWidget())
        for page in pages:
            if (entry := self._store.entry(page.document_id)) and not entry.binned:
                self._name_tab(self.indexOf(page), entry.name)
            else:
                self.close_tab(self.indexOf(page))
