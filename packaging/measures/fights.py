"""A long Warhammer fight in the window."""

import io
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.referee import TableReferee
from escarmouche.documents.codec import pretty_json
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import Action, Attack, NextRound, Pass
from escarmouche.warhammer.fight.board.backdrops import backdrop_from
from escarmouche.warhammer.fight.board.battle_map import Wall
from escarmouche.warhammer.fight.board.fog import block
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import Fight, Turn, begun, chronicle_of
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from measures.timing import Figure, duration, peak_memory, timed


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


def figures(controller: AppController) -> Iterator[Figure]:
    fight_id, tabs = (
        controller.store.add(Message("Import"), long_fight(2_000))[0],
        controller.window.tabs,
    )
    times: list[float] = []
    for _ in range(7):
        tabs.close_tab(0)
        times += timed(lambda _: controller.window.open(fight_id), 1)
    yield duration("Reopening a fight of 2,000 events", times, 500)
    editor = tabs.editor
    assert isinstance(editor, WarhammerFightEditor)
    yield duration(
        "An action at the end of that fight",
        timed(
            lambda _: editor.perform(
                Pass(editor.state.acting[0]) if editor.state.acting else NextRound()
            ),
            20,
        ),
        None,
    )
    yield duration("A drag step among 60 fighters", _drag(editor), 16)
    tabs.close_tab(0)
    controller.window.open(
        controller.store.add(Message("Import"), fight := mapped(long_fight(0)))[0]
    )
    shown = tabs.editor
    assert isinstance(shown, WarhammerFightEditor)
    shown.board.fit()
    yield duration("The same, over a 4000 × 4000 map with fog", _drag(shown), 16)
    pan = timed(lambda run: shown.board.pan(QPoint(5 if run % 2 else -5, 3)), 40)
    yield duration("Panning that map", pan, None)
    tabs.close_tab(0)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.json").write_bytes(pretty_json(fight))
        program = ["env", f"ESCARMOUCHE_HOME={folder}", sys.executable, "-m", "escarmouche_gui"]
        peak = peak_memory([*program, str(path), "--quit-after-start"])
    yield Figure("Memory to import and show that fight", peak, "MB", 400, "at its peak")


def mapped(fight: Fight) -> Fight:
    """On 57 × 57 squares of noise, in rooms of 12 × 12, with one room in two under fog."""
    noise = Image.effect_noise((1_000, 1_000), 60).resize((4_000, 4_000)).convert("RGB")
    noise.save(picture := io.BytesIO(), "JPEG", quality=85)
    backdrop = replace(backdrop_from(picture.getvalue(), "57x57"), x=-24, y=-24)
    corners = [(x, y) for x in range(-24, 33, 12) for y in range(-24, 33, 12)]
    walls = (
        each
        for x, y in corners
        for at in range(12)
        for each in (Wall(x + at, y, x + at + 1, y), Wall(x, y + at, x, y + at + 1))
    )
    fog = (run for x, y in corners[1::2] for run in block((x, y), (x + 11, y + 11)))
    return replace(fight, backdrop=backdrop, walls=tuple(walls), fog=tuple(fog))


def _drag(editor: WarhammerFightEditor) -> list[float]:
    board = editor.board
    start = board.mapFromScene(board.tokens["Giant 24"].pos())
    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    drag = timed(
        lambda run: QTest.mouseMove(board.viewport(), start + QPoint(20 + run, run % 40)), 200
    )
    board.let_go()
    QTest.mouseRelease(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    return drag
