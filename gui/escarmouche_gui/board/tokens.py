"""Fighters, as they are drawn on the board."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from escarmouche.warhammer.fight.board.grid import FACINGS, Stance
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font, side_colour

SQUARE = 64
_FACE_PIXELS = 192
_RADII = {"small": 13.5, "normal": 23.0, "large": 52.0}
# Each side has its own outline too, so that colour is not the only sign of it.
_SIDE_CORNERS = (0, 8, 6, 5, 10, 7)


def side_shape(side: int, radius: float) -> QPainterPath:
    path, corners = QPainterPath(), _SIDE_CORNERS[side % len(_SIDE_CORNERS)]
    if not corners:
        path.addEllipse(QPointF(), radius, radius)
        return path
    angles = [(2 * corner + 1) * math.pi / corners for corner in range(corners + 1)]
    path.addPolygon(QPolygonF([QPointF(math.sin(a), math.cos(a)) * radius * 1.05 for a in angles]))
    return path


def initials(label: str) -> str:
    """ "Orque 12" is "O12", and "Edrindel" is "Ed"."""
    words = label.split()
    return (
        f"{words[0][0]}{words[-1][-2:]}"
        if len(words) > 1 and words[-1].isdecimal()
        else words[0][:2]
    )


@dataclass(frozen=True, slots=True)
class Token:
    """`health` runs from 1 down to 0, and is None where it is not to be shown."""

    stance: Stance
    side: int
    health: float | None = None
    glyphs: tuple[str, ...] = ()
    is_fallen: bool = False
    is_hidden: bool = False
    is_acting: bool = False
    tip: str = ""
    portrait: bytes = b""
    # The radius in squares of a zone around him.
    area: float = 0
    # On the game master's board: what the players call him, if not by his label.
    public_name: str = ""


@lru_cache(maxsize=128)
def _face(portrait: bytes) -> QImage:
    """A square from the top of the picture, where the head is."""
    whole = QImage.fromData(portrait)
    side = min(whole.width(), whole.height())
    square = whole.copy((whole.width() - side) // 2, (whole.height() - side) // 5, side, side)
    smooth = Qt.TransformationMode.SmoothTransformation
    return square if square.isNull() else square.scaledToWidth(_FACE_PIXELS, smooth)


class TokenItem(QGraphicsItem):
    def __init__(self, token: Token) -> None:
        super().__init__()
        self.token = token
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    @property
    def radius(self) -> float:
        return _RADII[self.token.stance.size]

    def show_token(self, token: Token, centre: QPointF) -> None:
        old = self.token
        if old.stance.size != token.stance.size:
            self.prepareGeometryChange()
        self.token = token
        self.setPos(centre)
        self.setZValue(0 if token.is_fallen else 1 + centre.y() / 1e6)
        self.setOpacity(0.45 if token.is_hidden else 0.6 if token.is_fallen else 1)
        self.setToolTip(tip(token.tip))
        if old != token:
            self.update()

    def nose(self) -> QPointF:
        """The tip that shows the facing, and that a drag turns."""
        angle = FACINGS.index(self.token.stance.facing) * math.pi / 4
        return QPointF(math.sin(angle), -math.cos(angle)) * (self.radius + self._nose_length())

    def _nose_length(self) -> float:
        return min(11, self.radius * 0.42)

    def boundingRect(self) -> QRectF:
        reach = self.radius + 14
        return QRectF(-reach, -reach, 2 * reach, 2 * reach)

    def shape(self) -> QPainterPath:
        path = side_shape(0, self.radius + 2)
        path.addEllipse(self.nose() * 0.92, 7, 7)
        path.setFillRule(Qt.FillRule.WindingFill)
        return path

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        token, radius = self.token, self.radius
        ink = QColor("#74787f") if token.is_fallen else side_colour(token.side)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        halo = QRadialGradient(
            QPointF(0, 0 if token.is_acting else 2), radius + (13 if token.is_acting else 5)
        )
        halo.setColorAt(
            0.68, QColor(255, 196, 46, 255) if token.is_acting else QColor(0, 0, 0, 110)
        )
        halo.setColorAt(1, QColor(255, 196, 46, 0) if token.is_acting else QColor(0, 0, 0, 0))
        painter.fillRect(self.boundingRect(), halo)
        if not token.is_fallen:
            tip_point = self.nose()
            across = QPointF(-tip_point.y(), tip_point.x()) * min(0.36, 17 / radius)
            painter.setPen(QPen(colour("card"), 1.2))
            painter.setBrush(colour("text"))
            painter.drawPolygon(
                QPolygonF([tip_point, tip_point * 0.58 + across, tip_point * 0.58 - across])
            )
        face = QRadialGradient(QPointF(-radius * 0.3, -radius * 0.4), radius * 1.6)
        face.setColorAt(0, ink.lighter(122))
        face.setColorAt(1, ink.darker(128))
        painter.setBrush(face)
        painter.setPen(
            QPen(
                colour("card"),
                1.5,
                Qt.PenStyle.DashLine if token.is_hidden else Qt.PenStyle.SolidLine,
            )
        )
        painter.drawPath(side_shape(token.side, radius))
        has_face = bool(token.portrait) and self._paint_face(painter)
        if token.health is not None and not token.is_fallen:
            self._paint_health(painter, token.health)
        painter.setPen(QColor("white"))
        painter.setFont(font(round(min(26, radius * 0.66)), bold=True))
        mark = initials(token.stance.label)
        if not has_face:
            painter.drawText(self.boundingRect(), Qt.AlignmentFlag.AlignCenter, mark)
        elif mark[1:].isdecimal():  # copies share a face
            badge = QRectF(-radius, -radius, 0.9 * radius, 0.8 * radius)
            painter.setBrush(ink)
            painter.setPen(QPen(QColor("white"), 1))
            painter.drawEllipse(badge)
            painter.setFont(font(round(radius * 0.5), bold=True))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, mark[1:])
        self._paint_glyphs(painter)
        if token.public_name:
            self._paint_public_mark(painter)

    def _paint_public_mark(self, painter: QPainter) -> None:
        """The letters that his token bears on the players' screen."""
        badge = QRectF(self.radius - 23, -self.radius - 9, 36, 15)
        painter.setPen(QPen(colour("line"), 1))
        painter.setBrush(colour("card"))
        painter.drawRoundedRect(badge, 7, 7)
        draw_icon(painter, badge.adjusted(2, 0, -21, 0), "eye-outline", colour("muted"), 11)
        painter.setPen(colour("text"))
        painter.setFont(font(10, bold=True))
        mark = initials(self.token.public_name)
        painter.drawText(badge.adjusted(13, 0, -1, 0), Qt.AlignmentFlag.AlignCenter, mark)

    def _paint_face(self, painter: QPainter) -> bool:
        """Within the ring, so that the side's colour still shows."""
        if (face := _face(self.token.portrait)).isNull():
            return False
        reach = self.radius * 0.78
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipPath(side_shape(0, reach))
        painter.drawImage(QRectF(-reach, -reach, 2 * reach, 2 * reach), face)
        painter.restore()
        return True

    def _paint_health(self, painter: QPainter, health: float) -> None:
        width = max(2.0, min(5.0, self.radius / 7))
        reach = self.radius - width - 1
        ring = QRectF(-reach, -reach, 2 * reach, 2 * reach)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(0, 0, 0, 110), width))
        painter.drawEllipse(ring)
        painter.setPen(QPen(QColor(255, 255, 255, 225), width, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, 90 * 16, round(360 * 16 * health))

    def _paint_glyphs(self, painter: QPainter) -> None:
        size = 16 if self.radius > 20 else 11
        for place, glyph in enumerate(self.token.glyphs[:4]):
            angle = math.radians(135 + 44 * place * min(1, 24 / self.radius))
            centre = QPointF(math.sin(angle), -math.cos(angle)) * self.radius
            painter.setPen(QPen(colour("line"), 1))
            painter.setBrush(colour("card"))
            painter.drawEllipse(centre, size / 2, size / 2)
            rect = QRectF(centre.x() - size, centre.y() - size, 2 * size, 2 * size)
            draw_icon(painter, rect, glyph, colour("bad"), size - 4)
