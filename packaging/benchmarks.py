"""Print each speed figure beside its target. Run it with the Python of .venv."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from escarmouche.alterrag.army import Army, Formation, Member, Unit
from escarmouche.alterrag.editing import add_unit
from escarmouche.alterrag.profiles import Faction, Profile, Role
from escarmouche.alterrag.repairs import make_legal
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import TableReferee
from escarmouche.warhammer.bestiary import from_creature
from escarmouche.warhammer.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.actions import Action, Attack, NextRound, Pass
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.record import Fight, Turn, begun, chronicle_of
from escarmouche.warhammer.tables import Tables
from escarmouche_gui.alterrag.army_editor import ArmyEditor
from escarmouche_gui.shell.application import Desk
from escarmouche_gui.warhammer.fight_editor import WarhammerFightEditor

# What is measured, its times in milliseconds, and the target if there is one.
Figure = tuple[str, list[float], float | None]


def timed(step: Callable[[int], object], runs: int) -> list[float]:
    """Each time includes the painting that the step asks for."""
    times = []
    for run in range(runs):
        start = time.perf_counter()
        step(run)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    return times


def long_fight(events: int) -> Fight:
    """Sixty giants in six ranks, each striking the one that he faces."""
    tables, random = Tables(), Random(1)
    giant = replace(from_creature(tables.creatures["giant"], "Giant", tables), size="normal")
    fighters = tuple(
        Fighter(
            label=f"Giant {n}",
            side=str(n // 10 % 2),
            x=n % 10,
            y=n // 10,
            facing="N" if n // 10 % 2 else "S",
            character=giant,
        )
        for n in range(60)
    )
    fight = begun(Encounter(name="Benchmark", fighters=fighters))
    state, turns = chronicle_of(fight).state, list(fight.turns)
    while sum(len(turn.events) for turn in turns) < events:
        actions: list[Action] = [NextRound()]
        for label in state.acting[:1]:
            actions = [*(Attack(label, foe) for foe in state.engagement(label).faces), Pass(label)]
        for action in actions:
            with suppress(InputError):
                flow = play(state, action, referee := TableReferee(random, (), lambda _: False))
                turns.append(
                    Turn(action=action, answers=tuple(referee.answers), events=tuple(flow.events))
                )
                state = flow.state
                break
    return replace(fight, turns=tuple(turns))


def fight_figures(desk: Desk) -> Iterator[Figure]:
    fight_id, tabs = desk.store.add(Message("Import"), long_fight(2_000))[0], desk.window.tabs
    times: list[float] = []
    for _ in range(7):
        tabs.close_tab(0)
        times += timed(lambda _: desk.window.open(fight_id), 1)
    yield "Reopening a fight of 2,000 events", times, 500
    editor = tabs.editor
    assert isinstance(editor, WarhammerFightEditor)
    yield (
        "An action at the end of that fight",
        timed(
            lambda _: editor.perform(
                Pass(editor.state.acting[0]) if editor.state.acting else NextRound()
            ),
            20,
        ),
        None,
    )
    board = editor.board
    start = board.mapFromScene(board.tokens["Giant 24"].pos())
    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    drag = timed(
        lambda run: QTest.mouseMove(board.viewport(), start + QPoint(20 + run, run % 40)), 200
    )
    yield "A drag step among 60 fighters", drag, 16
    QTest.mouseRelease(board.viewport(), Qt.MouseButton.LeftButton, pos=start)


def list_figures(desk: Desk) -> Iterator[Figure]:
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
        desk.window.open(
            desk.store.add(Message("Import"), army, Faction(name=name, profiles=profiles))[0]
        )
        editor = desk.window.tabs.editor
        assert isinstance(editor, ArmyEditor)
        editor.tree.selection.select((units // 2, 0))
        editor.tree.setFocus()
        QTest.qWait(200)
        yield f"An edit in a list of {name}", timed(partial(add_a_figure, editor), 25), target


def add_a_figure(editor: ArmyEditor, _: int) -> None:
    QTest.keyClick(editor.tree, Qt.Key.Key_Plus)


def repair_figures(_: Desk) -> Iterator[Figure]:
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
    yield f"Repairs for a 2000 AP list ({legal} of 20 made legal)", times, 1000


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ESCARMOUCHE_HOME"] = folder
        desk = Desk(QApplication([]), Path(folder) / "library.sqlite")
        desk.window.resize(1366, 730)
        QTest.qWaitForWindowExposed(desk.window)
        missed = 0
        for measure in (fight_figures, list_figures, repair_figures):
            for name, times, target in measure(desk):
                median = statistics.median(times)
                verdict = "" if target is None else f", target {target} ms"
                print(f"{name}: median {median:.1f} ms, worst {max(times):.1f} ms{verdict}")
                missed += target is not None and median > target
        desk.close()
    return missed


if __name__ == "__main__":
    sys.exit(main())
