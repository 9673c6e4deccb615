"""A box for long texts that stays quick whatever they hold."""

import re

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QPlainTextEdit

# Qt lays out a whole paragraph at each key, and a long word in quadratic time. So a very long
# paragraph is shown as several, each ending in an invisible mark that the text does not keep.
_MARK = "\u2063"
_PIECE = re.compile(r".{2000,2999} |.{1,3000}")
_LONG_PARAGRAPH = re.compile(r"^.{6000,}", re.MULTILINE)


def _cut(text: str) -> str:
    return _LONG_PARAGRAPH.sub(lambda found: f"{_MARK}\n".join(_PIECE.findall(found[0])), text)


def _joined(shown: str) -> str:
    text = shown.replace("\u2029", "\n").replace("\u2028", "\n")
    return text.replace(f"{_MARK}\n", "").replace(_MARK, "")


class TextBox(QPlainTextEdit):
    def __init__(self, text: str = "", *, read_only: bool = False) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setReadOnly(read_only)
        self.setPlainText(text)

    def setPlainText(self, text: str) -> None:
        super().setPlainText(_cut(text))

    def toPlainText(self) -> str:
        """Unlike Qt's, it keeps non-breaking spaces."""
        return _joined(self.document().toRawText())

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(_cut(source.text()))
        self.ensureCursorVisible()

    def createMimeDataFromSelection(self) -> QMimeData:
        # Made by Qt, as the clipboard outlives Python.
        data = super().createMimeDataFromSelection()
        data.text()  # which makes Qt fill it now, rather than later over ours
        data.clear()
        data.setText(_joined(self.textCursor().selectedText()))
        return data
