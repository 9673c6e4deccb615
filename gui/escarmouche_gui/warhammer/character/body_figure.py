"""Armour by location, on a drawn body."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QToolTip, QWidget

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.character import silhouette
from escarmouche.warhammer.character.armour import Protection
from escarmouche.warhammer.locations import Location, rolls_text
from escarmouche.warhammer.terms import LOCATIONS
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font

_LABEL_WIDTH, _LABEL_HEIGHT = 80, 46


class BodyFigure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.armour: Mapping[Location, Protection] = {}
        self.setMinimumSize(250, 168)
        self.setAccessibleName(tr("Armour"))

    def show_armour(self, armour: Mapping[Location, Protection]) -> None:
        self.armour = armour
        words = (labelled(LOCATIONS[at], cover.notation) for at, cover in armour.items())
        self.setAccessibleDescription(", ".join(words))
        self.update()

    def _transform(self) -> QTransform:
        scale = min(self.height() / silhouette.HEIGHT, (self.width() - 2 * _LABEL_WIDTH) / 86)
        left, top = (
            self.width() - silhouette.WIDTH * scale,
            self.height() - silhouette.HEIGHT * scale,
        )
        return QTransform(scale, 0, 0, scale, left / 2, top / 2)

    def _shape(self, location: Location) -> QPainterPath:
        outline = silhouette.OUTLINES[location]
        path = QPainterPath(QPointF(*outline[0]))
        for first, second, end in silhouette.curves(outline):
            path.cubicTo(*first, *second, *end)
        return self._transform().map(path)

    def label_rect(self, location: Location) -> QRectF:
        side, level, _ = silhouette.LABELS[location]
        top = max(1, self._transform().map(QPointF(0, level)).y() - _LABEL_HEIGHT / 2)
        return QRectF(
            0.5 if side < 0 else self.width() - _LABEL_WIDTH - 0.5, top, _LABEL_WIDTH, _LABEL_HEIGHT
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            point, text = QPointF(event.pos()), ""
            for location, cover in self.armour.items():
                if self.label_rect(location).contains(point) or self._shape(location).contains(
                    point
                ):
                    text = f"{labelled(LOCATIONS[location], cover.notation)}\n{cover.explanation}"
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for location, cover in self.armour.items():
                depth = min(255, 52 * cover.points + 30 * bool(cover.leather))
                painter.setPen(QPen(colour("muted"), 1))
                painter.setBrush(colour("accent", depth))
                painter.drawPath(self._shape(location))
            for location, cover in self.armour.items():
                self._paint_label(painter, location, cover)

    def _paint_label(self, painter: QPainter, location: Location, cover: Protection) -> None:
        rect = self.label_rect(location)
        target = self._transform().map(QPointF(*silhouette.LABELS[location][2]))
        painter.setPen(colour("faint"))
        painter.drawLine(rect.center(), target)
        painter.setPen(colour("warning" if cover.badly_layered else "line"))
        painter.setBrush(colour("field"))
        painter.drawRoundedRect(rect, 6, 6)
        across, flags = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag
        painter.setPen(colour("muted"))
        painter.setFont(font(10))
        painter.drawText(rect.adjusted(0, 2, 0, 0), across | flags.AlignTop, LOCATIONS[location])
        painter.drawText(
            rect.adjusted(0, 0, 0, -1), across | flags.AlignBottom, rolls_text(location)
        )
        painter.setPen(colour("text"))
        painter.setFont(font(14 if cover.leather else 17, bold=True))
        painter.drawText(rect, flags.AlignCenter, cover.notation)
        if cover.badly_layered or cover.magical:
            glyph, tone = ("alert", "warning") if cover.badly_layered else ("creation", "accent")
            draw_icon(
                painter, QRectF(rect.right() - 17, rect.top() + 15, 14, 16), glyph, colour(tone), 13
            )
