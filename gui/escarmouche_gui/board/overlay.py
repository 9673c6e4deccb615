"""What the board draws under and over the tokens."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from escarmouche.warhammer.fight.facing import Zone
from escarmouche.warhammer.fight.grid import Square
from escarmouche.warhammer.terms import ZONES
from escarmouche_gui.board.tokens import SQUARE, TokenItem
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font

_ZONE_TINTS: dict[Zone, tuple[str, int]] = {
    "front": ("good", 84),
    "diagonal": ("good", 48),
    "flank": ("warning", 56),
    "rear": ("bad", 48),
}


@dataclass(frozen=True, slots=True)
class Overlay:
    """For the selected fighter. `flanked` are the enemies whom he himself strikes unopposed.

    `reaches` are circles around `origin`, by their captions, with their radii in squares.
    """

    zones: Mapping[Square, Zone] = field(default_factory=dict)
    faced: tuple[str, ...] = ()
    unopposed: tuple[str, ...] = ()
    flanked: tuple[str, ...] = ()
    origin: tuple[float, float] = (0, 0)
    reaches: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sighting:
    """The line from the selected fighter to the one under the pointer."""

    text: str
    is_allowed: bool


def square_rect(square: Square, span: int = 1) -> QRectF:
    return QRectF(square[0] * SQUARE, square[1] * SQUARE, span * SQUARE, span * SQUARE)


def paint_ground(painter: QPainter, rect: QRectF, obstacles: frozenset[Square]) -> None:
    painter.fillRect(rect, colour("field"))
    xs = range(math.floor(rect.left() / SQUARE), math.ceil(rect.right() / SQUARE) + 1)
    ys = range(math.floor(rect.top() / SQUARE), math.ceil(rect.bottom() / SQUARE) + 1)
    for every, ink in ((1, colour("line", 150)), (5, colour("faint", 130))):
        painter.setPen(QPen(ink, 0))
        painter.drawLines(
            [QLineF(x * SQUARE, rect.top(), x * SQUARE, rect.bottom()) for x in xs if not x % every]
            + [
                QLineF(rect.left(), y * SQUARE, rect.right(), y * SQUARE)
                for y in ys
                if not y % every
            ]
        )
    for square in obstacles:
        if square[0] in xs and square[1] in ys:
            painter.fillRect(square_rect(square), colour("muted", 150))
            painter.fillRect(
                square_rect(square), QBrush(colour("field", 110), Qt.BrushStyle.BDiagPattern)
            )


def paint_zones(painter: QPainter, overlay: Overlay) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font(10))
    for square, zone in overlay.zones.items():
        rect = square_rect(square).adjusted(1.5, 1.5, -1.5, -1.5)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(*_ZONE_TINTS[zone]))
        painter.drawRoundedRect(rect, 6, 6)
        painter.setPen(colour("muted"))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, ZONES[zone])
    origin = QPointF(*overlay.origin) * SQUARE
    painter.setFont(font(12, bold=True))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for place, (caption, squares) in enumerate(overlay.reaches.items()):
        radius = squares * SQUARE
        # Solid and thin: dashing a circle many screens wide is slow.
        painter.setPen(QPen(colour("accent", 150), 0))
        painter.drawEllipse(origin, radius, radius)
        painter.setPen(colour("accent"))
        painter.drawText(origin + QPointF(-30, radius + 15 + 2 * place), caption)


def _pill(
    painter: QPainter,
    centre: QPointF,
    text: str,
    fill: QColor,
    ink: QColor,
    size: int = 11,
    away: int = 0,
) -> None:
    """Drawn at the screen's scale, so that it can be read at any zoom.

    With `away`, it hangs above (−1) or below (1) the point, whatever its height.
    """
    painter.save()
    point, window = painter.worldTransform().map(centre), painter.device()
    painter.resetTransform()
    painter.setFont(font(size, bold=True))
    room = QRectF(0, 0, window.width() - 24, 0)
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    rect = QRectF(painter.fontMetrics().boundingRect(room.toRect(), flags, text)).adjusted(
        -6, -2, 6, 2
    )
    rect.moveCenter(point + QPointF(0, away * rect.height() / 2))
    if away:
        rect.moveTop(max(2, min(rect.top(), window.height() - rect.height() - 2)))
    if 0 <= point.x() <= window.width():
        rect.moveLeft(max(2, min(rect.left(), window.width() - rect.width() - 2)))
    painter.setPen(QPen(colour("card"), 1))
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, 8, 8)
    painter.setPen(ink)
    painter.drawText(rect, flags, text)
    painter.restore()


def paint_links(
    painter: QPainter, selected: TokenItem, items: Mapping[str, TokenItem], overlay: Overlay
) -> None:
    """A shield on each foe faced, and ×2 on each who strikes, or is struck, unopposed."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour("text"), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(selected.pos(), selected.radius + 4, selected.radius + 4)
    for label in (*overlay.faced, *overlay.unopposed):
        foe = items[label]
        middle = foe.pos() + QPointF(0.85, -0.85) * foe.radius
        if label in overlay.unopposed:
            _pill(painter, middle, "×2", colour("bad"), colour("card"))
        else:
            painter.setPen(QPen(colour("card"), 1))
            painter.setBrush(colour("good"))
            painter.drawEllipse(middle, 9, 9)
            draw_icon(
                painter,
                QRectF(middle - QPointF(9, 9), middle + QPointF(9, 9)),
                "shield-check",
                colour("card"),
                12,
            )
        if label in overlay.flanked:
            _pill(
                painter,
                foe.pos() - QPointF(0.85, 0.85) * foe.radius,
                "×2",
                colour("good"),
                colour("card"),
            )


def paint_outcome(painter: QPainter, item: TokenItem, text: str, *, hurts: bool) -> None:
    above = item.pos() - QPointF(0, item.radius + 20)
    _pill(painter, above, text, colour("bad" if hurts else "muted"), colour("card"), 17)


def paint_name(painter: QPainter, item: TokenItem) -> None:
    below = item.pos() + QPointF(0, item.radius + 12)
    _pill(painter, below, item.token.stance.label, colour("text", 215), colour("card"))


def paint_sighting(
    painter: QPainter, selected: TokenItem, target: TokenItem, sighting: Sighting
) -> None:
    ink = colour("accent" if sighting.is_allowed else "muted")
    line = QLineF(selected.pos(), target.pos())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(ink, 2.5, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap))
    if (length := line.length()) > selected.radius + target.radius + SQUARE / 2:
        painter.drawLine(
            line.pointAt((selected.radius + 8) / length),
            line.pointAt(1 - (target.radius + 8) / length),
        )
    painter.drawEllipse(target.pos(), target.radius + 6, target.radius + 6)
    away = -1 if target.y() <= selected.y() else 1
    _pill(
        painter,
        target.pos() + QPointF(0, away * (target.radius + 10)),
        sighting.text,
        ink,
        colour("card"),
        12,
        away,
    )
