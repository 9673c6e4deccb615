"""The round: everyone's phases, from the highest down."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from escarmouche.common.language import tr
from escarmouche_gui.board.tokens import side_shape
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font, side_colour

Stage = Literal["coming", "now", "done", "defended", "lost"]
_CHIP_HEIGHT, _TOP, _GAP, _ROWS = 23, 20, 3, 2


@dataclass(frozen=True, slots=True)
class Beat:
    """One attack of one fighter. Beats with one `order` go together, under their `caption`."""

    order: int
    caption: str
    label: str
    side: int
    stage: Stage


class _Strip(QWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.chips: list[tuple[QRectF, Beat]] = []
        self._groups: list[tuple[QRectF, str, bool]] = []
        self.selected = ""

    def lay_out(self, beats: Sequence[Beat]) -> None:
        metrics, left = QFontMetrics(font(12, bold=True)), 2.0
        self.chips, self._groups = [], []
        for _, tied in groupby(beats, lambda beat: beat.order):
            group, start = list(tied), left
            left += 4
            for first in range(0, len(group), _ROWS):
                stack = group[first : first + _ROWS]
                width = 34 + max(metrics.horizontalAdvance(beat.label) for beat in stack)
                self.chips += [
                    (QRectF(left, _TOP + at * (_CHIP_HEIGHT + _GAP), width, _CHIP_HEIGHT), beat)
                    for at, beat in enumerate(stack)
                ]
                left += width + _GAP
            frame = QRectF(start, 1, left + 1 - start, _TOP + _ROWS * (_CHIP_HEIGHT + _GAP))
            self._groups.append(
                (frame, group[0].caption, any(beat.stage == "now" for beat in group))
            )
            left += 7
        self.setMinimumWidth(round(left))
        self.update()

    def _beat_at(self, point: QPointF) -> Beat | None:
        return next((beat for rect, beat in self.chips if rect.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if beat := self._beat_at(event.position()):
            self.picked.emit(beat.label)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            beat = self._beat_at(QPointF(event.pos()))
            stages = {
                "coming": tr("still to come"),
                "now": tr("acts now"),
                "done": tr("done"),
                "defended": tr("spent on a defence"),
                "lost": tr("cannot be used"),
            }
            QToolTip.showText(
                event.globalPos(), tip(f"{beat.label}\n{stages[beat.stage]}") if beat else "", self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = QRectF(event.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12, bold=True))
            for frame, caption, is_now in self._groups:
                painter.setPen(QPen(QColor("#e3a612"), 2) if is_now else QPen(colour("line"), 1))
                painter.setBrush(colour("warning_wash" if is_now else "card"))
                painter.drawRoundedRect(frame, 7, 7)
                painter.setPen(colour("text" if is_now else "muted"))
                painter.drawText(frame.topLeft() + QPointF(7, 14), caption)
            for rect, beat in self.chips:
                if rect.intersects(seen):
                    self._paint_chip(painter, rect, beat)

    def _paint_chip(self, painter: QPainter, rect: QRectF, beat: Beat) -> None:
        is_now, is_over = beat.stage == "now", beat.stage in ("done", "defended", "lost")
        ink = side_colour(beat.side)
        wash = QColor(ink)
        wash.setAlpha(255 if is_now else 14 if is_over else 46)
        painter.setPen(
            QPen(colour("text"), 1.5)
            if beat.label == self.selected and not is_over
            else Qt.PenStyle.NoPen
        )
        painter.setBrush(wash)
        painter.drawRoundedRect(rect, 11, 11)
        mark = QRectF(rect.left() + 3, rect.top(), 20, rect.height())
        if beat.stage in ("done", "defended"):
            draw_icon(
                painter, mark, "check" if beat.stage == "done" else "shield", colour("muted"), 13
            )
        else:
            painter.fillPath(
                side_shape(beat.side, 5.5).translated(mark.center()),
                QColor("white") if is_now else ink,
            )
        face = font(12, bold=is_now)
        face.setStrikeOut(beat.stage in ("defended", "lost"))
        painter.setFont(face)
        painter.setPen(QColor("white") if is_now else colour("muted" if is_over else "text"))
        painter.drawText(rect.adjusted(24, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, beat.label)


class Timeline(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.strip = _Strip()
        self.picked = self.strip.picked
        self.beats: Sequence[Beat] = ()
        self.setAccessibleName(tr("Order"))
        self.setWidget(self.strip)
        self.setWidgetResizable(True)
        self.strip.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_TOP + _ROWS * (_CHIP_HEIGHT + _GAP) + 13)

    def sizeHint(self) -> QSize:
        return QSize(300, self.height())

    def show_beats(self, beats: Sequence[Beat], selected: str = "") -> None:
        self.strip.selected = selected
        self.strip.update()
        if beats == self.beats:
            return
        self.beats = beats
        self.strip.lay_out(beats)
        self._scroll_to_now()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_now()

    def _scroll_to_now(self) -> None:
        self.strip.resize(
            max(self.strip.minimumWidth(), self.viewport().width()), self.strip.height()
        )
        if now := next((rect for rect, beat in self.strip.chips if beat.stage == "now"), None):
            self.ensureVisible(round(now.center().x()), 0, min(300, self.width() // 2), 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - event.angleDelta().y() - event.angleDelta().x())
