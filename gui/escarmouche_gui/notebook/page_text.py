"""The text of a page, edited as it looks."""

import re
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple
from urllib.parse import unquote

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QSyntaxHighlighter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocumentFragment,
    QTextFormat,
    QTextImageFormat,
)
from PySide6.QtWidgets import QToolTip

from escarmouche.common.language import tr
from escarmouche.common.text import one_line
from escarmouche.notebook.markup import DICE, Reference, escaped, rewritten
from escarmouche_gui.notebook.formatting import Formatting
from escarmouche_gui.notebook.markdown import markdown_of, markdown_of_html, pieces_of, read_into
from escarmouche_gui.notebook.page_view import OwnPictures, PageView, dress, dress_block, fitted
from escarmouche_gui.widgets.basics import tip
from escarmouche_gui.widgets.controls import is_undo_shortcut
from escarmouche_gui.widgets.theme import colour

_PAUSE_MS, _SPELL_ENDS_MS = 400, 2_000
# A longer page is stored at each pause, rather than while the keys are still falling.
_MOST_STORED_WHILE_TYPING = 10_000
_OWN_FORMAT = "application/x-escarmouche-page"
_BOLD = QKeySequence.StandardKey.Bold
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Spot(NamedTuple):
    """A link, a picture or dice, from `start` to `end` in the document."""

    start: int
    end: int
    reference: Reference | None = None
    dice: str = ""


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def spots_of(block: QTextBlock) -> Iterator[Spot]:
    for start, text, shape in pieces_of(block):
        if shape.isImageFormat():
            picture = Reference("", shape.toImageFormat().name(), True)
            yield Spot(start, start + len(text), picture)
        elif shape.anchorHref():
            yield Spot(start, start + _units(text), Reference(escaped(text), shape.anchorHref()))
        else:
            for found in DICE.finditer(text):
                first = start + (found.start() if text.isascii() else _units(text[: found.start()]))
                yield Spot(first, first + len(found[0]), dice=found[0])


class _Colours(QSyntaxHighlighter):
    def __init__(self, text: "PageText") -> None:
        super().__init__(text.rich)
        self._text = text

    def highlightBlock(self, text: str) -> None:
        block = self.currentBlock()
        for spot in spots_of(block):
            look = QTextCharFormat()
            if spot.reference is None:
                look.setBackground(colour("warning_wash"))
                look.setForeground(colour("warning"))
            elif self._text.leads_somewhere(spot.reference):
                look.setForeground(colour("accent"))
                look.setFontUnderline(True)
            else:
                look.setForeground(colour("muted"))
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
            self.setFormat(spot.start - block.position(), spot.end - spot.start, look)


class PageText(PageView):
    """`store` takes the Markdown, and a token that stays the same for one spell of typing."""

    activated = Signal(object)  # a Spot
    link_wanted = Signal()
    picture_pasted = Signal(object)  # a QImage

    # Those of the page that was last copied from, for a paste into another.
    _copied_pictures: ClassVar[dict[str, bytes]] = {}

    def __init__(self, store: Callable[[str, object], object]) -> None:
        super().__init__(15)
        self._store = store
        self._stored: str | None = None
        self._burst = object()
        self.leads_somewhere: Callable[[Reference], bool] = lambda _: True
        self.card_of: Callable[[Spot], str] = lambda _: ""
        self.formatting, self.colours = Formatting(self), _Colours(self)
        self.setTabChangesFocus(True)
        self.setMouseTracking(True)
        self.setPlaceholderText(tr("Write here. [[ makes a link, # a heading and - a list."))
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.flush)
        # Undo goes back by a paragraph, or to the last pause.
        self._spell = QTimer(self, singleShot=True, interval=_SPELL_ENDS_MS)
        self._spell.timeout.connect(self._end_spell)
        self.textChanged.connect(self._typed)

    def _end_spell(self) -> None:
        self.flush()
        self._burst = object()

    def _typed(self) -> None:
        self._spell.start()
        if not self._timer.isActive() or self.rich.characterCount() > _MOST_STORED_WHILE_TYPING:
            self._timer.start()

    def colour_again(self) -> None:
        """Qt would count that as an edit."""
        was_modified = self.rich.isModified()
        self.colours.rehighlight()
        self.rich.setModified(was_modified)

    def show_stored(self, text: str, pictures: dict[str, bytes]) -> None:
        if text != self._stored:
            self._stored = text
            self.show_markdown(text, pictures)

    def flush(self) -> None:
        """Only an edit writes the page, so one that is merely read stays as it came."""
        self._timer.stop()
        if self.rich.isModified():
            self.rich.setModified(False)
            self._stored = markdown_of(self.rich)
            self._store(self._stored, self._burst)

    def insert_link(self, link: Reference, words: str) -> None:
        """In place of the selection, or of the [[ just typed."""
        cursor = self.textCursor()
        if not cursor.hasSelection() and self._ends_with("[["):
            cursor.movePosition(
                cursor.MoveOperation.PreviousCharacter, cursor.MoveMode.KeepAnchor, 2
            )
        look = cursor.charFormat()
        look.setAnchor(True)
        look.setAnchorHref(link.address)
        cursor.insertText(words, look)
        self.setTextCursor(cursor)
        self.flush()

    def insert_picture(self, name: str, content: bytes) -> None:
        self.rich.pictures[name] = content
        cursor, picture = self.textCursor(), QTextImageFormat()
        picture.setName(name)
        if cursor.block().text() and not cursor.currentTable():
            cursor.movePosition(cursor.MoveOperation.EndOfBlock)
            cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
        cursor.insertImage(fitted(picture))
        dress_block(cursor.block())
        self.setTextCursor(cursor)
        self.flush()

    def _ends_with(self, text: str) -> bool:
        cursor = self.textCursor()
        cursor.movePosition(
            cursor.MoveOperation.PreviousCharacter, cursor.MoveMode.KeepAnchor, len(text)
        )
        return cursor.selectedText() == text

    def spot_under(self, point: QPoint) -> Spot | None:
        place = point + QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        at = self.rich.documentLayout().hitTest(place, Qt.HitTestAccuracy.ExactHit)
        spots = spots_of(self.rich.findBlock(at)) if at >= 0 else ()
        return next((each for each in spots if each.start <= at < each.end), None)

    def _spot_at_cursor(self) -> Spot | None:
        cursor = self.textCursor()
        spots = spots_of(cursor.block())
        return next((each for each in spots if each.start <= cursor.position() <= each.end), None)

    def picture_of(self, spot: Spot) -> bytes:
        is_picture = spot.reference and spot.reference.is_picture
        name = unquote(spot.reference.address) if spot.reference and is_picture else ""
        return self.rich.pictures.get(name, b"")

    def event(self, event: QEvent) -> bool:
        is_asking = event.type() == QEvent.Type.ShortcutOverride
        if is_asking and isinstance(event, QKeyEvent) and event.matches(_BOLD):
            event.accept()
            return True
        is_a_key = event.type() == QEvent.Type.KeyPress
        if is_a_key and isinstance(event, QKeyEvent) and self.formatting.take_tab(event.key()):
            return True
        return not is_undo_shortcut(event) and super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            spot = self.spot_under(event.pos())
            QToolTip.showText(event.globalPos(), tip(self.card_of(spot)) if spot else "", self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        spot = self.spot_under(event.position().toPoint())
        is_live = spot and not (spot.reference and spot.reference.is_picture)
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if is_live else shapes.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot = self.spot_under(event.position().toPoint())
        is_a_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        is_on_words = spot and not (spot.reference and spot.reference.is_picture)
        if is_a_click and is_on_words and not self.textCursor().hasSelection():
            self.activated.emit(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if spot := self._spot_at_cursor():
                self.activated.emit(spot)
        elif not self.formatting.take_key(event):
            self._leave_link()
            if event.key() in _ENTER:  # Markdown's line break does not come back as one
                event.setModifiers(Qt.KeyboardModifier.NoModifier)
                self._end_spell()
            super().keyPressEvent(event)
            if event.key() in _ENTER:
                dress_block(self.textCursor().block())
            elif event.text() == "[" and self._ends_with("[["):
                self.link_wanted.emit()

    def _leave_link(self) -> None:
        """What is typed at either end of a link is no part of it."""
        cursor, look = self.textCursor(), self.currentCharFormat()
        if look.isAnchor() and not cursor.hasSelection():
            spot = self._spot_at_cursor()
            if spot is None or cursor.position() in (spot.start, spot.end):
                look.clearProperty(QTextFormat.Property.IsAnchor)
                look.clearProperty(QTextFormat.Property.AnchorHref)
                self.setCurrentCharFormat(look)

    def createMimeDataFromSelection(self) -> QMimeData:
        PageText._copied_pictures = self.rich.pictures
        part = OwnPictures()
        QTextCursor(part).insertFragment(self.textCursor().selection())
        words = re.sub("[\ufffc\u200b]", "", part.toPlainText())
        # Made by Qt, as the clipboard outlives Python.
        data = super().createMimeDataFromSelection()
        html = data.html()
        data.clear()
        data.setText(words)
        data.setHtml(html)
        data.setData(_OWN_FORMAT, markdown_of(part).encode())
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Only what Markdown can hold comes in, so that the page is stored as it is seen."""
        cursor, part = self.textCursor(), OwnPictures()
        if source.hasImage() and not source.text().strip():
            self.picture_pasted.emit(source.imageData())
        elif cursor.currentTable() or not source.hasHtml():
            self._leave_link()
            self.insertPlainText(
                one_line(source.text()) if cursor.currentTable() else source.text()
            )
        else:
            markdown = bytes(source.data(_OWN_FORMAT).data()).decode(errors="replace")
            if not markdown:
                markdown = markdown_of_html(part, source.html())
            read_into(part, rewritten(markdown, self._held_picture))
            dress(part)
            cursor.insertFragment(QTextDocumentFragment(part))
        self.ensureCursorVisible()

    def _held_picture(self, each: Reference) -> object:
        name = unquote(each.address)
        if each.is_picture and name in PageText._copied_pictures:
            self.rich.pictures.setdefault(name, PageText._copied_pictures[name])
        return "" if each.is_picture and name not in self.rich.pictures else each

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_spell()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)
