"""A long text that is stored as it is typed."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent

from escarmouche.common.errors import InputError
from escarmouche_gui.widgets.controls import is_undo_shortcut
from escarmouche_gui.widgets.text_box import TextBox

_PAUSE_MS = 400


class NotesEdit(TextBox):
    """`store` takes the text, and a token that stays the same for one spell of typing."""

    def __init__(self, name: str, prompt: str, store: Callable[[str, object], object]) -> None:
        super().__init__()
        self._store = store
        self._stored = ""
        self._burst = object()
        self.setAccessibleName(name)
        self.setPlaceholderText(prompt)
        self.setUndoRedoEnabled(False)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.flush)
        self.textChanged.connect(self._typed)

    def _typed(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def show_stored(self, text: str) -> None:
        if text != self._stored:
            self._stored = text
            if text != self.toPlainText():
                self.setPlainText(text)
                self.document().setModified(False)

    def flush(self) -> None:
        """A text that cannot be stored stays in the box, and among the unsaved texts."""
        self._timer.stop()
        if self.document().isModified():
            self.document().setModified(False)
            with suppress(InputError):  # the window's notice gives the reason, and stays
                self._store(self.toPlainText(), self._burst)

    def event(self, event: QEvent) -> bool:
        return not is_undo_shortcut(event) and super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.flush()
        self._burst = object()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)
