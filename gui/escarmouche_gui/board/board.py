"""The board that a game master works on, by mouse or by keyboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from escarmouche.common.language import tr
from escarmouche.warhammer.fight.board.battle_map import Point
from escarmouche.warhammer.fight.board.grid import FACINGS, Square, Stance, bearing, turned
from escarmouche.warhammer.fight.board.walls import wall_near
from escarmouche_gui.board.drawing import Stroke, ToolId, drawing_tools, square_of
from escarmouche_gui.board.overlay import square_rect
from escarmouche_gui.board.tokens import SQUARE, Token, TokenItem
from escarmouche_gui.board.view import BoardView
from escarmouche_gui.widgets.basics import action, column, panel, tool
from escarmouche_gui.widgets.controls import finish_typing
from escarmouche_gui.widgets.theme import colour

_Key, _Button = Qt.Key, Qt.MouseButton
_ON_A_DOOR = 0.13
_STEPS: dict[int, Square] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class Board(BoardView):
    """It only proposes: a token stays where the editor's next `show_tokens` puts it."""

    picked = Signal(str)  # select this fighter, or none
    clicked = Signal(str)  # a plain click, or Enter, on this fighter
    placed = Signal(object)  # a Stance
    drawn = Signal(object)  # a Stroke
    tapped = Signal(object)  # a plain click on the ground, at this Point
    marks_changed = Signal()
    escaped = Signal()
    tool_changed = Signal(str)  # how to use the new one
    removed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self._press: QPoint | None = None
        self._held: tuple[TokenItem, Token, QPointF] | None = None
        self._is_turning = self._is_dragging = False
        self.tool: ToolId | None = None
        self.stroke: Stroke | None = None
        self.cursor_square: Square | None = None
        self.yards_a_square = 2.0
        # The editor's hook: how a token that is brought to a square ends up standing.
        self.arrival: Callable[[Stance], Stance] = lambda stance: stance
        # Another: whether it has its own use for a click on this square.
        self.square_taker: Callable[[Square], bool] = lambda _: False
        self._tools = {
            key: action(self, each.title, partial(self.toggle_tool, key), each.glyph, each.key)
            for key, each in drawing_tools().items()
        }
        for each in self._tools.values():
            each.setCheckable(True)
        action(
            self,
            tr("Select the whole side"),
            self._mark_side,
            "",
            QKeySequence.StandardKey.SelectAll,
        )
        self.view_actions = [
            action(self, tr("Turn left"), partial(self._turn, -1), "rotate-left", "Shift+Left"),
            action(self, tr("Turn right"), partial(self._turn, 1), "rotate-right", "Shift+Right"),
            action(self, tr("Zoom out"), partial(self.zoom, 0.8), "magnify-minus-outline", "-"),
            action(self, tr("Zoom in"), partial(self.zoom, 1.25), "magnify-plus-outline", "+", "="),
            action(self, tr("Show everyone"), self.fit, "fit-to-screen-outline", "Home"),
        ]

    def tools(self, first: QWidget) -> QWidget:
        """A strip to stand beside the board. It gives way when a question needs the room."""
        buttons = [tool(each) for each in (*self._tools.values(), *self.view_actions)]
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        drawing, viewing = buttons[: len(self._tools)], buttons[len(self._tools) :]
        strip = panel(column(first, *drawing, None, *viewing, spacing=0))
        strip.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        return strip

    def toggle_tool(self, key: ToolId) -> None:
        self.tool, self.stroke = None if key == self.tool else key, None
        for other, each in self._tools.items():
            each.setChecked(other == self.tool)
        self.cursor_square = None
        self.viewport().setCursor(
            Qt.CursorShape.CrossCursor if self.tool else Qt.CursorShape.ArrowCursor
        )
        self.tool_changed.emit(drawing_tools()[self.tool].hint if self.tool else "")
        self.setFocus()
        self.viewport().update()

    @property
    def chosen(self) -> tuple[str, ...]:
        """The selected fighter, then those marked with him."""
        others = (each for each in self.tokens if each in self.marked and each != self.selected)
        return (self.selected, *others) if self.selected else ()

    def mark(self, labels: set[str]) -> None:
        self.marked = labels - {self.selected}
        self.marks_changed.emit()
        self.viewport().update()

    def _mark_side(self) -> None:
        if own := self.tokens.get(self.selected):
            tokens = ((label, each.token) for label, each in self.tokens.items())
            self.mark(
                {
                    label
                    for label, each in tokens
                    if each.side == own.token.side and not each.is_fallen
                }
            )

    def _token_at(self, point: QPoint) -> TokenItem | None:
        return next((item for item in self.items(point) if isinstance(item, TokenItem)), None)

    def _turn(self, eighths: int) -> None:
        if item := self.tokens.get(self.selected):
            self.placed.emit(
                item.token.stance._replace(facing=turned(item.token.stance.facing, eighths))
            )

    def _facing(self, item: TokenItem, point: QPoint) -> Stance:
        offset = self.mapToScene(point) - item.pos()
        return item.token.stance._replace(facing=FACINGS[bearing(offset.x(), offset.y())])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        # A door can be clicked even under the tip of one who faces it.
        doors = (each for each in self.ground.walls if each.door)
        item = None if wall_near(doors, self.point_at(point), _ON_A_DOOR) else self._token_at(point)
        self._press, self._is_dragging, self._held = point, False, None
        self.stroke = None
        if event.button() == _Button.RightButton:
            self._press = None
            if item:
                self.picked.emit(item.token.stance.label)
            elif selected := self.tokens.get(self.selected):
                self.placed.emit(self._facing(selected, point))
        elif event.button() == _Button.LeftButton and self.tool:
            self.cursor_square = None
            self._begin_stroke(self.tool, self.point_at(point))
        elif event.button() == _Button.LeftButton and item:
            self._held = item, item.token, item.pos()
            self._is_turning = QLineF(item.pos(), self.mapToScene(point)).length() > item.radius

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Not a second click: a double click must not strike twice."""
        self._press = None

    def _begin_stroke(self, tool: ToolId, point: Point) -> None:
        self.stroke = Stroke(tool, point, point, squares=(square_of(point),))
        self.viewport().update()

    def _end_stroke(self, stroke: Stroke) -> None:
        """A measure stays in sight until the next gesture."""
        self.stroke = stroke if stroke.tool == "ruler" else None
        self.viewport().update()
        self.drawn.emit(stroke)

    def _cursor(self) -> Square:
        return self.cursor_square or self.square_at(self.viewport().rect().center())

    def _pointed(self) -> Point:
        """Near the middle of the cursor's square, and nearest to its north-west corner."""
        x, y = self._cursor()
        return x + 0.45, y + 0.45

    def _draw_by_key(self, tool: ToolId) -> None:
        """Enter starts a stroke, and ends it. For obstacles and labels, once is enough."""
        self.cursor_square, begun = self._cursor(), self.stroke
        self._begin_stroke(tool, self._pointed())
        if (done := begun if tool != "ruler" else None) or tool in ("obstacle", "caption"):
            assert self.stroke is not None
            self._end_stroke(done or self.stroke)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawForeground(painter, rect)
        if self.stroke:
            self.stroke.paint(painter, self.yards_a_square)
        if self.cursor_square:
            painter.setPen(QPen(colour("accent"), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(square_rect(self.cursor_square))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._press is None:
            item = self._token_at(point)
            if (label := item.token.stance.label if item else "") != self.target:
                finish_typing()  # a modifier just typed counts in the chance shown
                self.aim_at(label)
        elif (
            self._is_dragging
            or (point - self._press).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._drag(self._press, point)

    def _drag(self, press: QPoint, point: QPoint) -> None:
        was_dragging, self._is_dragging = self._is_dragging, True
        if self.stroke:
            self.stroke = self.stroke.drawn_to(self.point_at(point))
            self.viewport().update()
            return
        if self._held is None:
            self.pan(press - point)
            self._press = point
            return
        item, token, start = self._held
        if not was_dragging:
            self.target = ""
            self.picked.emit(token.stance.label)
        shift = self.mapToScene(point) - self.mapToScene(press)
        if self._is_turning:
            item.show_token(replace(token, stance=self._facing(item, point)), start)
        else:
            stance = token.stance.at(
                token.stance.x + round(shift.x() / SQUARE),
                token.stance.y + round(shift.y() / SQUARE),
            )
            item.show_token(replace(token, stance=self.arrival(stance)), start + shift)
        self.select(token.stance.label)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, press = self._held, self._press
        self._press, self._held = None, None
        if self.stroke and press:
            self._end_stroke(self.stroke)
        elif held and self._is_dragging:
            item, token, start = held
            proposed = item.token.stance
            item.show_token(token, start)
            self.select(self.selected)
            if proposed != token.stance:
                self.placed.emit(proposed)
        elif held and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            self.clicked.emit(held[1].stance.label)
        elif held and self.selected and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.mark(self.marked ^ {held[1].stance.label})
        elif held:
            self.picked.emit(held[1].stance.label)
        elif press and not self._is_dragging and event.button() == _Button.LeftButton:
            self._tap(self.point_at(press))

    def _tap(self, point: Point) -> None:
        if not self.square_taker(square_of(point)):
            self.tapped.emit(point)

    def let_go(self) -> bool:
        """Call off a drag, and say if there was one."""
        held, self._held, self._press, self.stroke = self._held, None, None, None
        self.viewport().update()
        if held:
            held[0].show_token(*held[1:])
            self.select(self.selected)
        return held is not None

    def leaveEvent(self, event: QEvent) -> None:
        self.aim_at("")
        super().leaveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, item = event.key(), self.tokens.get(self.selected)
        is_enter = key in (_Key.Key_Return, _Key.Key_Enter)
        if key in _STEPS:
            self._step(
                *_STEPS[key], pans=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            )
        elif is_enter and self.tool:
            self._draw_by_key(self.tool)
        elif key == _Key.Key_X and self.target:
            self.mark(self.marked ^ {self.target})
        elif is_enter and self.target:
            self.clicked.emit(self.target)
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            self.picked.emit(
                self._after(self.selected, list(self.tokens), key == _Key.Key_PageDown)
            )
        elif key == _Key.Key_T and item:
            others = [
                each
                for each in self.tokens.values()
                if each.token.side != item.token.side and not each.token.is_fallen
            ]
            others.sort(key=lambda each: QLineF(each.pos(), item.pos()).length())
            self.aim_at(
                self._after(
                    self.target, [each.token.stance.label for each in others], not event.modifiers()
                )
            )
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and item:
            self.removed.emit(self.selected)
        elif key == _Key.Key_Escape and self.tool:
            self.toggle_tool(self.tool)
        elif key == _Key.Key_Escape:
            self.mark(set())
            self.escaped.emit()
        else:
            event.ignore()

    def _after(self, label: str, labels: list[str], forward: bool) -> str:
        if not labels:
            return ""
        found = (
            labels[(labels.index(label) + (1 if forward else -1)) % len(labels)]
            if label in labels
            else labels[0]
        )
        self.ensureVisible(self.tokens[found], 20, 20)
        return found

    def _step(self, dx: int, dy: int, *, pans: bool) -> None:
        item = self.tokens.get(self.selected)
        if self.tool and not pans:
            x, y = self._cursor()
            self.cursor_square = square_of((x + dx, y + dy))
            if self.stroke:
                self.stroke = self.stroke.drawn_to(self._pointed())
            self.ensureVisible(square_rect(self.cursor_square))
            self.viewport().update()
        elif item and not pans:
            stance = item.token.stance
            self.placed.emit(self.arrival(stance.at(stance.x + dx, stance.y + dy)))
            self.ensureVisible(item, 10, 10)
        else:
            self.pan(QPoint(dx, dy) * SQUARE)
