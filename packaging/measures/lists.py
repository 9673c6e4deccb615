"""Editing and repairing Alter'Rag lists."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from escarmouche.alterrag.catalogue.profiles import Faction, Profile, Role
from escarmouche.alterrag.lists.army import Army, Formation, Member, Unit
from escarmouche.alterrag.lists.editing import add_unit
from escarmouche.alterrag.repairs.search import make_legal
from escarmouche.common.language import Message
from escarmouche_gui.alterrag.lists.army_editor import ArmyEditor
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, duration, timed


def figures(controller: AppController) -> Iterator[Figure]:
    yield from repair_figures()
    for units, count, target in ((20, 60, 16), (200, 2_000, 100)):
        name = f"{units} units over {count:,} profiles"
        profiles = tuple(
            Profile(id=str(n), name=f"Troop {n}", cost=10, discipline=3) for n in range(count)
        )
        army = Army(
            name=name, faction=name, budget=150 * units, army_type="horde", profiles=(), units=()
        )
        for profile in profiles[:units]:
            army = add_unit(army, profile)
        controller.window.open(
            controller.store.add(Message("Import"), army, Faction(name=name, profiles=profiles))[0]
        )
        editor = controller.window.tabs.editor
        assert isinstance(editor, ArmyEditor)
        editor.tree.selection.select((units // 2, 0))
        editor.tree.setFocus()
        QTest.qWait(200)
        yield duration(
            f"An edit in a list of {name}", timed(partial(add_a_figure, editor), 25), target
        )


def add_a_figure(editor: ArmyEditor, _: int) -> None:
    QTest.keyClick(editor.tree, Qt.Key.Key_Plus)


def repair_figures() -> Iterator[Figure]:
    """Twelve units each, of random role, formation and size, one in two with a leader."""
    profiles = tuple(
        Profile(id=str(n), name=f"Troop {n}", cost=8 + 3 * n, discipline=n % 4, cavalry=n > 6)
        for n in range(10)
    )

    def broken(random: Random) -> Army:
        def unit() -> Unit:
            troops = Member(profile=random.choice(profiles).id, count=random.randint(4, 16))
            leader = Member(profile=troops.profile, leader=True)
            return Unit(
                role=random.choice(get_args(Role)),
                formation=random.choice(get_args(Formation)),
                members=(troops, leader)[: random.randint(1, 2)],
            )

        units = tuple(unit() for _ in range(12))
        return Army(
            name="Broken", budget=2000, army_type="regimental", profiles=profiles, units=units
        )

    results = []
    times = timed(lambda run: results.append(make_legal(broken(Random(run)))), 20)
    legal = sum(not repairs[0].left for repairs in results)
    yield duration(f"Repairs for a 2000 AP list ({legal} of 20 made legal)", times, 1000)
