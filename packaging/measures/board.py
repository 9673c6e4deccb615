"""A crowded Warhammer board over a large map."""

import io
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from escarmouche.common.language import Message
from escarmouche.documents.codec import pretty_json
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import Action, NextRound, Pass
from escarmouche.warhammer.fight.board.backdrops import backdrop_from
from escarmouche.warhammer.fight.board.battle_map import Backdrop, Wall
from escarmouche.warhammer.fight.board.fog import block
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import Fight, begun
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from measures.timing import BLINK, FRAME, Figure, against_a_switch, peak_memory


def sixty_giants() -> Fight:
    """In six ranks."""
    tables = Tables()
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
    return begun(Encounter(name="Benchmark", fighters=fighters))


def figures(controller: AppController) -> Iterator[Figure]:
    controller.store.add_and_open(Message("Import"), fight := mapped(sixty_giants()))
    editor = controller.window.tabs.editor
    assert isinstance(editor, WarhammerFightEditor)
    board, steps = editor.board, count()
    board.fit()
    start = board.mapFromScene(board.tokens["Giant 24"].pos())

    def drag() -> None:
        QTest.mouseMove(board.viewport(), start + QPoint(20 + (step := next(steps)), step % 40))

    QTest.mousePress(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    yield against_a_switch("A drag step among 60 fighters, over a large map", drag, FRAME, 200)
    board.let_go()
    QTest.mouseRelease(board.viewport(), Qt.MouseButton.LeftButton, pos=start)
    yield against_a_switch(
        "Panning that map", lambda: board.pan(QPoint(5 - next(steps) % 2 * 10, 3)), FRAME
    )
    yield against_a_switch(
        "An action in that fight", lambda: editor.perform(_next_action(editor.state)), BLINK, 20
    )
    controller.window.tabs.close_tab(controller.window.tabs.document_ids.index(editor.document_id))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.json").write_bytes(pretty_json(fight))
        program = ["env", f"ESCARMOUCHE_HOME={folder}", sys.executable, "-m", "escarmouche_gui"]
        peak = peak_memory([*program, str(path), "--quit-after-start"])
    yield Figure("Memory to import and show that fight", peak, "MB", 400, "at its peak")


def _next_action(state: State) -> Action:
    return Pass(state.acting[0]) if state.acting else NextRound()


def noise_backdrop() -> Backdrop:
    noise = Image.effect_noise((1_000, 1_000), 60).resize((4_000, 4_000)).convert("RGB")
    noise.save(picture := io.BytesIO(), "JPEG", quality=85)
    return replace(backdrop_from(picture.getvalue(), "57x57"), x=-24, y=-24)


def mapped(fight: Fight) -> Fight:
    """On 57 × 57 squares of noise, in rooms of 12 × 12, with one room in two under fog."""
    corners = [(x, y) for x in range(-24, 33, 12) for y in range(-24, 33, 12)]
    walls = (
        each
        for x, y in corners
        for at in range(12)
        for each in (Wall(x + at, y, x + at + 1, y), Wall(x, y + at, x, y + at + 1))
    )
    fog = (run for x, y in corners[1::2] for run in block((x, y), (x + 11, y + 11)))
    return replace(fight, backdrop=noise_backdrop(), walls=tuple(walls), fog=tuple(fog))
