"""The pages of a PDF on the screen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from escarmouche.exchange.pdfium import opened_pdf
from escarmouche_gui.widgets.printer import page_image
from escarmouche_gui.widgets.theme import colour

_GAP = 14


class PageView(QWidget):
    """The pages one under the other. Only those in sight are rendered."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self._content, self._points = b"", (0.0, 0.0)
        self._zoom = 1.25
        self._size = QSize()
        self._images: dict[int, QImage] = {}

    def show_pdf(self, content: bytes, most: int | None = None) -> None:
        with opened_pdf(content) as pdf:
            self._content, self.count, self._points = (
                content,
                most or len(pdf),
                pdf.get_page_size(0),
            )
        if self._points[0] > self._points[1]:  # on its side, it would be wider than the dialog
            self._zoom = min(self._zoom, 1.0)
        self.zoom(1)

    def zoom(self, factor: float) -> None:
        if self.count:
            self._zoom = min(4.0, max(0.4, self._zoom * factor))
            self._size = QSize(*(round(side * self._zoom) for side in self._points))
            self._images = {}
            height = self.count * (self._size.height() + _GAP) + _GAP
            self.setMinimumSize(self._size.width() + 2 * _GAP, height)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("line"))
            if not self.count:
                return
            pitch, seen = self._size.height() + _GAP, self.visibleRegion().boundingRect()
            scale = self._zoom * self.devicePixelRatioF()
            numbers = range(seen.top() // pitch, min(self.count, seen.bottom() // pitch + 1))
            self._images = {
                n: self._images.get(n) or page_image(self._content, n, scale) for n in numbers
            }
            for number, image in self._images.items():
                image.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawImage(
                    (self.width() - self._size.width()) // 2, _GAP + number * pitch, image
                )
