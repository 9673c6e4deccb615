"""A window on a new library, and where its pictures go."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Language, set_language
from escarmouche.common.settings import Settings, Theme
from escarmouche.common.values import Document
from escarmouche.exchange.settings_file import save_settings
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.widgets import small_screens

DOCS = Path(__file__).resolve().parents[2] / "docs"


@contextmanager
def started(
    application: QApplication, home: Path, language: Language, theme: Theme = "light"
) -> Iterator[AppController]:
    set_language(language)
    save_settings(Settings(language=language, theme=theme))
    # So that the pictures do not depend on the screen that they are drawn on.
    with patch.object(small_screens, "screen_size", return_value=QSize(1366, 768)):
        controller = AppController(
            application, Path(mkdtemp(dir=home)) / "library.sqlite", may_ask=False
        )
        controller.window.resize(1366, 730)
        try:
            yield controller
        finally:
            controller.close()


def example(controller: AppController, kind: str) -> tuple[str, Document]:
    key = next(entry.id for entry in controller.store.entries if entry.kind == kind)
    return key, controller.store.library.load(key).document
