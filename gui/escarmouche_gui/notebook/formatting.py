"""The buttons and the keys that give a page its headings, emphasis, lists and tables."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QKeyEvent,
    QKeySequence,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextListFormat,
    QTextTable,
)
from PySide6.QtWidgets import QMenu, QTextEdit, QToolButton, QWidget

from escarmouche.common.language import tr
from escarmouche_gui.notebook.page_view import dress_block, dress_table, heading_size
from escarmouche_gui.widgets.basics import action, tip, tool
from escarmouche_gui.widgets.icons import icon

_Style, _Move, _Key = QTextListFormat.Style, QTextCursor.MoveOperation, Qt.Key
_LIST_MARKS = {"-": _Style.ListDisc, "*": _Style.ListDisc, "1.": _Style.ListDecimal}


class Formatting:
    def __init__(self, text: QTextEdit) -> None:
        self._text = text

    def buttons(self) -> list[QWidget]:
        text, keys = self._text, QKeySequence.StandardKey
        commands = [
            action(
                text, tr("Large heading"), partial(self.heading, 1), "format-header-1", "Ctrl+1"
            ),
            action(
                text, tr("Small heading"), partial(self.heading, 2), "format-header-2", "Ctrl+2"
            ),
            # Not Ctrl+B, which opens the bestiary: the text takes that key itself.
            action(text, tr("Bold"), self.bold, "format-bold"),
            action(text, tr("Italic"), self.italic, "format-italic", keys.Italic),
            action(
                text, tr("Bullets"), partial(self.listed, _Style.ListDisc), "format-list-bulleted"
            ),
            action(
                text,
                tr("Numbers"),
                partial(self.listed, _Style.ListDecimal),
                "format-list-numbered",
            ),
        ]
        return [*map(tool, commands), self._table_button()]

    def _table_button(self) -> QWidget:
        made = QToolButton()
        made.setIcon(icon("table"))
        made.setAccessibleName(tr("Rows and columns"))
        made.setToolTip(tip(tr("Rows and columns")))
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setMenu(menu := QMenu(made))
        new = action(menu, tr("Insert a table"), self._insert_table)
        edits: dict[str, Callable[[QTextTable, int, int], object]] = {
            tr("Add a row"): lambda table, row, _: table.insertRows(row + 1, 1),
            tr("Add a column"): lambda table, _, column: table.insertColumns(column + 1, 1),
            tr("Remove the row"): lambda table, row, _: table.removeRows(row, 1),
            tr("Remove the column"): lambda table, _, column: table.removeColumns(column, 1),
        }
        others = [action(menu, text, partial(self._edit_table, do)) for text, do in edits.items()]

        def offer() -> None:
            is_in_table = self._text.textCursor().currentTable() is not None
            for each in (new, *others):
                each.setEnabled(is_in_table != (each is new))

        menu.aboutToShow.connect(offer)
        return made

    def _insert_table(self) -> None:
        cursor = self._text.textCursor()
        cursor.movePosition(_Move.EndOfBlock)
        dress_table(table := cursor.insertTable(3, 2))
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        for column in range(table.columns()):
            table.cellAt(0, column).firstCursorPosition().mergeBlockCharFormat(bold)
        self._text.setTextCursor(table.cellAt(0, 0).firstCursorPosition())
        self._text.setFocus()

    def _edit_table(self, edit: Callable[[QTextTable, int, int], object]) -> None:
        if table := (cursor := self._text.textCursor()).currentTable():
            edit(table, table.cellAt(cursor).row(), table.cellAt(cursor).column())
        self._text.setFocus()

    def _blocks(self) -> Iterator[QTextBlock]:
        """Those of the selection. A cell holds neither a heading nor a list."""
        cursor = self._text.textCursor()
        block = self._text.document().findBlock(cursor.selectionStart())
        while block.isValid() and block.position() <= cursor.selectionEnd():
            if not QTextCursor(block).currentTable():
                yield block
            block = block.next()

    def _reshape(self, block: QTextBlock, level: int) -> QTextCursor:
        """As a heading of that level, or as plain text at 0. It leaves any list."""
        cursor, shape, look = QTextCursor(block), QTextBlockFormat(), QTextCharFormat()
        was_heading = block.blockFormat().headingLevel()
        if listed := block.textList():
            listed.remove(block)
        shape.setHeadingLevel(level)
        cursor.setBlockFormat(shape)
        if level or was_heading:
            look.setFontWeight(QFont.Weight.DemiBold if level else QFont.Weight.Normal)
            look.setProperty(QTextFormat.Property.FontSizeAdjustment, heading_size(level))
            cursor.movePosition(_Move.EndOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(look)
            cursor.mergeBlockCharFormat(look)
            if not self._text.textCursor().hasSelection():
                self._text.mergeCurrentCharFormat(look)
        dress_block(block)
        return cursor

    def heading(self, level: int) -> None:
        is_off = self._text.textCursor().blockFormat().headingLevel() == level
        for block in self._blocks():
            self._reshape(block, 0 if is_off else level)

    def listed(self, style: QTextListFormat.Style) -> None:
        old, new = self._text.textCursor().currentList(), None
        is_off = old is not None and old.format().style() == style
        for block in self._blocks():
            cursor = self._reshape(block, 0)
            if not is_off:
                new = new or cursor.createList(style)
                new.add(block)
                dress_block(block)

    def bold(self) -> None:
        is_bold = self._text.fontWeight() > QFont.Weight.Medium
        self._text.setFontWeight(QFont.Weight.Normal if is_bold else QFont.Weight.DemiBold)

    def italic(self) -> None:
        self._text.setFontItalic(not self._text.fontItalic())

    def take_key(self, event: QKeyEvent) -> bool:
        """Whether it had its own use for the key."""
        cursor, key = self._text.textCursor(), event.key()
        if event.matches(QKeySequence.StandardKey.Bold):
            self.bold()
            return True
        if table := cursor.currentTable():
            return self._move_in(table, cursor, key)
        if key == _Key.Key_Space and not cursor.hasSelection():
            return self._take_mark(cursor)
        return False

    def take_tab(self, key: int) -> bool:
        """It goes from cell to cell, and nests a list's items. Elsewhere it leaves the page."""
        cursor, step = self._text.textCursor(), (key == _Key.Key_Tab) - (key == _Key.Key_Backtab)
        if step and cursor.currentTable():
            if has_moved := cursor.movePosition(_Move.NextCell if step > 0 else _Move.PreviousCell):
                self._text.setTextCursor(cursor)
            return has_moved
        if not (step and (listed := cursor.currentList())):
            return False
        shape, above = listed.format(), cursor.block().previous().textList()
        if not 0 < shape.indent() + step <= (above.format().indent() + 1 if above else 1):
            return False
        shape.setIndent(shape.indent() + step)
        block = cursor.block().previous()
        while (own := block.textList()) and own.format().indent() > shape.indent():
            block = block.previous()
        if own and own.format().indent() == shape.indent():
            own.add(cursor.block())
        else:
            cursor.createList(shape)
        return True

    def _take_mark(self, cursor: QTextCursor) -> bool:
        """ "# " starts a heading, "- " a list, and "1. " a numbered one."""
        mark = cursor.block().text()[: cursor.positionInBlock()]
        if cursor.currentList() or mark not in (*_LIST_MARKS, "#", "##", "###"):
            return False
        cursor.movePosition(_Move.StartOfBlock, cursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        if mark in _LIST_MARKS:
            self.listed(_LIST_MARKS[mark])
        else:
            self._reshape(cursor.block(), len(mark))
        return True

    def _move_in(self, table: QTextTable, cursor: QTextCursor, key: int) -> bool:
        """Enter goes to the next cell, and makes a new row after the last. An empty row ends it."""
        if key not in (_Key.Key_Return, _Key.Key_Enter):
            return False
        cell = table.cellAt(cursor)
        is_last_row = cell.row() == table.rows() - 1
        row = (table.cellAt(cell.row(), at) for at in range(table.columns()))
        if is_last_row and cell.row() and all(e.firstPosition() == e.lastPosition() for e in row):
            table.removeRows(cell.row(), 1)
            cursor.setPosition(table.lastPosition() + 1)
        else:
            if is_last_row and cell.column() == table.columns() - 1:
                table.appendRows(1)
                cursor = table.cellAt(table.rows() - 2, table.columns() - 1).firstCursorPosition()
            cursor.movePosition(_Move.NextCell)
        self._text.setTextCursor(cursor)
        return True
