"""The button that lists the pages which link to the open document."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QToolButton

from escarmouche.common.errors import InputError
from escarmouche.common.language import tr, tr_count
from escarmouche.common.text import shortened
from escarmouche.library.changes import Change
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets.basics import action
from escarmouche_gui.widgets.icons import icon

_AFTER_MS = 120


class MentionsButton(QToolButton):
    """It looks a moment after each change of tab, which must not wait for it."""

    def __init__(self, window: Workspace) -> None:
        super().__init__()
        self._window = window
        self._pages: list[str] = []
        self.setAccessibleName(tr("Mentions"))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_MS)
        self._soon.timeout.connect(self._look)
        window.tabs.currentChanged.connect(self._look_soon)
        window.store.entries_changed.connect(self._look_soon)
        window.store.changed.connect(self._follow)
        self._soon.start()

    def _look_soon(self) -> None:
        self.hide()
        self._soon.start()

    def _follow(self, changes: Sequence[Change]) -> None:
        """The page beside may have gained a link to it."""
        if (beside := self._window.beside) and any(e.id == beside.document_id for e in changes):
            self._soon.start()

    def _look(self) -> None:
        key, self._pages = self._window.tabs.current_id, []
        with suppress(InputError):
            self._pages = self._window.store.mentions(key) if key else []
        if count := len(self._pages):
            self.setIcon(icon("link-variant"))
            self.setText(tr_count("Mentioned on {count} page", "Mentioned on {count} pages", count))
        self.setVisible(count > 0)

    def _fill_menu(self) -> None:
        self.menu().clear()
        for entry in filter(None, map(self._window.store.entry, self._pages)):
            action(self.menu(), shortened(entry.name), partial(self._window.open, entry.id))
