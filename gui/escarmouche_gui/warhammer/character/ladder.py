"""The wound ladder, drawn as its five fifths."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from escarmouche.common.explained import Explained
from escarmouche.common.language import tr
from escarmouche.warhammer.character.wording import marks_text
from escarmouche.warhammer.character.wounds import band_text
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.theme import colour, font


class Ladder(QWidget):
    """Each mark, with the critical that reaching it gives."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: tuple[int, ...] = ()
        self._reached = 0
        self.setMinimumSize(230, 40)
        self.setAccessibleName(tr("Wound ladder"))

    def show_ladder(self, ladder: Explained[tuple[int, ...]], fifths_lost: int = 0) -> None:
        self.marks, self._reached = ladder.value, fifths_lost
        self.setToolTip(tip(ladder.explanation))
        self.setAccessibleDescription(marks_text(self.marks))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self.width() / 6
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for fifths, mark in enumerate(self.marks):
                rect = QRectF(fifths * pitch + 1, 1, pitch - 3, 38)
                painter.setPen(colour("text") if fifths == self._reached else colour("text", 0))
                painter.setBrush(
                    colour("bad", 20 * fifths - 12) if fifths > 1 else colour("good", 34)
                )
                painter.drawRoundedRect(rect, 5, 5)
                painter.setPen(colour("text"))
                painter.setFont(font(15, bold=True))
                band = band_text(fifths)
                painter.drawText(
                    rect.adjusted(0, 0, 0, -13 if band else 0),
                    Qt.AlignmentFlag.AlignCenter,
                    marks_text([mark]),
                )
                painter.setFont(font(10))
                painter.drawText(rect.adjusted(0, 21, 0, 0), Qt.AlignmentFlag.AlignCenter, band)
