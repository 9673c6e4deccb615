"""The tools that draw on the board, and the gesture that is under way with one of them."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from escarmouche.common.distances import distance_text
from escarmouche.common.language import tr
from escarmouche.warhammer.fight.board.backdrops import ALIGNED_SQUARES
from escarmouche.warhammer.fight.board.battle_map import Point
from escarmouche.warhammer.fight.board.grid import EDGE, Square
from escarmouche_gui.board.overlay import paint_pill, square_rect
from escarmouche_gui.board.tokens import SQUARE
from escarmouche_gui.widgets.theme import colour

ToolId = Literal[
    "obstacle", "wall", "door", "secret", "window", "cover", "reveal", "caption", "ruler", "align"
]


class Tool(NamedTuple):
    title: str
    glyph: str
    key: str
    hint: str


def drawing_tools() -> dict[ToolId, Tool]:
    return {
        "wall": Tool(
            tr("Draw walls"),
            "vector-line",
            "L",
            tr("Drag from corner to corner. Click a wall or a door to erase it."),
        ),
        "door": Tool(
            tr("Draw doors"),
            "door",
            "D",
            tr(
                "Drag from corner to corner. A click opens or closes a door, with any tool put "
                "down."
            ),
        ),
        "secret": Tool(
            tr("Draw secret doors"),
            "door-closed-lock",
            "S",
            tr("Drag from corner to corner, or click a door. With no tool, a click finds it."),
        ),
        "window": Tool(
            tr("Draw windows"),
            "window-closed-variant",
            "I",
            tr("Drag from corner to corner. A window stops people, but not sight or missiles."),
        ),
        "obstacle": Tool(
            tr("Draw obstacles"), "wall", "O", tr("Drag over squares to fill or to clear them.")
        ),
        "cover": Tool(
            tr("Lay fog"),
            "weather-fog",
            "F",
            tr("Drag over an area, or click within a closed room."),
        ),
        "reveal": Tool(
            tr("Lift fog"),
            "eye-outline",
            "V",
            tr("Drag over an area, or click within a closed room."),
        ),
        "caption": Tool(
            tr("Write labels"),
            "format-text",
            "N",
            tr("Click to add a label, or on one to change it."),
        ),
        "ruler": Tool(tr("Measure"), "ruler", "M", tr("Drag between two squares.")),
        "align": Tool(
            tr("Align the grid"),
            "grid",
            "G",
            tr("Drag a box over exactly 3 × 3 squares of the picture."),
        ),
    }


def square_of(point: Point) -> Square:
    return max(-EDGE, min(EDGE, math.floor(point[0]))), max(-EDGE, min(EDGE, math.floor(point[1])))


def _corner(point: Point) -> Point:
    return float(max(-EDGE, min(EDGE, round(point[0])))), float(
        max(-EDGE, min(EDGE, round(point[1])))
    )


def squares_between(start: Square, end: Square) -> list[Square]:
    """Each one on the way, so that a quick drag leaves no gap."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return [
        (start[0] + round(dx * at / steps), start[1] + round(dy * at / steps))
        for at in range(steps + 1)
    ]


@dataclass(frozen=True, slots=True)
class Stroke:
    """From `start` to `end`, in squares. It is a click until it `is_dragged`."""

    tool: ToolId
    start: Point
    end: Point
    is_dragged: bool = False
    squares: tuple[Square, ...] = ()

    def drawn_to(self, point: Point) -> "Stroke":
        passed = (
            squares_between(square_of(self.end), square_of(point))
            if self.tool == "obstacle"
            else ()
        )
        return Stroke(
            self.tool, self.start, point, True, tuple(dict.fromkeys((*self.squares, *passed)))
        )

    @property
    def corners(self) -> tuple[Point, Point]:
        return _corner(self.start), _corner(self.end)

    def paint(self, painter: QPainter, scale: float) -> None:
        """`scale` is in yards to the square."""
        pen = QPen(colour("accent"), 3, c=Qt.PenCapStyle.RoundCap)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.setBrush(colour("accent", 60))
        first, last = square_of(self.start), square_of(self.end)
        if self.tool == "obstacle":
            for square in self.squares:
                painter.fillRect(square_rect(square), colour("accent", 110))
        elif self.tool in ("wall", "door", "secret", "window"):
            painter.drawLine(*(QPointF(*each) * SQUARE for each in self.corners))
        elif self.tool in ("cover", "reveal"):
            painter.drawRect(square_rect(first).united(square_rect(last)))
        elif self.tool == "ruler":
            line = QLineF(square_rect(first).center(), square_rect(last).center())
            painter.drawLine(line)
            yards = distance_text(round(math.dist(first, last) * scale, 1))
            paint_pill(painter, line.p2(), str(yards), colour("accent"), colour("card"), 13, -1)
        elif self.tool == "align":
            box = QRectF(QPointF(*self.start) * SQUARE, QPointF(*self.end) * SQUARE).normalized()
            painter.drawRect(box)
            painter.setPen(QPen(colour("accent"), 0))
            for share in (at / ALIGNED_SQUARES for at in range(1, ALIGNED_SQUARES)):
                x, y = box.left() + share * box.width(), box.top() + share * box.height()
                painter.drawLines(
                    [QLineF(x, box.top(), x, box.bottom()), QLineF(box.left(), y, box.right(), y)]
                )
