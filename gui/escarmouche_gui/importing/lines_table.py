"""Each line of a typed text with what it was taken for, to be corrected in place."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QStyleOptionViewItem, QWidget

from escarmouche.common.language import tr
from escarmouche.common.text import one_line
from escarmouche.common.values import Prose
from escarmouche.exchange.outcome import Outcome
from escarmouche.exchange.sources import LineReading
from escarmouche_gui.editing.delegates import ROW_HEIGHT, CellDelegate
from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.inputs import Text
from escarmouche_gui.editing.model import Index, RowsModel
from escarmouche_gui.editing.views import Table

_MOST_SOUGHT = 300


@dataclass(frozen=True, slots=True)
class _Line:
    reading: LineReading
    unmatched: tuple[str, ...]

    @property
    def unknown(self) -> list[str]:
        return [name for name in self.unmatched if name in self.reading.text]

    @property
    def is_doubtful(self) -> bool:
        return self.reading.doubtful or bool(self.unknown)

    @property
    def detail(self) -> str:
        names = ", ".join(self.unknown)
        parts = (
            tr("line {line}", line=self.reading.number),
            self.reading.meaning,
            names and tr("Unknown: {names}", names=names),
        )
        return " · ".join(map(str, filter(None, parts)))


class _WrappingEditor(CellDelegate):
    """A list of skills is too long for a field of one line."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QPlainTextEdit(parent)
        editor.setAccessibleName(tr("Line"))
        editor.setTabChangesFocus(True)
        editor.setMinimumHeight(2 * ROW_HEIGHT)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QPlainTextEdit)
        editor.setPlainText(index.data())
        editor.moveCursor(QTextCursor.MoveOperation.End)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QPlainTextEdit)
        if (text := one_line(editor.toPlainText())) != index.data():
            model.setData(index, text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_enter = isinstance(event, QKeyEvent) and event.key() in (
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
        )
        if is_enter and event.type() == QEvent.Type.KeyPress and isinstance(watched, QWidget):
            self.commitData.emit(watched)
            self.closeEditor.emit(watched)
            return True
        return super().eventFilter(watched, event)


class LinesTable(Table):
    """`correct` takes a line's number and its new text."""

    def __init__(self, correct: Callable[[int, str], object]) -> None:
        line: Field[_Line] = Field(
            tr("Line"),
            lambda row: row.reading.text,
            lambda row, text: (row.reading.number, text),
            Text(Prose),
            detail=lambda row: row.detail,
            glyph=lambda row: "help-circle-outline" if row.is_doubtful else "check",
            tone=lambda row: "warning" if row.is_doubtful else "text",
        )
        rows = RowsModel(None, [line], lambda _, edit, __: correct(*edit))
        super().__init__(rows, tr("Lines"), headed=False)
        self.setItemDelegate(_WrappingEditor(self))

    def show_outcome(self, outcome: Outcome) -> None:
        unmatched = tuple(dict.fromkeys(outcome.unmatched))[:_MOST_SOUGHT]
        self.rows.set_rows([_Line(each, unmatched) for each in outcome.source.lines])
