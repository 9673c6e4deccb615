"""A figure against its limits, and a figure with its caption."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from escarmouche_gui.widgets.basics import column, label, tip
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font


class Gauge(QWidget):
    """A bar with a notch at each limit. A breach shows by its icon as well as by its colour."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(84, 48)
        self.figure, self.bounds, self.is_met = "", "", True
        self._value = 0.0
        self._notches: list[int] = []

    def show_value(
        self, value: float, notches: list[int], figure: str, bounds: str, *, is_met: bool, why: str
    ) -> None:
        self.setToolTip(tip(why))
        shown = self._value, self._notches, self.figure, self.bounds, self.is_met
        if shown == (value, notches, figure, bounds, is_met):
            return
        self._value, self._notches = value, notches
        self.figure, self.bounds, self.is_met = figure, bounds, is_met
        self.setAccessibleDescription(f"{figure} ({bounds})")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, ink = self.width(), colour("accent" if self.is_met else "bad")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(11, bold=True))
            painter.setPen(colour("muted"))
            painter.drawText(0, 11, self.accessibleName())
            painter.setFont(font(17, bold=True))
            painter.setPen(colour("text" if self.is_met else "bad"))
            painter.drawText(0, 32, self.figure)
            after = painter.fontMetrics().horizontalAdvance(self.figure) + 5
            painter.setFont(font(11))
            painter.setPen(colour("muted"))
            painter.drawText(after, 32, f"({self.bounds})")
            if not self.is_met:
                draw_icon(painter, QRectF(width - 16, 18, 16, 16), "alert-circle", ink)
            scale = width / (1.08 * max(1.0, self._value, *self._notches))
            painter.setPen(Qt.PenStyle.NoPen)
            for length, fill in ((width, colour("line")), (self._value * scale, ink)):
                painter.setBrush(fill)
                painter.drawRoundedRect(QRectF(0, 40, length, 5), 2.5, 2.5)
            for notch in self._notches:
                painter.fillRect(QRectF(notch * scale, 37.5, 1.5, 10), colour("text"))


class Stat(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.figure = label("", "figure", wrap=True)
        self.remark = label("", "small", wrap=True)
        self.setLayout(column(label(name, "caption"), self.figure, self.remark, None, spacing=0))

    def show_value(self, figure: object, why: str, remark: str = "") -> None:
        self.figure.setText(str(figure))
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        self.setToolTip(tip(why))
