"""The walkthroughs' pictures. Each marker bears the number of its step."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QLineEdit

from escarmouche.alterrag.terms import DAY
from escarmouche.common.language import LANGUAGES, current_language, tr
from escarmouche.warhammer.terms import RACES
from escarmouche_gui.alterrag.lists.army_editor import ArmyEditor
from escarmouche_gui.alterrag.lists.repair_dialog import RepairDialog
from escarmouche_gui.board.board import Board
from escarmouche_gui.board.tokens import initials
from escarmouche_gui.warhammer.character.character_editor import CharacterEditor
from escarmouche_gui.warhammer.character.creation_dialog import CreationDialog
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from escarmouche_gui.widgets.text_box import TextBox
from pictures.camera import Camera
from pictures.markers import Marker
from pictures.studio import DOCS, example, started


def _typed(english: str, french: str) -> str:
    return french if current_language() == "fr" else english


@contextmanager
def _loaded_dice() -> Iterator[None]:
    """So that drawing the pictures again gives the same ones."""
    seeds, seed = count(1), Random.seed

    def next_seed(random: Random, given: int | None = None) -> None:
        seed(random, next(seeds) if given is None else given)

    with patch.object(Random, "seed", next_seed):
        yield


def _character(camera: Camera) -> None:
    camera.window.commands.create("warhammer-character")
    dialog = camera.front
    assert isinstance(dialog, CreationDialog)
    camera.click(RACES["dwarf"])
    camera.type(dialog.careers.search, _typed("soldier", "soldat"), enter=False)
    camera.click(tr("Roll all"))
    camera.type(dialog.name, "Gorim", enter=False)
    camera.take(
        "first-character-1",
        Marker(1, camera.button_area(RACES["dwarf"])),
        Marker(2, camera.area(dialog.careers.search), on_the_right=True),
        Marker(3, camera.area(dialog.roll_all)),
        Marker(4, camera.area(dialog.name), on_the_right=True),
        Marker(4, camera.area(dialog.finish)),
    )
    camera.click(tr("Create"))
    (sheet,) = camera.in_view(CharacterEditor)
    search = camera.named(QLineEdit, tr("Find or name an item"))
    camera.type(search, _typed("lantern", "lanterne"))
    camera.take(
        "first-character-2",
        Marker(5, camera.area(sheet.derived)),
        Marker(6, camera.area(search)),
        Marker(7, camera.tab_area(tr("Tests"))),
        Marker(8, camera.button_area(tr("Print or PDF…"))),
    )


def _token(camera: Camera, marking: str) -> tuple[str, QRect]:
    (board,) = camera.in_view(Board)
    label = next(each for each in board.tokens if initials(each) == marking)
    return label, camera.area(board.viewport(), board.rect_of(label))


def _fight(camera: Camera) -> None:
    camera.window.open(example(camera.controller, "warhammer-encounter")[0])
    camera.take(
        "first-fight-1",
        Marker(2, _token(camera, "G1")[1]),
        Marker(3, camera.button_area(tr("Start the fight"))),
    )
    while True:  # until the dice give a blow that she may defend against
        camera.click(tr("Start the fight"))
        (fight,) = camera.in_view(WarhammerFightEditor)
        fight.board.clicked.emit(_token(camera, "O1")[0])
        camera.click(tr("Play the foes"))
        if fight.prompt.question:
            break
        while camera.controller.store.entry(fight.document_id):
            camera.controller.store.undo(None)
    camera.take(
        "first-fight-2",
        Marker(4, camera.area(fight.timeline)),
        Marker(5, _token(camera, "O1")[1], on_the_right=True),
        Marker(6, camera.area(fight.log.parentWidget() or fight.log)),
        Marker(7, camera.area(fight.bar.play)),
        Marker(8, camera.area(fight.prompt)),
    )


def _evening(camera: Camera) -> None:
    store = camera.controller.store

    def called(english: str, french: str) -> str:
        return next(each.id for each in store.entries if each.name == _typed(english, french))

    camera.window.open(called("Under the mill (example)", "Sous le moulin (exemple)"))
    store.beside_requested.emit(called("The cellars", "Les caves"))
    camera.click(tr("Explore"))
    (fight,) = camera.in_view(WarhammerFightEditor)
    for point in ((4.5, 3.5), (6, 3.5)):
        fight.board.tapped.emit(point)
    camera.settle()
    camera.take(
        "first-evening-1",
        Marker(4, camera.area(fight.show_button)),
        Marker(5, _token(camera, "Ma")[1]),
        Marker(6, camera.area(fight.explore_bar.start)),
        Marker(9, camera.button_area(tr("Loot…"))),
    )


def _list(camera: Camera) -> None:
    camera.window.open(example(camera.controller, "alterrag-faction")[0])
    camera.click(tr("New list from this faction"))
    (army,) = camera.in_view(ArmyEditor)
    camera.type(camera.named(QLineEdit, tr("Name")), _typed("Harbour guard", "Garde du port"))
    for profile in (_typed("pikeman", "piquier"), "archer", "Ysolde"):
        camera.type(army.chooser.search, profile)
    breach = next(each for each in army.gauges.gauges if not each.is_met)
    camera.take(
        "first-list-1",
        Marker(2, camera.area(army.name_edit)),
        Marker(3, camera.area(army.chooser.search)),
        Marker(5, camera.area(breach).adjusted(-4, -3, 4, 2)),
        Marker(6, camera.area(army.make_legal)),
        Marker(9, camera.button_area(tr("Print or PDF…"))),
    )
    camera.click(tr("Make it legal…"))
    dialog = camera.front
    assert isinstance(dialog, RepairDialog)
    dialog.resize(dialog.width(), 400)
    camera.settle()
    offers = dialog.choices
    camera.take(
        "first-list-2",
        Marker(7, camera.area(offers.viewport(), offers.visualRect(offers.currentIndex()))),
        Marker(7, camera.button_area(tr("Apply"))),
    )
    dialog.reject()


def _tournament(camera: Camera) -> None:
    camera.window.commands.create("alterrag-event")
    camera.type(camera.named(QLineEdit, tr("Name")), _typed("Club cup", "Coupe du club"))
    camera.show_page(tr("Check-in"))
    camera.click(tr("Players…"))
    camera.named(TextBox, tr("Text")).setPlainText("Anna\nBruno\nClara\nDavid")
    camera.click(tr("Add"))
    camera.show_page(DAY["rounds"])

    def play(number: int, *results: str) -> QLineEdit:
        camera.click(tr("Pair round {number}", number=number))
        entry = camera.named(QLineEdit, tr("Enter a result"))
        for result in results:
            camera.type(entry, result)
        return entry

    entry = play(1, "1 12 8", "2 5 5")
    camera.take(
        "first-tournament-1",
        Marker(2, camera.tab_area(tr("Check-in"))),
        Marker(3, camera.tab_area(DAY["rounds"])),
        Marker(4, camera.area(entry)),
        Marker(5, camera.button_area(tr("Pair round {number}", number=2))),
        height=370,
    )
    play(2, "1 10 4", "2 9 7")
    camera.show_page(tr("Standings"))
    camera.take(
        "first-tournament-2",
        Marker(7, camera.tab_area(tr("Standings")), on_the_right=True),
        Marker(8, camera.button_area(tr("Print…"))),
        height=370,
    )


def draw(application: QApplication, home: Path) -> None:
    for language in LANGUAGES:
        folder = (DOCS if language == "en" else DOCS / language) / "pictures"
        for scene in (_character, _fight, _evening, _list, _tournament):
            with started(application, home, language) as controller, _loaded_dice():
                scene(Camera(controller, folder))
