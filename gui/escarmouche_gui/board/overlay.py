"""What the board draws under and over the tokens."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from escarmouche.common.language import labelled, tr
from escarmouche.warhammer.fight.board.facing import Zone
from escarmouche.warhammer.fight.board.grid import Square, Stance
from escarmouche.warhammer.terms import ZONES
from escarmouche_gui.board.tokens import SQUARE, TokenItem
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour, font

_LEAST_ZOOM_FOR_WORDS = 0.65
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
    """The line from the selected fighter to the one under the pointer.

    A spell has the radius of its `area`, and those `within` it. A charge has the place it `ends`.
    """

    text: str
    is_allowed: bool
    area: float = 0
    within: tuple[str, ...] = ()
    ends: Stance | None = None


def square_rect(square: Square, span: int = 1) -> QRectF:
    return QRectF(square[0] * SQUARE, square[1] * SQUARE, span * SQUARE, span * SQUARE)


def paint_area(painter: QPainter, centre: QPointF, squares: float, tone: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(tone, 200), 0))
    painter.setBrush(colour(tone, 44))
    painter.drawEllipse(centre, squares * SQUARE, squares * SQUARE)


def paint_ring(painter: QPainter, item: TokenItem, tone: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in ((colour("card"), 5), (colour(tone), 2.5)):
        painter.setPen(QPen(ink, width))
        painter.drawEllipse(item.pos(), item.radius + 5, item.radius + 5)


def paint_zones(painter: QPainter, overlay: Overlay) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font(10))
    for square, zone in overlay.zones.items():
        rect = square_rect(square).adjusted(1.5, 1.5, -1.5, -1.5)
        painter.setPen(Qt.PenStyle.NoPen)
        # Over a pale wash, so that the tints can be told apart on a picture.
        for fill in (colour("field", 110), colour(*_ZONE_TINTS[zone])):
            painter.setBrush(fill)
            painter.drawRoundedRect(rect, 6, 6)
        if painter.worldTransform().m11() > _LEAST_ZOOM_FOR_WORDS:
            painter.setPen(colour("muted"))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, ZONES[zone])
    origin = QPointF(*overlay.origin) * SQUARE
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for caption, squares in overlay.reaches.items():
        radius = squares * SQUARE
        # Solid and thin: dashing a circle many screens wide is slow.
        painter.setPen(QPen(colour("accent"), 0))
        painter.drawEllipse(origin, radius, radius)
        paint_pill(
            painter, origin + QPointF(0, radius), caption, colour("card", 210), colour("accent"), 10
        )


def paint_pill(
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
    point, window = painter.worldTransform().map(centre), painter.window()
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
    paint_ring(painter, selected, "text")
    for label in (*overlay.faced, *overlay.unopposed):
        foe = items[label]
        middle = foe.pos() + QPointF(0.85, -0.85) * foe.radius
        if label in overlay.unopposed:
            paint_pill(painter, middle, "×2", colour("bad"), colour("card"))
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
            paint_pill(
                painter,
                foe.pos() - QPointF(0.85, 0.85) * foe.radius,
                "×2",
                colour("good"),
                colour("card"),
            )


def paint_outcome(painter: QPainter, item: TokenItem, text: str, *, hurts: bool) -> None:
    above = item.pos() - QPointF(0, item.radius + 20)
    paint_pill(painter, above, text, colour("bad" if hurts else "muted"), colour("card"), 17)


def paint_name(painter: QPainter, item: TokenItem) -> None:
    below = item.pos() + QPointF(0, item.radius + 12)
    text = item.token.stance.label
    if item.token.public_name:
        text += "  ·  " + labelled(tr("The players see"), item.token.public_name)
    paint_pill(painter, below, text, colour("text", 215), colour("card"))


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
    if ends := sighting.ends:
        painter.drawEllipse(QPointF(*ends.centre) * SQUARE, selected.radius, selected.radius)
    away = -1 if target.y() <= selected.y() else 1
    paint_pill(
        painter,
        target.pos() + QPointF(0, away * max(target.radius + 10, sighting.area * SQUARE)),
        sighting.text,
        ink,
        colour("card"),
        12,
        away,
    )
