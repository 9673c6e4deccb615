"""Lists of the real catalogues, which are not part of the project: see docs/speed.md."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial, reduce
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import add_unit
from escarmouche.alterrag.lists.fingerprint import frozen
from escarmouche.alterrag.tournament.event import Event, Player, Submission, with_faction
from escarmouche.common.language import Message
from escarmouche.exchange.reading import read_file
from escarmouche.library.changes import Change
from escarmouche.library.storage import Library
from escarmouche_gui.alterrag.lists.army_editor import ArmyEditor
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, against_a_switch

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "samples" / "confrontation"


def figures(controller: AppController) -> Iterator[Figure]:
    if not FOLDER.is_dir():
        print(f"skipped: the Confrontation catalogues are not in {FOLDER}", file=sys.stderr)
        return
    real = real_factions()
    yield _edit(controller, next(each for each in real if "Alahan" in each.name))
    yield _opening(controller, real)


def twenty_units(faction: Faction, random: Random) -> Army:
    """Fifteen of troops, with each whose size is open, and five characters."""
    army = Army(name="List", budget=4000, army_type="regimental", profiles=(), units=())
    army = replace(army, faction=faction.name, faction_key=faction.key)
    cards = [each for each in faction.profiles if each.cost and not each.rules[0].hidden]
    random.shuffle(cards)
    troops = sorted(
        (each for each in cards if each.status != "character"), key=lambda each: not each.assumed
    )
    for card in (*troops[:15], *[each for each in cards if each.status == "character"][:5]):
        army = add_unit(army, card)
    return army


def real_factions() -> list[Faction]:
    read = (read_file(path).document for path in sorted(FOLDER.glob("*[[]C5].cat")))
    return [each for each in read if isinstance(each, Faction)]


def real_event(factions: list[Faction], count: int) -> Event:
    random, event = Random(1), reduce(with_faction, factions, Event(name="Open", budget=4000))
    lists = (frozen(twenty_units(random.choice(factions), random), None) for _ in range(count))
    players = (
        Player(name=f"Player {number}", versions=(Submission(file="list.json", army=each),))
        for number, each in enumerate(lists)
    )
    return replace(event, players=tuple(players))


def _edit(controller: AppController, faction: Faction) -> Figure:
    army = twenty_units(faction, Random(1))
    controller.window.open(controller.store.add(Message("Import"), army, faction)[0])
    editor = controller.window.tabs.editor
    assert isinstance(editor, ArmyEditor)
    editor.tree.selection.select((10,))
    QTest.qWait(200)
    add_a_figure = partial(QTest.keyClick, editor.tree, Qt.Key.Key_Plus)
    return against_a_switch("An edit in an Alahan list of 20 units", add_a_figure, 1.5, runs=20)


def _opening(controller: AppController, factions: list[Faction]) -> Figure:
    event = real_event(factions, 128)
    # Written from outside, so that the window has to read each from the disk.
    with closing(Library(controller.store.library.path)) as library:
        library.commit(changes := [Change.adding(event) for _ in range(3)])
    controller.store.reload()

    def open_one() -> None:
        controller.window.open(changes.pop().id)
        assert controller.window.tabs.editor

    def close_it() -> None:
        controller.window.tabs.close_tab(controller.window.tabs.currentIndex())
        QTest.qWait(300)

    return against_a_switch("Opening an event of 128 such lists", open_one, 43, 3, close_it)
