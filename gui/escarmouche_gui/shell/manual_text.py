"""One page of the manual, laid out from its Markdown."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from escarmouche.common.language import tr
from escarmouche_gui.widgets.theme import colour

_MARGIN = 18


class ManualText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.setStyleSheet("QTextBrowser { border: none; font-size: 14px }")
        # Else a picture that fits without the bar could call for it, and so on without end.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._pictures: dict[str, QImage] = {}

    def show_page(self, markdown: str, folder: Path) -> None:
        self.setMarkdown(markdown)
        _dress(self.document())
        names = (each.charFormat().toImageFormat().name() for each in self.picture_places())
        self._pictures = {name: QImage(str(folder / name)) for name in names}
        self._fit_pictures()

    def picture_places(self) -> Iterator[QTextCursor]:
        """A selection over each picture."""
        cursor = QTextCursor(self.document())
        while not (
            cursor := self.document().find("\N{OBJECT REPLACEMENT CHARACTER}", cursor)
        ).isNull():
            if cursor.charFormat().isImageFormat():
                yield cursor

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._fit_pictures()
        return super().event(event)

    def _fit_pictures(self) -> None:
        """Scaled here to the screen's own pixels, as Qt's scaling while it paints is coarse."""
        room, ratio = max(1, self.viewport().width() - 2 * _MARGIN), self.devicePixelRatioF()
        for place in list(self.picture_places()):
            shape = place.charFormat().toImageFormat()
            if (whole := self._pictures.get(shape.name())) is None or whole.isNull():
                continue
            pixels = round(min(room, whole.width()) * ratio)
            fitted = whole.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(ratio)
            self.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(shape.name()), fitted
            )
            shape.setWidth(fitted.width() / ratio)
            shape.setHeight(fitted.height() / ratio)
            place.setCharFormat(shape)


def _dress(document: QTextDocument) -> None:
    """Qt's Markdown has no style sheet."""
    document.setDocumentMargin(_MARGIN)
    block = document.begin()
    while block.isValid():
        cursor, shape = QTextCursor(block), block.blockFormat()
        if level := shape.headingLevel():
            shape.setTopMargin(20 * (level > 1))
            shape.setBottomMargin(8)
            cursor.setBlockFormat(shape)
        elif shape.nonBreakableLines():
            shape.setBackground(colour("window"))
            shape.setNonBreakableLines(False)
            cursor.setBlockFormat(shape)
        elif not cursor.currentTable():
            shape.setTopMargin(3 if block.textList() else 9)
            shape.setBottomMargin(3 if block.textList() else 9)
            cursor.setBlockFormat(shape)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            look = table.format()
            look.setBorderBrush(colour("line"))
            look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBorderCollapse(True)
            look.setCellPadding(5)
            look.setTopMargin(8)
            look.setBottomMargin(8)
            look.setAlignment(Qt.AlignmentFlag.AlignLeft)
            table.setFormat(look)
