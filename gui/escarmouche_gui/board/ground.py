"""The ground of the board: its picture, grid, obstacles, walls, labels and fog."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QImageReader, QPainter, QPen, QPixmap, QTransform

from escarmouche.warhammer.fight.board.battle_map import Backdrop, Caption, Wall
from escarmouche.warhammer.fight.board.fog import NO_FOG, Fog
from escarmouche.warhammer.fight.board.grid import Square
from escarmouche_gui.board.overlay import paint_pill, square_rect
from escarmouche_gui.board.tokens import SQUARE
from escarmouche_gui.widgets.theme import colour
from escarmouche_gui.widgets.workers import started

_FOG, _DOOR, _WALL = QColor("#171a20"), QColor("#e0a030"), QColor("#2b2f36")
_WINDOW, _SECRET = QColor("#8fd3f4"), QColor("#b46be0")
_SMALLEST_PICTURE = 256


@dataclass(frozen=True, slots=True)
class Ground:
    """The game master sees through the fog."""

    obstacles: frozenset[Square] = frozenset()
    backdrop: Backdrop | None = None
    walls: tuple[Wall, ...] = ()
    captions: tuple[Caption, ...] = ()
    fog: Fog = NO_FOG
    for_players: bool = False

    @property
    def picture_rect(self) -> QRectF:
        place = self.backdrop
        sides = (place.x, place.y, place.width, place.height) if place else (0, 0, 0, 0)
        return QRectF(*(SQUARE * each for each in sides))


def _halvings(picture: bytes) -> list[QImage]:
    """Each half as wide as the last, so that a picture stays smooth at any zoom."""
    source = QBuffer()
    source.setData(picture)
    sizes = [QImageReader(source).read()]  # which, unlike fromData, lets the window run meanwhile
    while sizes[-1].width() > _SMALLEST_PICTURE:
        half = sizes[-1].width() // 2
        sizes.append(sizes[-1].scaledToWidth(half, Qt.TransformationMode.SmoothTransformation))
    return sizes


@lru_cache(maxsize=1)
def _sizes_of(picture: bytes) -> Future[list[QImage]]:
    return started(lambda: _halvings(picture))


def lacks_its_picture(ground: Ground) -> bool:
    """It is still being read, in another thread."""
    return ground.backdrop is not None and not _sizes_of(ground.backdrop.picture).done()


class GroundPainter:
    """It keeps each layer as a pixmap, so that lifting some fog scales no picture anew."""

    def __init__(self) -> None:
        self._layers: dict[str, tuple[object, QPixmap]] = {}

    def pixmap(self, ground: Ground, size: QSize, ratio: float, transform: QTransform) -> QPixmap:
        seen = transform.inverted()[0].mapRect(QRectF(0, 0, size.width(), size.height()))

        def layer(name: str, shown: object, paint: Callable[[QPainter], None]) -> QPixmap:
            key = shown, size, ratio, transform, colour("field")
            if name not in self._layers or self._layers[name][0] != key:
                made = QPixmap(size * ratio)
                made.setDevicePixelRatio(ratio)
                if name == "walls":
                    made.fill(Qt.GlobalColor.transparent)
                with QPainter(made) as painter:
                    painter.setTransform(transform)
                    paint(painter)
                self._layers[name] = key, made
            return self._layers[name][1]

        def whole(painter: QPainter) -> None:
            def lay(pixmap: QPixmap) -> None:
                painter.resetTransform()
                painter.drawPixmap(0, 0, pixmap)
                painter.setTransform(transform)

            floor = ground.backdrop, ground.obstacles
            lay(layer("floor", floor, lambda own: _paint_floor(own, seen, ground)))
            if not ground.for_players:
                _paint_fog(painter, seen, ground)
            if ground.walls:
                lay(layer("walls", ground.walls, lambda own: _paint_walls(own, ground.walls)))
            if ground.for_players:
                _paint_fog(painter, seen, ground)
            _paint_captions(painter, ground)

        return layer("whole", ground, whole)


def _paint_floor(painter: QPainter, rect: QRectF, ground: Ground) -> None:
    painter.fillRect(rect, colour("field"))
    _paint_grid(painter, rect, colour("line", 150), colour("faint", 130))
    if ground.backdrop:
        place = ground.picture_rect
        wanted = place.width() * painter.deviceTransform().m11()
        sizes = _sizes_of(ground.backdrop.picture).result()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, next((e for e in sizes[::-1] if e.width() >= wanted), sizes[0]))
        _paint_grid(painter, rect & place, QColor(0, 0, 0, 60), QColor(0, 0, 0, 60))
    hatching = QBrush(colour("field", 110), Qt.BrushStyle.BDiagPattern)
    for each in map(square_rect, ground.obstacles):
        if each.intersects(rect):
            painter.fillRect(each, colour("muted", 150))
            painter.fillRect(each, hatching)


def _paint_captions(painter: QPainter, ground: Ground) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for caption in ground.captions:
        fill, ink = ("warning_wash", "warning") if caption.secret else ("card", "text")
        centre = QPointF(caption.x, caption.y) * SQUARE
        paint_pill(painter, centre, caption.text, colour(fill, 230), colour(ink), 12)


def _paint_grid(painter: QPainter, rect: QRectF, thin: QColor, fifth: QColor) -> None:
    xs = range(math.ceil(rect.left() / SQUARE), math.floor(rect.right() / SQUARE) + 1)
    ys = range(math.ceil(rect.top() / SQUARE), math.floor(rect.bottom() / SQUARE) + 1)
    for every, ink in ((1, thin), (5, fifth)):
        painter.setPen(QPen(ink, 0))
        painter.drawLines(
            [QLineF(x * SQUARE, rect.top(), x * SQUARE, rect.bottom()) for x in xs if not x % every]
            + [
                QLineF(rect.left(), y * SQUARE, rect.right(), y * SQUARE)
                for y in ys
                if not y % every
            ]
        )


def _paint_fog(painter: QPainter, rect: QRectF, ground: Ground) -> None:
    """Without antialiasing, which would show seams between its rows."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    ink = QColor(_FOG)
    ink.setAlpha(255 if ground.for_players else 120)
    rows = range(math.floor(rect.top() / SQUARE), math.ceil(rect.bottom() / SQUARE))
    for x, y, length in Fog({y: bits for y, bits in ground.fog.rows.items() if y in rows}).runs:
        painter.fillRect(QRectF(x * SQUARE, y * SQUARE, length * SQUARE, SQUARE), ink)


def _paint_walls(painter: QPainter, walls: tuple[Wall, ...]) -> None:
    """Each over a pale edge, to stand out on any picture. An open door is dotted."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    least = 1 / painter.worldTransform().m11()
    solid, dotted = Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine
    for door, ink, width, style in (
        (None, _WALL, 5, solid),
        ("closed", _DOOR, 11, solid),
        ("open", _DOOR, 5, dotted),
        ("secret", _SECRET, 11, solid),
        ("window", _WINDOW, 4, solid),
    ):
        lines = [
            QLineF(*(SQUARE * at for at in (each.x1, each.y1, each.x2, each.y2)))
            for each in walls
            if ("secret" if each.secret else "window" if each.window else each.door) == door
        ]
        thickness = max(width, width * least / 2.5)
        cap = Qt.PenCapStyle.FlatCap if door else Qt.PenCapStyle.SquareCap
        if style == solid:
            painter.setPen(
                QPen(_WALL if door else QColor("#e8e6e0"), thickness + 2 * least, solid, cap)
            )
            painter.drawLines(lines)
        painter.setPen(QPen(ink, thickness, style, cap))
        painter.drawLines(lines)
