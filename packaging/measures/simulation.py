"""The simulator, from the command line and in the window, and playing the foes."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from escarmouche.common.language import Message
from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import begun
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from escarmouche_gui.warhammer.odds.progress import RunBar
from escarmouche_gui.warhammer.odds.simulation import SimulationDialog
from measures.timing import BLINK, Figure, against_a_switch


def four_against_six() -> Encounter:
    """Four of the example hero, eight squares from six orcs."""
    tables = Tables()
    hero = next(each for each in example_documents() if isinstance(each, Character))
    orc = from_creature(tables.creatures["orc"], "Orc", tables)
    heroes = (
        Fighter(label=f"Hero {n}", side="Heroes", x=n + 1, y=8, facing="N", character=hero)
        for n in range(4)
    )
    orcs = (
        Fighter(label=f"Orc {n}", side="Orcs", x=n, y=0, facing="S", character=orc)
        for n in range(6)
    )
    return Encounter(name="Four against six", fighters=(*heroes, *orcs))


def with_a_wizard_and_a_troll(plain: Encounter) -> Encounter:
    """In place of one hero and one orc."""
    wizard = next(
        each for each in example_documents() if isinstance(each, Character) and each.spells
    )
    troll = from_creature(Tables().creatures["troll"], "Troll", Tables())
    first, *others, last = plain.fighters
    return replace(
        plain,
        fighters=(replace(first, character=wizard), *others, replace(last, character=troll, y=-1)),
    )


def figures(controller: AppController) -> Iterator[Figure]:
    plain, path = four_against_six(), controller.store.library.path.parent / "encounter.json"
    command = [sys.executable, "-m", "escarmouche_gui", "simulate", str(path), "--cores", "2"]
    run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
    for name, encounter, target in (
        ("2,000 fights of 4 against 6, on two cores", plain, 1_400),
        ("The same, with a wizard and a troll", with_a_wizard_and_a_troll(plain), 2_000),
    ):
        path.write_bytes(pretty_json(encounter))
        yield against_a_switch(name, run, target, runs=3)
    yield from _in_the_window(controller, plain)
    yield from _playing_the_foes(controller, plain.fighters[-1].character)


def _in_the_window(controller: AppController, uneven: Encounter) -> Iterator[Figure]:
    def simulate(is_enough: Callable[[RunBar], bool]) -> None:
        dialog = SimulationDialog(controller.store, controller.window, uneven, ())
        dialog.open()
        while not is_enough(dialog.outcome.run):
            QApplication.processEvents()
        dialog.accept()

    first = partial(simulate, lambda run: run.bar.value() > 0)
    yield against_a_switch("The simulator's first answer, in the window", first, 43, runs=5)
    whole = partial(simulate, lambda run: run.go.isVisible())
    yield against_a_switch("That uneven fight, until it is precise enough", whole, 160, runs=5)


def _playing_the_foes(controller: AppController, orc: Character) -> Iterator[Figure]:
    """A whole round, of two hordes that close in on each other."""
    hordes = (
        Fighter(
            label=f"Orc {n}",
            side=str(n // 100),
            x=n % 20,
            y=n // 20 + n // 100 * 6,
            facing="N" if n >= 100 else "S",
            character=orc,
        )
        for n in range(200)
    )
    fight = begun(Encounter(name="Hordes", fighters=tuple(hordes)))
    controller.store.add_and_open(Message("Import"), fight)
    editor = controller.window.tabs.editor
    assert isinstance(editor, WarhammerFightEditor)

    def play() -> None:
        editor.play_on()
        while editor.is_playing_on:
            QApplication.processEvents()

    def start() -> None:
        editor.play_on()
        editor.stop_playing_on()

    undo = partial(controller.store.undo, editor.document_id)
    yield against_a_switch("Playing the foes, with 200 fighters", play, 330, 5, undo)
    yield against_a_switch("The longest that it holds the window", start, BLINK, 10, undo)
