"""The board that a game master works on, by mouse or by keyboard."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout

from escarmouche.common.language import tr
from escarmouche.warhammer.fight.grid import FACINGS, Square, Stance, bearing, turned
from escarmouche_gui.board.overlay import square_rect
from escarmouche_gui.board.tokens import SQUARE, Token, TokenItem
from escarmouche_gui.board.view import BoardView
from escarmouche_gui.widgets.basics import action, row, tool
from escarmouche_gui.widgets.controls import finish_typing

_Key, _Button = Qt.Key, Qt.MouseButton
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
    walled = Signal(object, bool)  # squares, and whether they become obstacles
    removed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self._press: QPoint | None = None
        self._held: tuple[TokenItem, Token, QPointF] | None = None
        self._is_turning = self._is_dragging = False
        self._stroke: list[Square] = []
        self._stroke_builds = False
        self.walls = action(self, tr("Draw obstacles"), self._toggle_walls, "wall", "O")
        self.walls.setCheckable(True)
        self.view_actions = [
            action(self, tr("Turn left"), partial(self._turn, -1), "rotate-left", "Shift+Left"),
            action(self, tr("Turn right"), partial(self._turn, 1), "rotate-right", "Shift+Right"),
            self.walls,
            action(self, tr("Zoom out"), partial(self.zoom, 0.8), "magnify-minus-outline", "-"),
            action(self, tr("Zoom in"), partial(self.zoom, 1.25), "magnify-plus-outline", "+", "="),
            action(self, tr("Show everyone"), self.fit, "fit-to-screen-outline", "Home"),
        ]

    def tools(self) -> QHBoxLayout:
        buttons = [tool(each) for each in self.view_actions]
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return row(*buttons, spacing=0)

    def _toggle_walls(self) -> None:
        self.cursor_square = (
            self.square_at(self.viewport().rect().center()) if self.walls.isChecked() else None
        )
        self.setFocus()
        self.viewport().update()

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
        item = self._token_at(point)
        self._press, self._is_dragging, self._held = point, False, None
        if event.button() == _Button.RightButton:
            self._press = None
            if item:
                self.picked.emit(item.token.stance.label)
            elif selected := self.tokens.get(self.selected):
                self.placed.emit(self._facing(selected, point))
        elif event.button() == _Button.LeftButton and self.walls.isChecked():
            self._stroke_builds = self.square_at(point) not in self.obstacles
            self._extend_stroke(self.square_at(point))
        elif event.button() == _Button.LeftButton and item:
            self._held = item, item.token, item.pos()
            self._is_turning = QLineF(item.pos(), self.mapToScene(point)).length() > item.radius

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Not a second click: a double click must not strike twice."""
        self._press = None

    def _extend_stroke(self, square: Square) -> None:
        if square not in self._stroke:
            self._stroke.append(square)
        self.cursor_square = square
        self.obstacles = (
            self.obstacles | {square} if self._stroke_builds else self.obstacles - {square}
        )
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._press is None:
            item = self._token_at(point)
            if (label := item.token.stance.label if item else "") != self.target:
                finish_typing()  # a modifier just typed counts in the chance shown
                self.aim_at(label)
        elif self._stroke:
            self._extend_stroke(self.square_at(point))
        elif (
            self._is_dragging
            or (point - self._press).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._drag(self._press, point)

    def _drag(self, press: QPoint, point: QPoint) -> None:
        was_dragging, self._is_dragging = self._is_dragging, True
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
            item.token = replace(token, stance=stance)
            item.setPos(start + shift)
        self.select(token.stance.label)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, stroke = self._held, self._stroke
        self._press, self._held, self._stroke = None, None, []
        if stroke:
            self.walled.emit(stroke, self._stroke_builds)
        elif held and self._is_dragging:
            item, token, start = held
            proposed = item.token.stance
            item.show_token(token, start)
            self.select(self.selected)
            if proposed != token.stance:
                self.placed.emit(proposed)
        elif held and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            self.clicked.emit(held[1].stance.label)
        elif held:
            self.picked.emit(held[1].stance.label)

    def let_go(self) -> bool:
        """Call off a drag, and say if there was one."""
        held, self._held, self._press = self._held, None, None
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
        elif is_enter and self.cursor_square:
            self.walled.emit([self.cursor_square], self.cursor_square not in self.obstacles)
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
        elif key == _Key.Key_Escape and self.walls.isChecked():
            self.walls.trigger()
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
        if self.cursor_square and not pans:
            self.cursor_square = self.cursor_square[0] + dx, self.cursor_square[1] + dy
            self.ensureVisible(square_rect(self.cursor_square))
            self.viewport().update()
        elif item and not pans:
            self.placed.emit(
                item.token.stance.at(item.token.stance.x + dx, item.token.stance.y + dy)
            )
            self.ensureVisible(item, 10, 10)
        else:
            self.pan(QPoint(dx, dy) * SQUARE)
