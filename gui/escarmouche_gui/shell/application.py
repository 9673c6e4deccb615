"""Starting the program, and rebuilding its window when the language or the theme changes."""

import gc
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from escarmouche.common.distances import set_unit
from escarmouche.common.errors import InputError
from escarmouche.common.language import current_language, set_desktop_languages, set_language, tr
from escarmouche.common.progress import CancelledError
from escarmouche.common.settings import GAME_NAMES, Game, load_settings
from escarmouche.library.faults import DamagedError
from escarmouche.library.storage import Library
from escarmouche.operations.examples import changes_for_games, example_changes
from escarmouche_gui.editing.store import Store
from escarmouche_gui.shell.instance import Instance
from escarmouche_gui.shell.rescue import catch_crashes, rescued
from escarmouche_gui.shell.warm_up import WarmUp
from escarmouche_gui.shell.window import MainWindow
from escarmouche_gui.widgets.callout import refuse
from escarmouche_gui.widgets.dialogs import Report
from escarmouche_gui.widgets.theme import PICTURES, apply_theme
from escarmouche_gui.widgets.workers import started, wait_for_all

_GATHERING_MS, _BACKUP_CHECK_MS = 400, 30_000


class AppController(QObject):
    """Holds what outlives a window: the library, its undo history and the settings."""

    def __init__(self, application: QApplication, path: Path, *, may_ask: bool = True) -> None:
        super().__init__()
        self._application = application
        self._translator = QTranslator(self)
        self.settings = load_settings()
        self._dress()
        is_new = not path.exists()
        try:
            library = Library(path)
        except DamagedError as error:
            if not may_ask:
                raise
            library, is_new = rescued(error, path), False
        if is_new and (games := self.settings.games or (() if may_ask else GAME_NAMES)):
            library.commit(example_changes(library, games))
        self.store = Store(library)
        self._next_hook, sys.excepthook = sys.excepthook, self._show_refusal
        self.window = self._new_window()
        self.warming = WarmUp(self, self.settings)
        self._backing_up = QTimer(self, interval=_GATHERING_MS)
        self._backing_up.timeout.connect(self._back_up_ahead)
        self._waiting: list[Path] = []
        self._gathering = QTimer(self, singleShot=True, interval=_GATHERING_MS)
        self._gathering.timeout.connect(self._open_waiting)
        application.styleHints().colorSchemeChanged.connect(self._follow_system)

    def close(self) -> None:
        self.warming.stop()
        self._backing_up.stop()
        self.window.leave()
        sys.excepthook = self._next_hook
        self._application.removeTranslator(self._translator)
        self.store.library.close()

    def settle_in(self) -> None:
        """What is loaded by now is here to stay, and the rest is loaded in idle time."""
        gc.freeze()
        gc.enable()
        self.warming.begin()
        self._backing_up.start()

    def _back_up_ahead(self) -> None:
        self._backing_up.setInterval(_BACKUP_CHECK_MS)
        with suppress(InputError):  # a library that cannot be read says so elsewhere
            if job := self.store.library.backup_ahead():
                started(job)

    def open_files(self, paths: Sequence[Path]) -> None:
        """A file manager starts the program once for each file, so they are gathered first."""
        self._waiting += paths
        self._gathering.start()
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.raise_()
        (self._application.activeModalWidget() or self.window).activateWindow()

    def _open_waiting(self) -> None:
        if self._application.activeModalWidget():  # until the user is done with it
            self._gathering.start()
        elif paths := list(dict.fromkeys(self._waiting)):
            self._waiting = []
            self.window.commands.open_files(paths)

    def _show_refusal(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """A gesture ends here if it is cancelled, or is refused and does not show why itself."""
        if isinstance(error, InputError):
            refuse(self._application.focusWidget() or self.window, error)
        elif not isinstance(error, CancelledError):
            self._next_hook(kind, error, trace)

    def _wants_dark(self) -> bool:
        if self.settings.theme == "system":
            return self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return self.settings.theme == "dark"

    def _dress(self) -> None:
        self._is_dark = self._wants_dark()
        apply_theme(
            self._application, dark=self._is_dark, system_font=self.settings.font == "system"
        )
        self._application.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._translator.load(f"qtbase_{current_language()}", folder):
            self._application.installTranslator(self._translator)

    def _new_window(self) -> MainWindow:
        set_unit(self.settings.distances)
        window = MainWindow(self.store, self.settings)
        # Queued, as the menu that asks belongs to the window that may be replaced.
        window.settings_changed.connect(self._change_settings, Qt.ConnectionType.QueuedConnection)
        window.games_chosen.connect(self._choose_games, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _rebuild(self) -> None:
        old = self.window
        old.remember()
        self._dress()
        self.window = self._new_window()
        old.leave()
        old.deleteLater()

    def _follow_system(self) -> None:
        if self._wants_dark() != self._is_dark and not self._application.activeModalWidget():
            self._rebuild()

    def _choose_games(self, games: tuple[Game, ...]) -> None:
        before = self.settings.games or (GAME_NAMES if self.store.entries else ())
        with self.window.reporting(tr("The setting could not be kept")):
            self.store.library.commit(changes_for_games(self.store, before, games))
            self.store.reload()
        self._change_settings({"games": games})

    def _change_settings(self, choices: dict[str, Any]) -> None:
        """Only these go to the file, whose others another copy of the program may have set."""
        from escarmouche.exchange.settings_file import save_settings

        self.settings = self.window.settings = replace(self.settings, **choices)
        if "language" in choices:
            set_language(self.settings.chosen_language)
        if choices.keys() != {"paper"}:
            self._rebuild()
        with self.window.reporting(tr("The setting could not be kept")):
            save_settings(replace(load_settings(), **choices))


class Application(QApplication):
    """macOS sends the files to open as events, where other systems give them as arguments."""

    files_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.files_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def run_application(
    library: Path, files: Sequence[Path] = (), *, quit_after_start: bool, has_language: bool = False
) -> int:
    """`has_language` is true if the command line chose one."""
    application = Application(["escarmouche"])
    application.setApplicationName("Escarmouche")
    application.setDesktopFileName("escarmouche")
    application.setWindowIcon(QIcon(str(PICTURES / "icon.svg")))
    set_desktop_languages(QLocale.system().uiLanguages())
    if not has_language:
        set_language(load_settings().chosen_language)
    instance = Instance(library)
    if (files or not quit_after_start) and instance.hand_over(files):
        return 0
    if not quit_after_start:
        catch_crashes()
    with closing(instance):
        try:
            controller = AppController(application, library, may_ask=not quit_after_start)
        except InputError as error:
            if not quit_after_start and not isinstance(error, DamagedError):
                title = tr("The library cannot be opened")
                Report(None, title, tr("Nothing was changed."), [error]).exec()
            raise
        controller.settle_in()
        instance.asked.connect(controller.open_files)
        application.files_opened.connect(controller.open_files)

        def once_painted() -> None:
            if files:
                controller.window.commands.open_files(files)
            if quit_after_start:
                if editor := controller.window.tabs.editor:  # which waits for it to open
                    editor.grab()
                application.exit()
            else:
                instance.listen()

        controller.window.painted.connect(
            lambda: QTimer.singleShot(0, once_painted), Qt.ConnectionType.SingleShotConnection
        )
        status = application.exec()
        controller.close()
    wait_for_all()
    if (fault := controller.store.library.backup_fault) and not quit_after_start:
        summary = tr("Your edit is stored, but today's backup could not be made.")
        Report(None, tr("Backups"), summary, [fault]).exec()
    return status
