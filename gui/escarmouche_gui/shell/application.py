"""Starting the program, and rebuilding its window when the language or the theme changes."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QObject, Qt, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from escarmouche.common.errors import InputError
from escarmouche.common.language import current_language, set_language, tr
from escarmouche.common.settings import Settings, load_settings, settings_file
from escarmouche.exchange.documents import pretty_json
from escarmouche.exchange.examples import example_documents
from escarmouche.exchange.files import blaming, write_file
from escarmouche.library.storage import Change, Library
from escarmouche_gui.shell.window import MainWindow
from escarmouche_gui.widgets.dialogs import Report
from escarmouche_gui.widgets.store import Store
from escarmouche_gui.widgets.theme import PICTURES, apply_theme


class Desk(QObject):
    """Holds what outlives a window: the library, its undo history and the settings."""

    def __init__(self, application: QApplication, path: Path) -> None:
        super().__init__()
        self._application = application
        self._translator = QTranslator(self)
        self.settings = load_settings()
        self._dress()
        is_new = not path.exists()
        library = Library(path)
        if is_new:
            library.commit([Change.adding(example) for example in example_documents()])
        self.store = Store(library)
        self.window = self._new_window()
        application.styleHints().colorSchemeChanged.connect(self._follow_system)

    def close(self) -> None:
        self.window.close()
        self._application.removeTranslator(self._translator)
        self.store.library.close()

    def _wants_dark(self) -> bool:
        if self.settings.theme == "system":
            return self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return self.settings.theme == "dark"

    def _dress(self) -> None:
        self._is_dark = self._wants_dark()
        apply_theme(self._application, dark=self._is_dark)
        self._application.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._translator.load(f"qtbase_{current_language()}", folder):
            self._application.installTranslator(self._translator)

    def _new_window(self) -> MainWindow:
        window = MainWindow(self.store, self.settings)
        # Queued, as the menu that asks belongs to the window that may be replaced.
        window.settings_changed.connect(self._change_settings, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _rebuild(self) -> None:
        old = self.window
        old.remember()
        self._dress()
        self.window = self._new_window()
        old.close()
        old.deleteLater()

    def _follow_system(self) -> None:
        if self._wants_dark() != self._is_dark and not self._application.activeModalWidget():
            self._rebuild()

    def _change_settings(self, settings: Settings, name: str) -> None:
        self.settings = self.window.settings = settings
        if name == "language":
            set_language(settings.chosen_language)
        if name != "paper":
            self._rebuild()
        with self.window.reporting(tr("The setting could not be kept")):
            with blaming(settings_file()):
                settings_file().parent.mkdir(parents=True, exist_ok=True)
            write_file(settings_file(), pretty_json(settings))


def _report_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    if issubclass(kind, KeyboardInterrupt):
        QApplication.quit()
        return
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    if not isinstance(QApplication.activeModalWidget(), Report):
        summary = tr("Your stored work is safe, and you can carry on.")
        Report(QApplication.activeWindow(), tr("Something went wrong"), summary, [details]).exec()


def run_application(library: Path, *, quit_after_start: bool) -> int:
    application = QApplication(["escarmouche"])
    application.setApplicationName("Escarmouche")
    application.setWindowIcon(QIcon(str(PICTURES / "icon.svg")))
    try:
        desk = Desk(application, library)
    except InputError as error:
        if not quit_after_start:
            Report(
                None, tr("The library cannot be opened"), tr("Nothing was changed."), [error]
            ).exec()
        raise
    if quit_after_start:
        desk.window.painted.connect(lambda: QTimer.singleShot(0, application.quit))
    else:
        sys.excepthook = _report_crash
    status = application.exec()
    desk.close()
    return status
