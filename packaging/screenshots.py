"""Draw the README's pictures from the examples. Run it with the Python of .venv."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Language, Message, set_language
from escarmouche.common.settings import Settings, Theme
from escarmouche.common.values import Document
from escarmouche.exchange.settings_file import save_settings
from escarmouche.printing.pdf import print_documents
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import begun
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.widgets.printer import page_image

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
PRINTED = ("warhammer-character", "bloodlust-character", "alterrag-army")
GUTTER = 16


def example(controller: AppController, kind: str) -> tuple[str, Document]:
    key = next(entry.id for entry in controller.store.entries if entry.kind == kind)
    return key, controller.store.library.load(key).document


def photograph(controller: AppController, key: str, name: str) -> None:
    controller.window.tabs.close_tab(0)
    controller.window.open(key)
    controller.window.statusBar().clearMessage()
    QTest.qWait(400)
    controller.window.grab().save(str(PICTURES / f"{name}.png"), quality=0)


def pages_side_by_side(controller: AppController) -> QImage:
    contents = (print_documents([example(controller, kind)[1]]).content for kind in PRINTED)
    pages = [page_image(each, 0, 0.9) for each in contents]
    step, height = pages[0].width() + GUTTER, pages[0].height() + 2 * GUTTER
    image = QImage(step * len(pages) + GUTTER, height, QImage.Format.Format_RGB32)
    image.fill(QColor("lightgray"))
    with QPainter(image) as painter:
        for number, page in enumerate(pages):
            painter.drawImage(GUTTER + number * step, GUTTER, page)
    return image


def start(application: QApplication, home: Path, language: Language, theme: Theme) -> AppController:
    set_language(language)
    save_settings(Settings(language=language, theme=theme))
    controller = AppController(application, home / f"{language}-{theme}.sqlite")
    controller.window.resize(1366, 730)
    return controller


def main(home: Path) -> None:
    os.environ["ESCARMOUCHE_HOME"] = str(home)
    PICTURES.mkdir(exist_ok=True)
    application = QApplication([])

    controller = start(application, home, "en", "light")
    photograph(controller, example(controller, "warhammer-character")[0], "character")
    photograph(controller, example(controller, "alterrag-army")[0], "list")
    pages_side_by_side(controller).save(str(PICTURES / "paper.png"), quality=0)
    controller.close()

    controller = start(application, home, "en", "dark")
    encounter = example(controller, "warhammer-encounter")[1]
    assert isinstance(encounter, Encounter)
    photograph(
        controller, controller.store.add(Message("Start the fight"), begun(encounter))[0], "fight"
    )
    controller.close()

    controller = start(application, home, "fr", "light")
    photograph(controller, example(controller, "warhammer-character")[0], "personnage")
    controller.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
