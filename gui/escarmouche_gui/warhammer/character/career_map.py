"""Careers as columns of buttons, each column the exits of the one chosen before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from escarmouche.warhammer.content.entries import Career
from escarmouche_gui.widgets.basics import literal, set_look, tip
from escarmouche_gui.widgets.theme import colour

_WIDTH, _HEIGHT, _GAP, _REACH, _MARGIN = 172, 42, 5, 38, 6


@dataclass(frozen=True, slots=True)
class Node:
    """One with no `career` is an exit that no table has."""

    career: Career | None
    name: str
    detail: str
    is_chosen: bool = False


class MapView(QWidget):
    """`picked` gives a column's number and the career that was clicked there."""

    picked = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self._columns: list[list[tuple[Node, QPushButton]]] = []

    @property
    def last_button(self) -> QPushButton:
        """One of the last column, to scroll to."""
        column = self._columns[-1]
        return column[len(column) // 2][1]

    def show_columns(self, columns: Sequence[Sequence[Node]]) -> None:
        had_focus = any(each.hasFocus() for column in self._columns for _, each in column)
        for _, old in (pair for column in self._columns for pair in column):
            old.hide()
            old.deleteLater()
        self._columns = [
            [(node, self._button(at, node)) for node in column]
            for at, column in enumerate(filter(None, columns))
        ]
        pitch, tallest = _HEIGHT + _GAP, max(map(len, self._columns))
        self.setMinimumSize(
            len(self._columns) * (_WIDTH + _REACH) - _REACH + 2 * _MARGIN,
            tallest * pitch + 2 * _MARGIN,
        )
        self._place()
        chosen = [each for column in self._columns for node, each in column if node.is_chosen]
        if had_focus:
            chosen[-1].setFocus()
        self.update()

    def _button(self, column: int, node: Node) -> QPushButton:
        made = QPushButton(self)
        metrics, lines = made.fontMetrics(), filter(None, (node.name, node.detail))
        fitted = (
            metrics.elidedText(each, Qt.TextElideMode.ElideRight, _WIDTH - 8) for each in lines
        )
        made.setText("\n".join(map(literal, fitted)))
        made.setAccessibleName(node.name)
        made.setToolTip(tip(f"{node.name}\n{node.detail}".strip()))
        made.setAutoDefault(False)
        made.setEnabled(node.career is not None)
        set_look(made, "chosen-node" if node.is_chosen else "node")
        made.clicked.connect(lambda: self.picked.emit(column, node.career))
        made.show()
        return made

    def _place(self) -> None:
        height = max(self.height(), self.minimumHeight())
        for at, column in enumerate(self._columns):
            top = (height - len(column) * (_HEIGHT + _GAP) + _GAP) // 2
            for row, (_, each) in enumerate(column):
                left = _MARGIN + at * (_WIDTH + _REACH)
                each.setGeometry(left, top + row * (_HEIGHT + _GAP), _WIDTH, _HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for before, after in pairwise(self._columns):
                source = next(each for node, each in before if node.is_chosen).geometry()
                start = QPointF(source.right() + 1, source.center().y())
                for node, each in sorted(after, key=lambda pair: pair[0].is_chosen):
                    end, bend = (
                        QPointF(each.x(), each.geometry().center().y()),
                        QPointF(_REACH / 2, 0),
                    )
                    curve = QPainterPath(start)
                    curve.cubicTo(start + bend, end - bend, end)
                    ink = colour("accent" if node.is_chosen else "faint")
                    painter.strokePath(curve, QPen(ink, 2.6 if node.is_chosen else 1.1))
