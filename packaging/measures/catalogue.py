"""The real Alahan catalogue, which is not part of the project: see docs/speed.md."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from msgspec.structs import replace
from PySide6.QtTest import QTest

from escarmouche.alterrag.catalogue.profiles import Faction
from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.lists.editing import add_unit
from escarmouche.common.language import Message
from escarmouche.exchange.reading import read_file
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
    faction = read_file(paths[0]).document
    assert isinstance(faction, Faction)
    army = Army(name="Lions", budget=4000, army_type="regimental", profiles=(), units=())
    army = replace(army, faction=faction.name, faction_key=faction.key)
    for status, count in (("troop", 15), ("character", 5)):
        for profile in [each for each in faction.profiles if each.status == status][:count]:
            army = add_unit(army, profile)
    controller.window.open(controller.store.add(Message("Import"), army, faction)[0])
    editor = controller.window.tabs.editor
    assert isinstance(editor, ArmyEditor)
    editor.tree.selection.select((10, 0))
    editor.tree.setFocus()
    QTest.qWait(200)
    times = timed(partial(add_a_figure, editor), 25)
    yield duration("An edit in an Alahan list of 20 units", times, 16)
