"""Random clicks, keys, undo and failing writes on the real window. A seed repeats its choices."""

import shutil
from collections import Counter, deque
from concurrent.futures import Future
from contextlib import closing
from random import Random

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QProgressDialog,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from escarmouche.documents.codec import decode, encode
from escarmouche.documents.kinds import KINDS, kind_of
from escarmouche.library.changes import Change
from escarmouche.library.storage import Library
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.callout import dismiss
from support.files import DATA, add_newer_kinds
from support.screens import controls, name_of
from support.tournament import event_of
from support.user import LEFT, PLAIN

KEYS = [
    *["Return", "Tab", "Down", "Up", "Right", "Space", "Del", "F2", "F5"] * 3,
    *["Esc", "Left", "Home", "End", "PgDown", "Backspace", "Shift+Tab", "Shift+Down", "+", "-"],
    *["Ctrl+A", "Ctrl+D", "Ctrl+M", "Ctrl+R", "Alt+Up", "Alt+Down", "Alt+Left", "Alt+Right"],
    *"ADEFNPQRSTW",
]
TEXTS = [
    *["0", "1", "2", "3", "5", "7", "12", "45", "99", "100", "999", "9999", "-1", "-999"],
    *["1000000", "1,5", "2D6+1", "D4", "2026-03-21", "2 12 8", "3-1", "f 0"],
    *["", " ", "Orc", "A", "épée; arc", "<b>&{x}%s", "=1+1", "宮本", "w" * 300],
]
READABLE_PASTES = [
    "Nom;PA;ATT\nGarde;12;3",
    "Hello,\n1. Guards (Core, Standard)\n12 × Bridge guard 120 AP\nand so on",
    "Bea, Soldier\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n4 41 25 4 3 6 30 1 29 29 29 29 29 29\n"
    "Skills: Ride - Horse, Knitting\nTrappings: 2 daggers, 5 GC\nSpells: Sleep\nShe limps.",
    "Garde\n10 - 2 - 3/4 - 4/6 - 3/4\nBravoure. Régulier. 12 PA\nPage 3",
    "++ Army (Lions) ++\n+ Core +\n12x Guard [120pts]: Shield\n++ Total: [120pts] ++",
]
PASTES = [*READABLE_PASTES, "{", "a\nb"]
FILES = [*sorted(DATA.glob("*.*")), *sorted(DATA.glob("format-1/*"))]
_MOST_TABS = 4


def stock_library(path):
    """A document of every kind with every field filled, and fights that are under way."""
    shutil.copy(DATA / "format-1" / "library.sqlite", path)
    fights = [decode(each.read_bytes()) for each in sorted(DATA.glob("release-1/fights/*"))]
    day = event_of("ABCDEFG", "A B 3 1, C D 2 2, E F f 0, G", "A G 1 0, F C, D B, E")
    with closing(Library(path)) as library:
        library.commit([Change.adding(each) for each in (*fights, day, day)])
        add_newer_kinds(library)


class Monkey:
    def __init__(self, user, seed, monkeypatch):
        self.user, self.random = user, Random(seed)
        self.trail, self.kinds_seen, self.counts = deque(maxlen=25), set(), Counter()
        self._is_full = False
        user.controller.store.changed.connect(lambda _: self.counts.update(["stored"]))
        user.controller.store.refused.connect(lambda: self.counts.update(["refused"]))
        # The system's own dialogs cannot be clicked.
        out = user.folder / "out"
        out.mkdir()
        monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
        monkeypatch.setattr(QMenu, "exec", lambda menu, *_: self._use_menu(menu))
        monkeypatch.setattr(dialogs, "ask_files", lambda *_: [self.random.choice(FILES)])
        monkeypatch.setattr(dialogs, "ask_folder", lambda *_: self.random.choice([out, None]))
        monkeypatch.setattr(
            dialogs,
            "ask_save_path",
            lambda _, __, name, ___: self.random.choice([out / name, out / "no" / name, None]),
        )
        # A menu or a progress dialog may run a loop of its own, which no step would end.
        self._watch = QTimer(interval=400)
        self._watch.timeout.connect(self._end_inner_loop)
        self._watch.start()

    def stop(self):
        self._watch.stop()
        self.user.fill_the_disk(False)
        while front := QApplication.activePopupWidget() or self.user.dialog:
            front.close()
            self._settle()

    def step(self):
        """Within an event loop, as in the program, or Qt would delete closed dialogs too soon."""
        loop, outcome = QEventLoop(), Future()

        def take():
            try:
                outcome.set_result(self._step())
            except BaseException as error:
                outcome.set_exception(error)
            loop.quit()

        QTimer.singleShot(0, take)
        loop.exec()
        outcome.result()
        self._settle()

    def _step(self):
        self._check()
        popup, pick = QApplication.activePopupWidget(), self.random.choices
        gestures = {self._click: 30, self._key: 18, self._type: 16, self._command: 8}
        if popup:
            gestures = {self._use_popup: 1}
        elif self.user.dialog:
            gestures |= {self._dismiss: 8, self._command: 1}
        else:
            gestures |= {self._undo: 7, self._open: 2, self._menu_bar: 2, self._bring: 0.4}
            gestures |= {self._switch_disk: 8 if self._is_full else 0.8}
        (gesture,) = pick(list(gestures), list(gestures.values()))
        self.counts[gesture.__name__.strip("_")] += 1
        dismiss(self.user.front)  # as a real gesture does
        gesture()
        self._settle()

    def _note(self, *words):
        self.trail.append(f"{self.user.front.windowTitle()}: {' '.join(map(str, words))}"[:160])

    def _settle(self):
        for _ in range(2):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget() and not self.user.front.isActiveWindow():
            self.user.front.activateWindow()
            QApplication.processEvents()

    def _check(self):
        """What the window shows is what the library holds."""
        if editor := self.user.editor:
            self.kinds_seen.add(kind_of(editor.document).id)
            assert editor.document == self.user.document
        for each in (self.user.window, self.user.front):
            assert each.minimumSizeHint().height() <= self.user.screen.height()
            assert each.minimumSizeHint().width() <= self.user.screen.width()

    def check_library(self):
        with closing(Library(self.user.library)) as library:
            assert library.entries() == self.user.controller.store.entries
            for entry in library.entries():
                document = library.load(entry.id).document
                assert decode(encode(document)) == document

    def _end_inner_loop(self):
        if isinstance(dialog := self.user.dialog, QProgressDialog):
            dialog.cancel()
            dialog.reject()
        elif isinstance(popup := QApplication.activePopupWidget(), QMenu):
            self._use_menu(popup)

    def _controls(self, kinds=QWidget):
        front = self.user.dialog or self.user.editor or self.user.window
        found = [*controls(front.window()), *front.findChildren(QTabBar)]
        return [
            each
            for each in found
            if isinstance(each, kinds)
            and each.isVisible()
            and each.isEnabled()
            and (front.isAncestorOf(each) or self.random.random() < 0.15)
        ]

    def _click(self):
        if not (found := self._controls()):
            return self._dismiss()
        weights = [3 if isinstance(each, QAbstractScrollArea | QTabBar) else 1 for each in found]
        (control,) = self.random.choices(found, weights)
        target = control.viewport() if isinstance(control, QAbstractScrollArea) else control
        point = self._point_in(control, target)
        self._note("click", type(control).__name__, name_of(control), point.toTuple())
        if control.focusPolicy() & Qt.FocusPolicy.ClickFocus:
            control.setFocus(Qt.FocusReason.MouseFocusReason)
        if not isValid(control) or not control.isVisible():
            return None
        if isinstance(control, QAbstractButton) and getattr(control, "menu", bool)():
            return self._use_menu(control.menu())
        return self._press(control, target, point)

    def _point_in(self, control, target):
        if isinstance(control, QAbstractButton):
            return QPoint(9, control.height() // 2)
        if tokens := list(getattr(control, "tokens", {}).values()):
            near = QPoint(*(self.random.choice([0, 0, 0, -40, 40]) for _ in "xy"))
            return control.mapFromScene(self.random.choice(tokens).pos()) + near
        if isinstance(control, QTabBar) and control.count():
            return control.tabRect(self.random.randrange(control.count())).center()
        height = target.height() * self.random.random() ** 2  # the rows are at the top
        return QPoint(int(target.width() * self.random.random()), int(height))

    def _press(self, control, target, point):
        luck = self.random.random() if isinstance(control, QAbstractScrollArea) else 1
        if luck < 0.3 and hasattr(control, "tokens"):
            end = point + QPoint(self.random.randint(-90, 90), self.random.randint(-90, 90))
            QTest.mousePress(target, LEFT, PLAIN, point)
            QTest.mouseMove(target, end)
            QTest.mouseRelease(target, LEFT, PLAIN, end)
            return
        modifier = Qt.KeyboardModifier.ControlModifier if luck < 0.1 else PLAIN
        QTest.mouseClick(target, LEFT, modifier, point)
        if 0.8 < luck < 1 and isValid(target) and target.window() is self.user.front:
            QTest.mouseDClick(target, LEFT, PLAIN, point)

    def _focused(self):
        focus = QApplication.focusWidget()
        return focus if focus and focus.window() is self.user.front else self.user.front

    def _send(self, chord):
        self._note("key", chord, "in", type(self._focused()).__name__)
        keys = QKeySequence(chord)[0]
        QTest.keyClick(self._focused(), keys.key(), keys.keyboardModifiers())

    def _key(self):
        self._send(self.random.choice(KEYS))

    def _type(self):
        found = self._controls(QLineEdit | QPlainTextEdit | QComboBox)
        if found and self.random.random() < 0.5:
            self.random.choice(found).setFocus()
        text = self.random.choice(TEXTS)
        self._note("type", repr(text[:20]), "in", self._focused().accessibleName())
        if isinstance(self._focused(), QAbstractItemView):
            self._send("F2")
        if isinstance(self._focused(), QLineEdit | QComboBox):
            self._send("Ctrl+A")
        QApplication.sendEvent(self._focused(), QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, text))
        if self.random.random() < 0.8:
            self._send(self.random.choice(["Return", "Return", "Tab"]))

    def _trigger(self, commands):
        leaving = ("Quit", "Exit", "Quitter")
        usable = [
            each
            for each in commands
            if each.isEnabled() and each.isVisible() and each.text() and each.text() not in leaving
        ]
        if usable:
            command = self.random.choice(usable)
            self._note("command", command.text())
            if submenu := next(
                iter(
                    each
                    for each in command.associatedObjects()
                    if isinstance(each, QMenu) and each.menuAction() is command
                ),
                None,
            ):
                self._use_menu(submenu)
            else:
                command.trigger()

    def _command(self):
        """As from a context menu."""
        front = self.user.dialog or self.user.editor or self.user.window
        owners = [each for each in (front, *front.findChildren(QWidget)) if each.isVisible()]
        self._trigger([each for owner in owners for each in owner.actions()])

    def _menu_bar(self):
        self._trigger(self.user.window.menuBar().actions())

    def _use_menu(self, menu):
        menu.hide()
        menu.aboutToShow.emit()
        self._trigger(menu.actions())

    def _use_popup(self):
        popup = QApplication.activePopupWidget()
        if isinstance(popup, QMenu):
            return self._use_menu(popup)
        view = popup if isinstance(popup, QAbstractItemView) else popup.findChild(QAbstractItemView)
        if view and (rows := view.model().rowCount()):
            view.setCurrentIndex(view.model().index(self.random.randrange(rows), 0))
            self._note("pick", view.currentIndex().data())
            QTest.keyClick(view, Qt.Key.Key_Return)
        if isValid(popup):
            popup.hide()
        return None

    def _dismiss(self):
        if dialog := self.user.dialog:
            self._note("dismiss")
            dialog.reject()

    def _undo(self):
        self._send(self.random.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))

    def open_kind(self, kind):
        window = self.user.window
        if entries := [each for each in window.store.entries if each.kind == kind]:
            entry = self.random.choice(entries)
            self._note("open", kind, entry.name)
            window.library.chosen.emit(entry)
        if window.tabs.count() > _MOST_TABS:
            window.tabs.close_tab(0)

    def _open(self):
        unseen = [kind for kind in KINDS if kind not in self.kinds_seen]
        self.open_kind(self.random.choice(unseen or list(KINDS)))

    def _bring(self):
        data = QMimeData()
        if self.random.random() < 0.5:
            data.setUrls([QUrl.fromLocalFile(str(self.random.choice(FILES)))])
        else:
            data.setText(self.random.choice(PASTES))
        self._note("drop", data.text())
        self.user.send_drop(data, self.user.window)

    def _switch_disk(self):
        self._is_full = not self._is_full
        self._note("disk full" if self._is_full else "disk free")
        self.user.fill_the_disk(self._is_full)
