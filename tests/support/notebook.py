"""Reading and clicking in a page, as its user does."""

import io

from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from escarmouche.common.language import tr
from escarmouche_gui.board.tokens import SQUARE
from support.user import LEFT, PLAIN


def picture(colour="tan", size=(300, 200), format="JPEG"):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), format)
    return saved.getvalue()


def point_of(text, words):
    """In the middle of these words."""
    found = text.document().find(words)
    assert not found.isNull(), f"the page does not say {words!r}"
    cursor = QTextCursor(text.document())
    cursor.setPosition(found.selectionStart() + 1)
    return text.cursorRect(cursor).center()


def click_words(user, words, editor=None):
    text = (editor or user.editor).text
    QTest.mouseClick(text.viewport(), LEFT, PLAIN, point_of(text, words))
    user.settle()


def card_of(user, words):
    text = user.editor.text
    return text.card_of(text.spot_under(point_of(text, words)))


def link(user, name):
    user.type("[[")
    user.type(name)
    user.press("Return")


def search(user, words):
    user.press("Ctrl+K")
    user.wait_until(lambda: not user.dialog.is_reading)
    user.type(words)
    return user.rows(tr("Results"))


def players_view(user):
    """What their screen holds."""
    return user.window.screen_button.screen_window.view


def click_map(user, x, y):
    board = user.editor.board
    board.ensureVisible(x * SQUARE, y * SQUARE, 1, 1)
    QTest.mouseClick(board.viewport(), LEFT, PLAIN, board.mapFromScene(QPointF(x, y) * SQUARE))
    user.settle()
