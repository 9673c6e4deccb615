"""The longest that each gesture holds the window. It finds its own cases.

Each kind of editor, and each menu, has a new process, so that a first time is one.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from time import perf_counter

from msgspec.structs import asdict
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QMenu,
    QMenuBar,
    QPushButton,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from escarmouche.common.language import tr
from escarmouche.documents.kinds import KINDS
from escarmouche.exchange.files import exchange_file
from escarmouche.library.backups import backup_folder
from escarmouche_gui.board.board import Board
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.shell.workspace import Workspace
from escarmouche_gui.widgets import dialogs
from escarmouche_gui.widgets.preview import Preview
from measures.catalogue import FOLDER
from measures.full_libraries import full_library
from measures.timing import Figure, Yardstick, window_on

_MOST, _MOST_TO_DRESS, _WORST_SHOWN = 8, 25, 10
# Work that a gesture leaves for later is watched until the window has been quiet this long.
_QUIET_MS, _BUSY_MS, _LONGEST_WATCH_MS = 120, 6, 3_000
_LATER_RUNS = 2


class Watch:
    """A timer that should always fire. Its longest silence is how long the window was held."""

    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)
        self._longest = self._last = self._busy = 0.0
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def _beat(self) -> None:
        now = 1000 * perf_counter()
        self._longest = max(self._longest, now - self._last)
        self._busy = now if now - self._last > _BUSY_MS else self._busy
        self._last = now

    def time(self, name: str, gesture: Callable[[], object]) -> None:
        self._longest = 0.0
        self._last = self._busy = start = 1000 * perf_counter()
        self._timer.start()
        gesture()
        while self._last - self._busy < _QUIET_MS and self._last - start < _LONGEST_WATCH_MS:
            _wait(10)
        self._timer.stop()
        self.times[name].append(self._longest)


def _wait(milliseconds: int) -> None:
    """In a true event loop, which deletes widgets and lets other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _commands(
    menu: QMenu | QMenuBar, path: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], QAction]]:
    for at, each in enumerate(menu.actions()):
        if isinstance(inner := each.menu(), QMenu):
            yield from _commands(inner, (*path, at))
        elif each.text() and each.menuRole() != QAction.MenuRole.QuitRole:
            yield (*path, at), each


def _is_main(button: QPushButton) -> bool:
    """Print only opens the system's dialog, so the preview's other way out is taken."""
    if isinstance(button.window(), Preview):
        return button.text() == tr("Save as PDF…")
    return bool(button.property("look") == "primary")


def _run(watch: Watch, controller: AppController, name: str, gesture: Callable[[], object]) -> None:
    """What it opened is then closed, and what it changed is taken back."""
    store, settings = controller.store, controller.settings
    step, tabs = store.history.next_undo(None), controller.window.tabs.document_ids
    watch.time(name, gesture)
    if dialog := QApplication.activeModalWidget():
        _pages(watch, name, dialog)
        for main in dialog.findChildren(QPushButton):
            if isValid(main) and main.isVisible() and _is_main(main):
                watch.time(f"{name}, then {main.text()}", main.click)
    while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        front.close()
        _wait(1)
    for each in QApplication.topLevelWidgets():
        if each.isVisible() and not isinstance(each, Workspace):
            each.close()
    while controller.window.tabs.count() > len(tabs):
        controller.window.tabs.close_tab(len(tabs))
    if editor := controller.window.tabs.editor:
        editor.interrupt()
    while (done := store.history.next_undo(None)) and done is not step and name != "Undo":
        store.undo(None)
    if controller.settings != settings:
        controller.window.settings_changed.emit(asdict(settings))
    _wait(60)


def _menu(watch: Watch, controller: AppController, number: int, ids: Sequence[str]) -> None:
    """With six tabs open."""
    found = dict(_commands(controller.window.menuBar()))
    own = controller.window.menus.document_actions
    names = {path: e.text() for path, e in found.items() if path[0] == number and e not in own}
    is_settings = any(len(path) > 2 for path in names)
    for _ in range(2 if is_settings else 1 + _LATER_RUNS):
        for path, name in names.items():
            for key in ids[-6:]:
                if key not in controller.window.tabs.document_ids:
                    _open(controller, key)
            _wait(20)
            command = dict(_commands(controller.window.menuBar()))[path]
            if command.isEnabled():
                title = f"Settings > {name}" if is_settings else name
                _run(watch, controller, title, command.trigger)


def _turns(
    name: str, holder: QWidget, seen: set[QTabWidget]
) -> Iterator[tuple[str, Callable[[], None]]]:
    """Each page at any depth, with what shows it. Those of a page come once it is shown."""
    for tabs in holder.findChildren(QTabWidget) if isValid(holder) else ():
        if tabs.isVisible() and tabs not in seen:
            seen.add(tabs)
            first = tabs.currentIndex() + 1
            for at in (*range(first, tabs.count()), *range(first)):
                yield (page := f"{name} > {tabs.tabText(at)}"), partial(tabs.setCurrentIndex, at)
                yield from _turns(page, tabs.currentWidget(), seen)


def _pages(watch: Watch, name: str, holder: QWidget) -> None:
    for page, show in _turns(name, holder, set()):
        watch.time(page, show)


def _buttons(watch: Watch, controller: AppController, name: str, editor: QWidget) -> None:
    """Those of every page, once each."""
    pressed = set[str]()
    for page, show in chain([(name, editor.show)], _turns(name, editor, set())):
        show()
        for each in editor.findChildren(QAbstractButton):
            text = isValid(each) and each.isVisible() and (each.text() or each.accessibleName())
            if (
                text
                and each.isEnabled()
                and not isinstance(each, QCheckBox)
                and text not in pressed
            ):
                pressed.add(text)
                # A click would wait for its menu to close.
                menu = getattr(each, "menu", lambda: None)()
                press = partial(menu.popup, QPoint()) if menu else each.click
                _run(watch, controller, f"{page}: {text}", press)
                if isValid(each) and each.isCheckable() and (board := editor.findChild(Board)):
                    _run(
                        watch,
                        controller,
                        f"{page}: {text}, on the board",
                        partial(_tap, board, each),
                    )


def _tap(board: Board, tool: QAbstractButton) -> None:
    if not tool.isChecked():
        tool.click()
    QTest.mouseClick(board.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(60, 60))


def _drag(board: Board) -> None:
    start = board.mapFromScene(next(iter(board.tokens.values())).pos())
    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(board.viewport(), start - QPoint(60, 60))


def _open(controller: AppController, key: str) -> QWidget:
    controller.window.open(key)
    editor = controller.window.tabs.editor
    assert editor is not None
    return editor


def _editor(watch: Watch, controller: AppController, kind: str, key: str) -> None:
    window, name = controller.window, str(KINDS[kind].label)
    for _ in range(1 + _LATER_RUNS):
        watch.time(f"{name}: open", partial(window.open, key))
        assert window.tabs.editor is not None
        _pages(watch, name, window.tabs.editor)
        for command in window.menus.document_actions:
            _open(controller, key)
            if command.isEnabled() and command is not window.menus.rename:
                _run(watch, controller, f"{name}: {command.text()}", command.trigger)
        _open(controller, key)
        _wait(60)
        watch.time(f"{name}: close", partial(window.tabs.close_tab, 0))
    editor = _open(controller, key)
    if (board := editor.findChild(Board)) and board.tokens:
        _wait(400)
        _run(watch, controller, f"{name}: a drag", partial(_drag, board))
    _buttons(watch, controller, name, editor)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sent.json")
        file.write_bytes(exchange_file(controller.store.library.load(key).document))
        window.tabs.close_tab(0)
        _wait(300)
        _run(watch, controller, f"{name}: import", partial(window.commands.take_drop, [file], ""))
    if kind == "alterrag-faction" and (catalogues := sorted(FOLDER.glob("*.[cg][as]t"))):
        drop = partial(window.commands.take_drop, catalogues, "")
        _run(watch, controller, "Import of all the catalogues", drop)


def measure(library: Path, ids: dict[str, str], case: str) -> dict[str, tuple[float, float]]:
    """For a kind or a menu's number: each gesture the first time and later, in switches."""
    QApplication([])
    # The system's own dialogs are not ours to time.
    for name, answer in (
        ("ask_save_path", lambda *given: library.with_name(given[2])),
        ("ask_folder", lambda *_: Path(tempfile.mkdtemp(dir=library.parent))),
        ("ask_files", lambda *_: []),
    ):
        setattr(dialogs, name, answer)
    controller, watch = window_on(library), Watch()
    controller.settle_in()
    watch.time("While it warms up", lambda: None)
    while controller.warming.isActive():
        watch.time("While it warms up", lambda: None)
    watch.times["While it warms up"] = [max(watch.times["While it warms up"])]
    if case in ids:
        _editor(watch, controller, case, ids[case])
    else:
        _menu(
            watch,
            controller,
            int(case),
            [key for kind, key in ids.items() if not kind.endswith("-tables")][::2],
        )
    controller.window.hide()
    yardstick = Yardstick(window_on(library.with_name("yardstick.sqlite")))
    switch = statistics.median(each for _ in range(6) for each in yardstick.times())
    return {
        name: (times[0] / switch, statistics.median(times[1:] or times) / switch)
        for name, times in watch.times.items()
    }


def _in_a_new_process(library: Path, ids: dict[str, str], case: str) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(backup_folder(library), backup_folder(Path(folder, library.name)))
        command = [
            sys.executable,
            "-m",
            "measures.gestures",
            shutil.copy(library, folder),
            json.dumps(ids),
            case,
        ]
        os.sync()  # or the first edit would wait for these copies to reach the disk
        environment = {**os.environ, "ESCARMOUCHE_HOME": folder}
        times: dict[str, list[float]] = json.loads(
            subprocess.check_output(command, cwd=Path(__file__).parent.parent, env=environment)
        )
    return times


def figures(controller: AppController) -> Iterator[Figure]:
    menus, found = map(str, range(len(controller.window.menuBar().actions()))), list[Figure]()
    cases = [*KINDS, *menus]
    for size, is_large in (("small", False), ("large", True)):
        with tempfile.TemporaryDirectory() as folder:
            library, ids = full_library(Path(folder), is_large=is_large)
            for case in cases:
                for name, (first, later) in _in_a_new_process(library, ids, case).items():
                    most = _MOST_TO_DRESS if name.startswith("Settings") else _MOST
                    remark = f"{first:.1f} the first time, {later:.1f} later"
                    found.append(
                        Figure(
                            f"{name} ({size} library)", max(first, later), "switches", most, remark
                        )
                    )
    found.sort(key=lambda each: each.value / (each.target or 1), reverse=True)
    yield from found[:_WORST_SHOWN]
    missed = sum(each.value > (each.target or 0) for each in found)
    yield Figure("Gestures over their target", missed, "", 0, f"of {len(found)}")


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]), json.loads(sys.argv[2]), sys.argv[3])), flush=True)
    os._exit(0)  # its library is thrown away
