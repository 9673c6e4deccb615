"""What comes from another program is always copied, whatever key is held."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

_COPY = Qt.DropAction.CopyAction


class _CopyOnly(QObject):
    """Qt's text controls accept a move, after which Explorer deletes the file."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_passing_on = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.source() or self._is_passing_on:
            return False
        if not event.possibleActions() & _COPY:
            event.ignore()
        elif event.mimeData().hasUrls():  # for the window, not for a text box under the pointer
            QApplication.sendEvent(self._window, event)
        else:
            self._is_passing_on = True
            QApplication.sendEvent(watched, event)
            self._is_passing_on = False
        event.setDropAction(_COPY)
        return True


def copy_all_drops(window: QWidget) -> None:
    """Call it once the window is shown. Every drag passes through its native handle."""
    guard = window.findChild(_CopyOnly, options=Qt.FindChildOption.FindDirectChildrenOnly)
    window.windowHandle().installEventFilter(guard or _CopyOnly(window))
