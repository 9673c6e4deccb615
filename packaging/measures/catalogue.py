"""The real Alahan catalogue, which is not part of the project: see docs/speed.md."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial, reduce
from pathlib import Path
from random import Random
from statistics import median
from xml.etree import ElementTree

from msgspec.structs import replace
from PySide6.QtTest import QTest

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import add_unit
from escarmouche.alterrag.lists.fingerprint import frozen
from escarmouche.alterrag.tournament.event import Event, Player, Submission, with_faction
from escarmouche.common.language import Message
from escarmouche.exchange.reading import read_file
from escarmouche.library.storage import Change, Library
from escarmouche_gui.alterrag.lists.army_editor import ArmyEditor
from escarmouche_gui.shell.application import AppController
from measures.lists import add_a_figure
from measures.timing import Figure, duration, ratio, timed

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "samples" / "confrontation"
_READ = ("Alahan Lions [C5].cat", "A-Confrontation [C5].gst", "AA-Spells.cat", "AA-Miracles.cat")


def figures(controller: AppController) -> Iterator[Figure]:
    paths = [FOLDER / name for name in _READ]
    if not all(path.exists() for path in paths):
        print(f"skipped: the Confrontation catalogues are not in {FOLDER}", file=sys.stderr)
        return
    yield ratio(
        "Importing Alahan, against a bare parse of its four files",
        partial(read_file, paths[0]),
        lambda: [ElementTree.parse(path) for path in paths],
        5,
        runs=25,
    )
    factions = [read_file(path).document for path in sorted(FOLDER.glob("*[[]C5].cat"))]
    real = [each for each in factions if isinstance(each, Faction)]
    yield _edit(controller, next(each for each in real if "Alahan" in each.name))
    yield from _opening(controller, real)


def _twenty_units(faction: Faction, random: Random) -> Army:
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


def _edit(controller: AppController, faction: Faction) -> Figure:
    army, tabs = _twenty_units(faction, Random(1)), controller.window.tabs
    empty = replace(army, name="Empty", units=(), profiles=(), faction="", faction_key="")
    ids = controller.store.add(Message("Import"), army, empty, empty, faction)
    for key in ids[2::-1]:
        controller.window.open(key)
    editor = tabs.editor
    assert isinstance(editor, ArmyEditor)
    editor.tree.selection.select((10,))
    QTest.qWait(200)
    edits, switches = list[float](), list[float]()
    for _ in range(5):
        controller.window.open(ids[0])
        QTest.qWait(100)
        editor.tree.setFocus()
        edits += timed(partial(add_a_figure, editor), 6)
        switches += timed(lambda run: controller.window.open(ids[1 + run % 2]), 7)[1:]
    edit, switch = median(edits), median(switches)
    name = "An edit in an Alahan list of 20 units with its questions, against a switch of tabs"
    return Figure(name, edit / switch, "×", 1.5, f"{edit:.1f} against {switch:.1f} ms")


def _open(controller: AppController, key: str, _: int) -> None:
    controller.window.open(key)


def _opening(controller: AppController, factions: list[Faction]) -> Iterator[Figure]:
    random, event = Random(1), reduce(with_faction, factions, Event(name="Open", budget=4000))
    lists = (frozen(_twenty_units(random.choice(factions), random), None) for _ in range(128))
    players = (
        Player(name=f"Player {number}", versions=(Submission(file="list.json", army=each),))
        for number, each in enumerate(lists)
    )
    event = replace(event, players=tuple(players))
    tabs, times = controller.window.tabs, list[float]()
    for _ in range(3):
        # Written from outside, so that the window has to read it from the disk.
        with closing(Library(controller.store.library.path)) as library:
            library.commit([change := Change.adding(event)])
        controller.store.reload()
        QTest.qWait(100)
        times += timed(partial(_open, controller, change.id), 1)
        tabs.close_tab(tabs.document_ids.index(change.id))
        QTest.qWait(50)
    yield duration("Opening an event of 128 such lists", times, 300)
