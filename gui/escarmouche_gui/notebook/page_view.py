"""A page as it looks, with nothing loaded but its own pictures."""

from collections.abc import Mapping
from urllib.parse import unquote

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QImageReader,
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextEdit

from escarmouche.common.language import tr
from escarmouche_gui.notebook.markdown import blocks_of, is_code, pieces_of, read_into
from escarmouche_gui.widgets.icons import draw_icon
from escarmouche_gui.widgets.theme import colour

_LARGEST_SHOWN = QSize(900, 900)


class OwnPictures(QTextDocument):
    """It always has an answer, because Qt would otherwise open the file that a text names."""

    def __init__(self, parent: QTextEdit | None = None) -> None:
        super().__init__(parent)
        self.pictures: dict[str, bytes] = {}

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        if not (content := self.pictures.get(unquote(QUrl(name).toString()))):
            return _no_picture()
        (buffer := QBuffer()).setData(QByteArray(content))
        reader = QImageReader(buffer)
        if (size := reader.size()).boundedTo(_LARGEST_SHOWN) != size:
            reader.setScaledSize(size.scaled(_LARGEST_SHOWN, Qt.AspectRatioMode.KeepAspectRatio))
        if (picture := reader.read()).isNull():
            return _no_picture()
        self.addResource(type, QUrl(name), picture)
        return picture


def _no_picture() -> QImage:
    made = QImage(48, 48, QImage.Format.Format_ARGB32)
    made.fill(colour("sidebar"))
    with QPainter(made) as painter:
        draw_icon(painter, made.rect(), "image-off-outline", colour("muted"), 28)
    return made


def fitted(picture: QTextImageFormat) -> QTextImageFormat:
    picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    return picture


def dress_block(block: QTextBlock) -> None:
    """Qt's Markdown has no style sheet."""
    cursor, shape = QTextCursor(block), block.blockFormat()
    if is_code(block):
        shape.setBackground(colour("window"))
        shape.setNonBreakableLines(False)
    elif not cursor.currentTable():
        gap = 2 if block.textList() else 8
        shape.setTopMargin(18 if shape.headingLevel() and block.position() else gap)
        shape.setBottomMargin(gap)
    if shape != block.blockFormat():
        cursor.setBlockFormat(shape)


def dress_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorder(1)
    look.setBorderBrush(colour("faint"))
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderCollapse(True)
    look.setCellPadding(5)
    look.setTopMargin(8)
    look.setBottomMargin(8)
    look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(look)


def dress(document: QTextDocument) -> None:
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    for block in blocks_of(document):
        dress_block(block)
        for position, text, shape in list(pieces_of(block)):
            if (dressed := _dressed(shape, block.blockFormat().headingLevel())) is not None:
                cursor.setPosition(position)
                length = len(text.encode("utf-16-le")) // 2
                cursor.setPosition(position + length, cursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(dressed)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            dress_table(table)
    cursor.endEditBlock()


def heading_size(level: int) -> int:
    return max(0, 3 - level) if level else 0


def _dressed(shape: QTextCharFormat, level: int) -> QTextCharFormat | None:
    """A link gets its colour elsewhere, as that depends on what it leads to."""
    if shape.isImageFormat():
        return fitted(shape.toImageFormat())
    is_bold = shape.fontWeight() > QFont.Weight.Medium
    if not (shape.isAnchor() or shape.fontUnderline() or is_bold):
        return None
    if is_bold:  # the font has no heavier face
        shape.setFontWeight(QFont.Weight.DemiBold)
    if level:
        shape.setProperty(QTextFormat.Property.FontSizeAdjustment, heading_size(level))
    shape.setFontItalic(shape.fontItalic() or (shape.fontUnderline() and not shape.isAnchor()))
    shape.setFontUnderline(False)
    shape.clearProperty(QTextFormat.Property.ForegroundBrush)
    return shape


class PageView(QTextEdit):
    def __init__(self, pixels: int) -> None:
        super().__init__()
        self.setAccessibleName(tr("Text"))
        self.setStyleSheet(f"QTextEdit {{ border: none; font-size: {pixels}px }}")
        # Else a picture that fits without the bar could call for it, and so on without end.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.rich = OwnPictures(self)
        self.rich.setUndoRedoEnabled(False)
        self.rich.setIndentWidth(1.8 * pixels)
        self.setDocument(self.rich)
        self.ensurePolished()
        self.rich.setDefaultFont(self.font())

    def show_markdown(self, text: str, pictures: Mapping[str, bytes]) -> None:
        self.rich.pictures |= pictures
        place, scroll = self.textCursor().position(), self.verticalScrollBar().value()
        self.rich.setLayoutEnabled(False)
        read_into(self.rich, text)
        self.rich.setDocumentMargin(14)
        dress(self.rich)
        self.rich.setLayoutEnabled(True)
        self.rich.setModified(False)
        cursor = QTextCursor(self.rich)
        cursor.setPosition(min(place, self.rich.characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scroll)
