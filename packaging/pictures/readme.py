"""The README's pictures."""

from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Message
from escarmouche.printing.pdf import print_documents
from escarmouche.warhammer.fight.encounter import Encounter
from escarmouche.warhammer.fight.record import begun
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.widgets.printer import page_image
from pictures.studio import DOCS, example, started

PICTURES = DOCS / "pictures"
PRINTED = ("warhammer-character", "bloodlust-character", "alterrag-army")
GUTTER = 16


def photograph(controller: AppController, key: str, name: str) -> None:
    controller.window.tabs.close_tab(0)
    controller.window.open(key)
    assert controller.window.tabs.editor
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


def draw(application: QApplication, home: Path) -> None:
    with started(application, home, "en") as controller:
        photograph(controller, example(controller, "warhammer-character")[0], "character")
        photograph(controller, example(controller, "alterrag-army")[0], "list")
        pages_side_by_side(controller).save(str(PICTURES / "paper.png"), quality=0)

    with started(application, home, "en", "dark") as controller:
        encounter = example(controller, "warhammer-encounter")[1]
        assert isinstance(encounter, Encounter)
        fight = controller.store.add(Message("Start the fight"), begun(encounter))[0]
        photograph(controller, fight, "fight")

    with started(application, home, "fr") as controller:
        photograph(controller, example(controller, "warhammer-character")[0], "personnage")
