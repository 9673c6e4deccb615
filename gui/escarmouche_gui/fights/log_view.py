"""The log of a fight, newest at the foot."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from escarmouche.common.chronicle import LogLine, Weight
from escarmouche.common.language import tr
from escarmouche_gui.widgets.controls import is_undo_shortcut
from escarmouche_gui.widgets.theme import colour, font

# The colour, size and boldness of each kind of line.
_LOOKS: dict[Weight, tuple[str, int, bool]] = {
    "round": ("accent", 15, True),
    "phase": ("accent", 11, True),
    "action": ("text", 12, True),
    "detail": ("text", 12, False),
    "grave": ("bad", 12, False),
    "secret": ("muted", 12, False),
    "override": ("warning", 12, True),
    "result": ("text", 12, True),
}


class LogView(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAccessibleName(tr("Log"))
        self.setPlaceholderText(tr("Each action and its dice will be written here."))
        self._starts: list[int] = []
        # What it shows of each turn's lines.
        self.abridged: Callable[[Sequence[LogLine]], Sequence[LogLine]] = lambda lines: lines
        self._formats = {}
        for weight, (tone, size, bold) in _LOOKS.items():
            self._formats[weight] = look = QTextCharFormat()
            look.setFont(font(size, bold=bold))
            look.setFontItalic(weight == "secret")
            look.setForeground(colour(tone))

    def event(self, event: QEvent) -> bool:
        return not is_undo_shortcut(event) and super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        QTimer.singleShot(0, self, self.ensureCursorVisible)

    def show_turns(self, turns: Sequence[Sequence[LogLine]], kept: int) -> None:
        """The first `kept` turns are already shown."""
        if kept == len(turns) == len(self._starts):
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if kept < len(self._starts):
            cursor.setPosition(self._starts[kept])
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._starts[kept:]
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for lines in turns[len(self._starts) :]:
            self._starts.append(cursor.position())
            for line in self.abridged(lines):
                cursor.insertText(
                    ("\n" if cursor.position() else "") + line.text, self._formats[line.weight]
                )
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.End)
