"""One picture, as large as there is room for."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class PictureView(QWidget):
    """With no picture, it is black."""

    def __init__(self, content: bytes = b"") -> None:
        super().__init__()
        self.picture = QImage.fromData(content) if content else QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if not self.picture.isNull():
                fitted = self.picture.scaled(
                    self.size() * self.devicePixelRatioF(),
                    Qt.AspectRatioMode.KeepAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
                place = QRect(self.rect().topLeft(), fitted.size() / self.devicePixelRatioF())
                place.moveCenter(self.rect().center())
                painter.drawImage(place, fitted)
