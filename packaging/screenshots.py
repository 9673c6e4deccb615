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
from escarmouche_gui.shell.application import Desk
from escarmouche_gui.widgets.printer import page_image

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
PRINTED = ("warhammer-character", "bloodlust-character", "alterrag-army")
GUTTER = 16


def example(desk: Desk, kind: str) -> tuple[str, Document]:
    key = next(entry.id for entry in desk.store.entries if entry.kind == kind)
    return key, desk.store.library.load(key).document


def photograph(desk: Desk, key: str, name: str) -> None:
    desk.window.tabs.close_tab(0)
    desk.window.open(key)
    desk.window.statusBar().clearMessage()
    QTest.qWait(400)
    desk.window.grab().save(str(PICTURES / f"{name}.png"), quality=0)


def pages_side_by_side(desk: Desk) -> QImage:
    contents = (print_documents([example(desk, kind)[1]]).content for kind in PRINTED)
    pages = [page_image(each, 0, 0.9) for each in contents]
    step, height = pages[0].width() + GUTTER, pages[0].height() + 2 * GUTTER
    image = QImage(step * len(pages) + GUTTER, height, QImage.Format.Format_RGB32)
    image.fill(QColor("lightgray"))
    with QPainter(image) as painter:
        for number, page in enumerate(pages):
            painter.drawImage(GUTTER + number * step, GUTTER, page)
    return image


def open_desk(application: QApplication, home: Path, language: Language, theme: Theme) -> Desk:
    set_language(language)
    save_settings(Settings(language=language, theme=theme))
    desk = Desk(application, home / f"{language}-{theme}.sqlite")
    desk.window.resize(1366, 730)
    return desk


def main(home: Path) -> None:
    os.environ["ESCARMOUCHE_HOME"] = str(home)
    PICTURES.mkdir(exist_ok=True)
    application = QApplication([])

    desk = open_desk(application, home, "en", "light")
    photograph(desk, example(desk, "warhammer-character")[0], "character")
    photograph(desk, example(desk, "alterrag-army")[0], "list")
    pages_side_by_side(desk).save(str(PICTURES / "paper.png"), quality=0)
    desk.close()

    desk = open_desk(application, home, "en", "dark")
    encounter = example(desk, "warhammer-encounter")[1]
    assert isinstance(encounter, Encounter)
    photograph(desk, desk.store.add(Message("Start the fight"), begun(encounter))[0], "fight")
    desk.close()

    desk = open_desk(application, home, "fr", "light")
    photograph(desk, example(desk, "warhammer-character")[0], "personnage")
    desk.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
