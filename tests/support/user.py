"""Drives the window with clicks and keys, finding controls by the names that a user sees."""

import sqlite3
from contextlib import contextmanager

from PySide6.QtCore import QAbstractItemModel, QEvent, QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAction,
    QCursor,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtTest import QAbstractItemModelTester as Tester
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressDialog,
    QScrollArea,
    QTabBar,
    QWidget,
)
from sqlalchemy import event

from escarmouche.common.language import tr
from escarmouche.common.settings import GAME_NAMES, Settings
from escarmouche.documents.codec import encode
from escarmouche.exchange.settings_file import save_settings
from escarmouche_gui.board.tokens import SQUARE
from escarmouche_gui.editing.model import RowsModel, SearchProxy
from escarmouche_gui.fights.editor import FightEditor
from escarmouche_gui.importing.dialog import ImportDialog
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.widgets import dialogs, small_screens
from escarmouche_gui.widgets.callout import Callout, dismiss
from support.screens import faults

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class User:
    waits_for_play = True
    _part = None

    def __init__(self, application, qtbot, folder, monkeypatch, games=tuple(GAME_NAMES)):
        self._application, self._qtbot, self._monkeypatch = application, qtbot, monkeypatch
        self.folder = folder
        self.library = folder / "library.sqlite"
        self.screen = QSize(1366, 768)
        self._pointer = QCursor.pos()
        monkeypatch.setattr(small_screens, "screen_size", lambda _: self.screen)
        if games:
            save_settings(Settings(games=games))
        self._start()

    def _start(self):
        self._disk_fault = None
        self.controller = AppController(self._application, self.library)
        self.window.resize(self.screen - QSize(0, 38))
        self.settle()

    def _quit(self):
        self.controller.close()
        self.window.deleteLater()
        self.controller.deleteLater()
        self.settle()

    def restart(self, meanwhile=lambda: None):
        self._quit()
        meanwhile()
        self._start()

    def read_every_cell(self):
        """From Python, since Qt's model tester loses the exceptions that it meets."""
        for model in self.window.findChildren(RowsModel):
            for first in self._indexes(model):
                for column in range(model.columnCount()):
                    index = first.siblingAtColumn(column)
                    model.flags(index)
                    for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
                        model.data(index, role)

    def leave(self):
        """Every journey ends with Qt's model tester on each model, and no window left."""
        try:
            self.read_every_cell()
            for model in self.window.findChildren(QAbstractItemModel):
                if isinstance(model, RowsModel | SearchProxy):
                    Tester(model, Tester.FailureReportingMode.Warning)
        finally:
            for dialog in self.window.findChildren(dialogs.Dialog):
                dialog.close()
            QCursor.setPos(self._pointer)  # or it would hover over the next journey's window
            self._quit()
        assert not [each for each in QApplication.topLevelWidgets() if each.isVisible()]

    @property
    def window(self):
        return self.controller.window

    @property
    def editor(self):
        return self.window.tabs.editor

    @property
    def document(self):
        """The open document as the library holds it."""
        return self.controller.store.library.load(self.editor.document_id).document

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def front(self):
        return self.dialog or self.window

    @property
    def refusal(self):
        return "".join(each.text() for each in self.front.findChildren(Callout) if each.isVisible())

    @property
    def names(self):
        return [entry.name for entry in self.controller.store.entries if not entry.binned]

    @property
    def tab_names(self):
        return [self.controller.store.entry(each).name for each in self.window.tabs.document_ids]

    @staticmethod
    def _is_opening_an_editor():
        windows = [
            e for e in QApplication.topLevelWidgets() if hasattr(e, "commands") and e.isVisible()
        ]
        steps = (each.tabs.page.opening if each.tabs.page else each.greeting for each in windows)
        return any(each and each.isActive() for each in steps)

    def settle(self):
        QApplication.processEvents()
        while self._is_opening_an_editor():
            QApplication.processEvents()
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        fights = [fight for each in shown for fight in each.findChildren(FightEditor)]
        while self.waits_for_play and any(each.is_playing_on for each in fights):
            QApplication.processEvents()
        if shown and not QApplication.activePopupWidget() and not self.front.isActiveWindow():
            self.front.activateWindow()
            self._qtbot.waitUntil(self.front.isActiveWindow)
        if isinstance(self.dialog, dialogs.Dialog):  # so that journeys check every dialog
            assert not (found := faults(self.dialog, self.screen)), found

    def find(self, name, kind=QWidget):
        def is_named(widget):
            return widget.accessibleName() == name or (
                isinstance(widget, QAbstractButton) and widget.text() == name
            )

        found = [
            each
            for each in (self._part or self.front).findChildren(kind)
            if each.isVisible() and is_named(each)
        ]
        assert found, f"nothing visible is called {name!r}"
        for area in self.front.findChildren(QScrollArea):
            if area.isAncestorOf(found[-1]):
                area.ensureWidgetVisible(found[-1])
        return found[-1]

    @contextmanager
    def within(self, name):
        """Controls are looked for in that part of the window alone."""
        self._part = self.find(name)
        try:
            yield
        finally:
            self._part = None

    def click(self, name):
        button = self.find(name, QAbstractButton)
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT, pos=QPointF(9, button.height() / 2).toPoint())
        self.settle()

    def menu(self, text, within=None):
        command = next(
            each
            for each in (within or self.window).findChildren(QAction)
            if each.text() == text and each.isEnabled()
        )
        command.trigger()
        self.settle()

    def offers(self, name):
        """What the menu of that button holds."""
        menu = self.find(name, QAbstractButton).menu()
        menu.aboutToShow.emit()
        return {each.text(): each for each in menu.actions() if each.text()}

    def choose(self, name, option):
        self.offers(name)[option].trigger()
        self.settle()

    def page(self, title):
        for bar in self.front.findChildren(QTabBar):
            for index in range(bar.count()):
                if bar.isVisible() and bar.tabText(index) == title:
                    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
                    return self.settle()
        raise AssertionError(f"no tab is called {title!r}")

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.front
            QTest.keyClick(target.focusWidget() or target, keys.key(), keys.keyboardModifiers())
            self.settle()

    def type(self, text):
        dismiss(self.front)  # as a real key does, which QTest's do not
        for letter in text:
            target = QApplication.focusWidget()
            if letter.isascii():
                QTest.keyClick(target, letter)
            else:  # QTest only knows ASCII keys
                QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, letter))
        self.settle()

    def fill(self, name, text, then="Return"):
        kinds = (QLineEdit, QPlainTextEdit, QComboBox)
        kind = next(
            k
            for k in kinds
            if any(w.isVisible() and w.accessibleName() == name for w in self.front.findChildren(k))
        )
        self.find(name, kind).setFocus()
        self.press("Ctrl+A", "Backspace")
        self.type(text)
        if then:
            self.press(then)

    def pick(self, name, option):
        box = self.find(name, QComboBox)
        box.setFocus()
        box.showPopup()
        self._pick_from(box, option)

    def _pick_from(self, box, option):
        row = box.findText(option)
        assert row >= 0, f"{option!r} is not on offer"
        box.view().setCurrentIndex(box.model().index(row, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def table(self, name):
        return self.find(name, QAbstractItemView)

    def rows(self, name):
        """The texts of a table or tree, row by row."""
        model = self.table(name).model()
        return [
            [index.siblingAtColumn(column).data() or "" for column in range(model.columnCount())]
            for index in self._indexes(model)
        ]

    @staticmethod
    def _indexes(model):
        for row in range(model.rowCount()):
            yield (top := model.index(row, 0))
            yield from (model.index(child, 0, top) for child in range(model.rowCount(top)))

    def index(self, name, row, column=0):
        """`row` is a number or the text that it starts with, `column` a number or a heading."""
        model = self.table(name).model()
        indexes = list(self._indexes(model))
        first = (
            indexes[row]
            if isinstance(row, int)
            else next(each for each in indexes if (each.data() or "").startswith(row))
        )
        headings = [
            model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())
        ]
        return first.siblingAtColumn(column if isinstance(column, int) else headings.index(column))

    def cell(self, name, row, column=0):
        return self.index(name, row, column).data()

    def click_cell(self, name, row, column=0, modifier=PLAIN):
        view, index = self.table(name), self.index(name, row, column)
        view.scrollTo(index)
        self.settle()
        cell = view.visualRect(index)
        in_sight = cell.intersected(view.viewport().rect()) or cell
        QTest.mouseClick(view.viewport(), LEFT, modifier, in_sight.center())
        self.settle()

    def pick_cell(self, name, row, column, option):
        self.click_cell(name, row, column)
        self._pick_from(self.table(name).findChild(QComboBox), option)

    def edit_cell(self, name, row, column, text):
        self.click_cell(name, row, column)
        if QApplication.focusWidget() is self.table(name):
            self.press("F2")
        box = self.table(name).findChild(QComboBox)
        if box and not box.isEditable():
            self._pick_from(box, text)
        else:
            self.press("Ctrl+A", "Backspace")
            self.type(text)
            self.press("Return")

    def open(self, name):
        self.click_cell(self.window.library.tree.accessibleName(), name)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+Shift+V")
        self.wait_for_work()

    def wait_until(self, is_done):
        self._qtbot.waitUntil(is_done, timeout=30_000)

    def wait_for_work(self):
        self._qtbot.waitUntil(lambda: not isinstance(self.dialog, QProgressDialog))
        self.settle()

    def drop_files(self, *paths):
        """Drop them, and accept the preview."""
        self.drop(*paths)
        if isinstance(self.dialog, ImportDialog):
            self.click(self.dialog.commit.text())

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self.drop_data(data, self.front)

    def drop_data(self, data, onto, modifier=PLAIN):
        action = self.send_drop(data, onto, modifier)
        self.settle()
        return action

    def send_drop(self, data, onto, modifier=PLAIN):
        """As the system delivers it. Gives the action that it would report to the source."""
        point = onto.mapTo(self.front, onto.rect().center())
        offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            sent = kind(point, offered, data, LEFT, modifier)
            QApplication.sendEvent(self.front.windowHandle(), sent)
        return sent.dropAction() if sent.isAccepted() else None

    def drag_row(self, source, onto, parent, row=-1):
        """What Qt does at the end of a drag, which it cannot start without a real pointer."""
        model, data = self.table(onto).model(), source.model().mimeData([source])
        assert model.canDropMimeData(data, Qt.DropAction.MoveAction, row, min(0, row), parent)
        model.dropMimeData(data, Qt.DropAction.MoveAction, row, min(0, row), parent)
        self.settle()

    def fill_the_disk(self, is_full=True):
        """As SQLite reports it, at the last moment of each write."""

        def fail(connection):
            if connection.get_execution_options().get("writes"):
                connection.connection.rollback()
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error

        if self._disk_fault:
            event.remove(*self._disk_fault)
        self._disk_fault = (
            (self.controller.store.library._engine, "commit", fail) if is_full else None
        )
        if self._disk_fault:
            event.listen(*self._disk_fault)

    @property
    def notice(self):
        found = self.window.notices.findChildren(QLabel)
        return " ".join(each.text() for each in found if each.isVisible())

    def words(self):
        """What the labels in view say."""
        return " ".join(each.text() for each in self.front.findChildren(QLabel) if each.isVisible())

    def will_choose(self, path):
        """Answer the system's next file dialogs."""
        self._monkeypatch.setattr(dialogs, "ask_save_path", lambda *_: path)
        self._monkeypatch.setattr(dialogs, "ask_folder", lambda *_: path)
        self._monkeypatch.setattr(dialogs, "ask_files", lambda *_: [path] if path else [])

    def save_preview(self):
        self.will_choose(path := self.folder / "printed.pdf")
        self.click(tr("Save as PDF…"))
        return path.read_bytes()

    def print_to_pdf(self):
        self.press("Ctrl+P")
        return self.save_preview()

    def token_point(self, label):
        board = self.editor.board
        return board.mapFromScene(board.tokens[label].pos())

    def click_token(self, label, button=LEFT):
        self.editor.board.setFocus()
        QTest.mouseClick(self.editor.board.viewport(), button, PLAIN, self.token_point(label))
        self.settle()

    def drag_token(self, label, dx, dy, release=True):
        board, start = self.editor.board, self.token_point(label)
        end = board.mapFromScene(board.mapToScene(start) + QPointF(dx, dy) * SQUARE)
        QTest.mousePress(board.viewport(), LEFT, PLAIN, start)
        QTest.mouseMove(board.viewport(), end)
        if release:
            QTest.mouseRelease(board.viewport(), LEFT, PLAIN, end)
        self.settle()

    def throw(self, *faces):
        """Type real dice, one prompt after the other."""
        for face in faces:
            box = QApplication.focusWidget()
            is_asked = isinstance(box, QLineEdit) and self.editor.prompt.isAncestorOf(box)
            assert is_asked, f"{face} was not asked for"
            self.type(str(face))
            self.press("Return")

    def bring(self, document):
        (path := self.folder / "brought.json").write_bytes(encode(document))
        self.drop_files(path)
