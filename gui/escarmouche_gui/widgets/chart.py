"""Chances plotted against whole numbers, as lines or bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from escarmouche.common.chances import percent
from escarmouche.common.language import labelled
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.theme import colour, font, side_colour

_ALIGN = Qt.AlignmentFlag
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


@dataclass(frozen=True, slots=True)
class Series:
    """`bounds` are those of a confidence interval, drawn as a band."""

    name: str
    values: dict[int, float]
    bounds: dict[int, tuple[float, float]] | None = None


def _marker(number: int, at: QPointF) -> QPolygonF:
    """Each series has its own shape, so that colour is not the only signal."""
    corners, turn = ((12, 0), (4, 0.5), (3, 0), (4, 0), (3, 0.5), (5, 0), (6, 0))[number % 7]
    angles = (2 * math.pi * (step + turn) / corners for step in range(corners))
    radius = 3.2 if corners > 4 else 4.2
    return QPolygonF([at + QPointF(math.sin(each), -math.cos(each)) * radius for each in angles])


class Chart(QWidget):
    def __init__(self, name: str, *, bars: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 150)
        self.series: Sequence[Series] = ()
        self.axis, self.advice, self.stressed = "", "", -1
        self._bars, self._plot = bars, QRectF()
        self._xs = range(0)

    def show_series(self, series: Sequence[Series], axis: str, stressed: int = -1) -> None:
        self.series, self.axis, self.stressed = series, axis, stressed
        xs = [x for each in series for x in each.values]
        self._xs = range(min(xs), max(xs) + 1) if xs else range(0)
        self.update()

    def _x(self, x: float) -> float:
        return self._plot.left() + self._plot.width() * (x - self._xs.start + 0.5) / len(self._xs)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._xs:
            x = min(self._xs, key=lambda each: abs(self._x(each) - event.position().x()))
            lines = (labelled(each.name, percent(each.values.get(x, 0))) for each in self.series)
            QToolTip.showText(
                event.globalPosition().toPoint(),
                tip("\n".join((labelled(self.axis, x), *lines))),
                self,
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(11))
            painter.setPen(colour("muted"))
            if not self._xs:
                painter.drawText(
                    self.rect(), _ALIGN.AlignCenter | Qt.TextFlag.TextWordWrap, self.advice
                )
                return
            top = self._paint_legend(painter) if len(self.series) > 1 else 0
            self._plot = QRectF(44, top + 8, self.width() - 50, self.height() - top - 44)
            highest = max(max(each.values.values(), default=0) for each in self.series)
            step = next(
                each for each in (0.01, 0.02, 0.05, 0.1, 0.2) if 5 * each >= highest or each == 0.2
            )
            lines = max(1, math.ceil(highest / step - 1e-9))
            self._paint_axes(painter, step, lines)
            for number, series in enumerate(self.series):
                painter.setOpacity(1 if self.stressed in (-1, number) else 0.5)
                self._paint_series(painter, number, series, step * lines)

    def _paint_legend(self, painter: QPainter) -> float:
        x, y = 44.0, 8.0
        for number, series in enumerate(self.series):
            name = painter.fontMetrics().elidedText(series.name, Qt.TextElideMode.ElideRight, 320)
            width = painter.fontMetrics().horizontalAdvance(name) + 42
            if x + width > self.width() and x > 44:
                x, y = 44, y + 16
            self._paint_line(
                painter, number, [QPointF(x, y), QPointF(x + 22, y)], [QPointF(x + 11, y)]
            )
            painter.setPen(colour("text"))
            painter.drawText(QPointF(x + 27, y + 4), name)
            x += width
        return y + 10

    def _paint_axes(self, painter: QPainter, step: float, lines: int) -> None:
        plot = self._plot
        for line in range(lines + 1):
            y = plot.bottom() - plot.height() * line / lines
            painter.setPen(colour("line"))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(colour("muted"))
            text = f"{round(100 * step * line)}\u00a0%"
            painter.drawText(
                QRectF(0, y - 8, 38, 16), _ALIGN.AlignRight | _ALIGN.AlignVCenter, text
            )
        for x in self._xs[:: math.ceil(len(self._xs) * 24 / plot.width())]:
            painter.drawText(
                QRectF(self._x(x) - 20, plot.bottom() + 3, 40, 14), _ALIGN.AlignCenter, str(x)
            )
        painter.drawText(
            QRectF(plot.left(), plot.bottom() + 19, plot.width(), 16), _ALIGN.AlignCenter, self.axis
        )

    def _paint_series(self, painter: QPainter, number: int, series: Series, ceiling: float) -> None:
        def point(x: int, value: float) -> QPointF:
            return QPointF(
                self._x(x), self._plot.bottom() - self._plot.height() * min(1, value / ceiling)
            )

        points = [point(*each) for each in sorted(series.values.items())]
        if self._bars:
            half = min(24, 0.38 * self._plot.width() / len(self._xs))
            for each in points:
                painter.fillRect(
                    QRectF(each - QPointF(half, 0), QPointF(each.x() + half, self._plot.bottom())),
                    colour("fill"),
                )
            return
        if bounds := sorted((series.bounds or {}).items()):
            wash = side_colour(number)
            wash.setAlpha(36)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            edges = [point(x, low) for x, (low, _) in bounds] + [
                point(x, high) for x, (_, high) in bounds[::-1]
            ]
            painter.drawPolygon(QPolygonF(edges))
        self._paint_line(painter, number, points, points if len(self._xs) < 60 else [])

    def _paint_line(
        self, painter: QPainter, number: int, points: list[QPointF], marks: list[QPointF]
    ) -> None:
        ink = side_colour(number)
        painter.setPen(QPen(ink, 2.6 if number == self.stressed else 1.6, _DASHES[number // 6 % 3]))
        painter.drawPolyline(QPolygonF(points))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for each in marks:
            painter.drawPolygon(_marker(number, each))
