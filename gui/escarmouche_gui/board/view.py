"""The board that shows tokens, and that can be zoomed and panned."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from escarmouche.common.language import tr
from escarmouche.warhammer.fight.board.battle_map import Point
from escarmouche.warhammer.fight.board.grid import EDGE, Square, Stance
from escarmouche_gui.board import overlay as painting
from escarmouche_gui.board.ground import Ground, GroundPainter, lacks_its_picture
from escarmouche_gui.board.overlay import Overlay, Sighting
from escarmouche_gui.board.tokens import SQUARE, Token, TokenItem
from escarmouche_gui.widgets.theme import colour, font

_TALLEST_PROMPT = 130
_ZOOM_RANGE = (0.06, 3.0)
_OUTCOME_MS = 1_600
_LEAST_ZOOM_FOR_A_MAP = 0.45

_PICTURE_POLL_MS = 25


class BoardView(QGraphicsView):
    """It follows its tokens until the user zooms or pans."""

    def __init__(self) -> None:
        self.sighting: Sighting | None = None
        super().__init__()
        reach = (EDGE + 2) * SQUARE
        scene = QGraphicsScene(-reach, -reach, 2 * reach, 2 * reach, self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(scene)
        self.setAccessibleName(tr("Board"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setMinimumSize(320, 220)
        self.tokens: dict[str, TokenItem] = {}
        self.ground = Ground()
        self._ground_painter = GroundPainter()
        # Those selected with the first one.
        self.marked: set[str] = set()
        self.selected = self.target = ""
        self.advice = ""
        self.overlay = Overlay()
        self.follows_tokens = True
        # The squares around the tokens that it keeps in sight too.
        self.surroundings = 0
        self._outcomes: dict[str, tuple[str, bool]] = {}
        self._outcome_timer = QTimer(self, singleShot=True, interval=_OUTCOME_MS)
        self._outcome_timer.timeout.connect(self.viewport().update)
        # The editor's hooks: the overlay for a fighter standing so, and the line to a target.
        self.overlay_for: Callable[[Stance], Overlay] = lambda _: Overlay()
        self.sighting_for: Callable[[str], Sighting | None] = lambda _: None

    def show_tokens(self, tokens: Sequence[Token], ground: Ground) -> None:
        """Only a newcomer or a new map changes the zoom."""
        is_new_map = (ground.backdrop and ground.backdrop.picture) != (
            self.ground.backdrop and self.ground.backdrop.picture
        )
        is_joined = any(token.stance.label not in self.tokens for token in tokens)
        self.ground = ground
        for label in self.tokens.keys() - {token.stance.label for token in tokens}:
            self.scene().removeItem(self.tokens.pop(label))
        sharing: Counter[Square] = Counter()
        for token in tokens:
            stance = token.stance
            if stance.label not in self.tokens:
                self.tokens[stance.label] = TokenItem(token)
                self.scene().addItem(self.tokens[stance.label])
            centre = QPointF(*stance.centre) * SQUARE
            if stance.size == "small" and not token.is_fallen:
                centre += QPointF(13, 13) * (1 if sharing[stance.x, stance.y] % 2 else -1)
                sharing[stance.x, stance.y] += 1
            self.tokens[stance.label].show_token(token, centre)
        self.marked &= self.tokens.keys()
        if is_new_map:
            self.fit()
        elif is_joined:
            self.keep_all_in_sight()
        self.select(self.selected)

    def select(self, label: str) -> None:
        self.selected = label if label in self.tokens else ""
        item = self.tokens.get(label)
        self.overlay = self.overlay_for(item.token.stance) if item else Overlay()
        self.aim_at(self.target)

    def aim_at(self, label: str) -> None:
        self.target = label if label in self.tokens else ""
        is_other = self.target and self.selected and self.target != self.selected
        self.sighting = self.sighting_for(label) if is_other else None
        self.viewport().update()

    def flash(self, outcomes: Mapping[str, tuple[str, bool]]) -> None:
        """Show over tokens, for a moment, what has just befallen them, and whether it hurt."""
        self._outcomes = {**(self._outcomes if self._outcome_timer.isActive() else {}), **outcomes}
        self._outcome_timer.start()
        self.viewport().update()

    def _extent(self) -> QRectF:
        extent = QRectF()
        for item in self.tokens.values():
            stance = item.token.stance
            extent = extent.united(painting.square_rect((stance.x, stance.y), stance.span))
        if extent.isValid():
            extent.adjust(*(self.surroundings * SQUARE * side for side in (-1, -1, 1, 1)))
        return extent if extent.isValid() else painting.square_rect((3, 3), 4)

    def _shows_all(self) -> bool:
        return self.mapToScene(self.viewport().rect()).boundingRect().contains(self._extent())

    def keep_all_in_sight(self) -> None:
        if self.follows_tokens and not self._shows_all():
            self.fit()

    def fit(self) -> None:
        """The fighters. With a map that they are not all on yet, or that is small, the map too."""
        extent = self._extent().adjusted(*(1.6 * SQUARE * side for side in (-1, -1, 1, 1)))
        if (picture := self.ground.picture_rect).isValid():
            is_small = picture.width() * _LEAST_ZOOM_FOR_A_MAP <= self.viewport().width()
            is_small &= picture.height() * _LEAST_ZOOM_FOR_A_MAP <= self.viewport().height()
            if is_small or len(self.tokens) < 2 or not picture.contains(self._extent()):
                extent = picture.united(self._extent()) if self.tokens else picture
        room = self.viewport().size()
        self._set_zoom(
            min(
                room.width() / extent.width(),
                room.height() / extent.height(),
                max(0.95, room.height() / 700),
            )
        )
        self.centerOn(extent.center())
        self.follows_tokens = True

    def _set_zoom(self, scale: float) -> None:
        scale = max(_ZOOM_RANGE[0], min(_ZOOM_RANGE[1], scale))
        self.setTransform(QTransform.fromScale(scale, scale))

    def zoom(self, factor: float, around: QPoint | None = None) -> None:
        around = self.viewport().rect().center() if around is None else around
        fixed = self.mapToScene(around)
        self._set_zoom(self.transform().m11() * factor)
        self.pan(self.mapFromScene(fixed) - around)

    def pan(self, by: QPoint) -> None:
        self.follows_tokens = False
        for bar, step in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() + step)

    def square_at(self, point: QPoint) -> Square:
        place = self.mapToScene(point)
        return int(place.x() // SQUARE), int(place.y() // SQUARE)

    def point_at(self, point: QPoint) -> Point:
        """In squares."""
        place = self.mapToScene(point)
        return place.x() / SQUARE, place.y() / SQUARE

    def rect_of(self, label: str) -> QRect | None:
        """Where a token is in the viewport, if it is in sight."""
        item = self.tokens.get(label)
        rect = self.mapFromScene(item.sceneBoundingRect()).boundingRect() if item else None
        return rect if rect and rect.intersects(self.viewport().rect()) else None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Not for a change of height alone: a prompt that opens beneath must not move the tokens.
        is_reshaped = event.size().width() != event.oldSize().width()
        is_reshaped |= abs(event.size().height() - event.oldSize().height()) > _TALLEST_PROMPT
        if self.follows_tokens and is_reshaped:
            self.fit()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.resetTransform()
        view = self.viewport().size(), self.devicePixelRatioF(), self.viewportTransform()
        ground = self.ground
        if lacks_its_picture(ground):
            ground = dataclasses.replace(ground, backdrop=None)
            QTimer.singleShot(_PICTURE_POLL_MS, self, self.viewport().update)
        painter.drawPixmap(0, 0, self._ground_painter.pixmap(ground, *view))
        painter.restore()
        for item in self.tokens.values():
            if item.token.area:
                painting.paint_area(painter, item.pos(), item.token.area, "accent")
        if self.sighting and self.sighting.area and self.target:
            painting.paint_area(painter, self.tokens[self.target].pos(), self.sighting.area, "bad")
        painting.paint_zones(painter, self.overlay)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        selected, target = self.tokens.get(self.selected), self.tokens.get(self.target)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            painting.paint_links(painter, selected, self.tokens, self.overlay)
        for label in self.marked:
            painting.paint_ring(painter, self.tokens[label], "text")
        for label in self.sighting.within if self.sighting else ():
            painting.paint_ring(painter, self.tokens[label], "bad")
        is_flashing = self._outcome_timer.isActive()
        for label, (text, hurts) in self._outcomes.items() if is_flashing else ():
            if label in self.tokens:
                painting.paint_outcome(painter, self.tokens[label], text, hurts=hurts)
        if is_flashing and self.target in self._outcomes:
            return
        if selected and target and self.sighting:
            painting.paint_sighting(painter, selected, target, self.sighting)
        elif target:
            painting.paint_name(painter, target)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()  # its border shows the focus
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        """A token's tooltip would come on top of the odds, and hide the board."""
        is_second_bubble = event.type() == QEvent.Type.ToolTip and self.sighting is not None
        return is_second_bubble or super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setFont(font(14))
            painter.setPen(colour("muted"))
            if not (self.tokens or self.ground.backdrop):
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(30, 0, -30, 0), flags, self.advice)
            painter.setPen(colour("accent" if self.hasFocus() else "line"))
            painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))
