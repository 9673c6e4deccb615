"""Keeping everything within reach on a screen that is too small for it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

_WINDOW_FRAME = QSize(10, 40)


def screen_size(widget: QWidget) -> QSize:
    return widget.screen().availableSize()


def is_small_screen(widget: QWidget) -> bool:
    return screen_size(widget).width() < 1_200


def room_for(window: QWidget) -> QSize:
    return screen_size(window) - _WINDOW_FRAME


class Scroller(QScrollArea):
    """Fills itself with its content, and scrolls only under the content's least size.

    Qt's own resizing goes by the preferred height as soon as one label wraps.
    """

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setObjectName("scroller")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hold(content)

    def hold(self, content: QWidget) -> None:
        """What it held goes later, since one of its buttons may be what led here."""
        self.content = content
        if old := self.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self.setWidget(content)
        content.setAutoFillBackground(False)
        if self.isVisible():
            self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return super().viewportEvent(event)

    def _fit(self) -> None:
        least, room = self.content.minimumSizeHint(), self.maximumViewportSize()
        bar = self.verticalScrollBar().sizeHint().width()
        is_wide = least.width() > room.width() - bar * (least.height() > room.height())
        is_tall = least.height() > room.height() - bar * is_wide
        self.content.resize(least.expandedTo(room - QSize(bar * is_tall, bar * is_wide)))
