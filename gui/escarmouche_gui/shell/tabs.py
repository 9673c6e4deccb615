"""The open documents."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from escarmouche.documents.kinds import kind_of
from escarmouche_gui.editing.editor import Editor
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.kinds import KIND_VIEWS, views_of
from escarmouche_gui.widgets.basics import literal, tip
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.icons import icon
from escarmouche_gui.widgets.small_screens import Scroller
from escarmouche_gui.widgets.theme import empty_style_caches


class DocumentTabs(QTabWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.setObjectName("documents")
        self.setTabsClosable(True)
        self.setMovable(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabCloseRequested.connect(self.close_tab)
        store.entries_changed.connect(self._follow_library)

    @property
    def editors(self) -> list[Editor[Any]]:
        return list(filter(None, map(self._editor_at, range(self.count()))))

    @property
    def editor(self) -> Editor[Any] | None:
        return self._editor_at(self.currentIndex())

    def _editor_at(self, index: int) -> Editor[Any] | None:
        page = self.widget(index)
        editor = page.content if isinstance(page, Scroller) else None
        return editor if isinstance(editor, Editor) else None

    def open(self, document_id: str) -> Editor[Any]:
        editor = next((each for each in self.editors if each.document_id == document_id), None)
        if editor is None:
            document = self._store.library.load(document_id).document
            view = KIND_VIEWS[kind := kind_of(document).id]
            editor = views_of(kind).of(kind).editor(self._store, document_id)
            self._name_tab(self.addTab(Scroller(editor), icon(view.glyph), ""), document.name)
        self.setCurrentIndex(self.editors.index(editor))
        return editor

    def close_tab(self, index: int) -> None:
        if page := self.widget(index):
            finish_typing()
            self.removeTab(index)
            page.deleteLater()
            empty_style_caches()

    def step(self, by: int) -> None:
        if self.count():
            self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def _name_tab(self, index: int, name: str) -> None:
        self.setTabText(index, literal(name if len(name) <= 36 else f"{name[:35]}…"))
        self.setTabToolTip(index, tip(name))

    def _follow_library(self) -> None:
        for index, editor in reversed(list(enumerate(self.editors))):
            if (entry := self._store.entry(editor.document_id)) and not entry.binned:
                self._name_tab(index, entry.name)
            else:
                self.close_tab(index)
