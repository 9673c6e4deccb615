"""A gesture in something large, against the same gesture at a tenth of the size."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from escarmouche.alterrag.lists.army import Army
from escarmouche.alterrag.tournament.event import Event, Player, Submission, Waiver
from escarmouche.common.language import Message
from escarmouche.common.referee import TableReferee
from escarmouche.common.values import replaced
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.actions import Action, Attack, NextRound
from escarmouche.warhammer.fight.deciding import play
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.fight.record import Fight, Turn, begun, chronicle_of
from escarmouche.warhammer.fight.state import State
from escarmouche_gui.shell.application import AppController
from escarmouche_gui.warhammer.fight.fight_editor import WarhammerFightEditor
from measures import battle_step, bloodlust_step
from measures.start import library_of
from measures.timing import FRAME, Figure, against_a_switch, ratio, window_on

Gesture = Callable[[], object]


def _next_action(state: State) -> Action:
    for label in state.acting:
        return Attack(label, state.engagement(label).faces[0])
    return NextRound()


def fight_of(rounds: int) -> Fight:
    """Three against three, too tough to fall."""
    tables, random = Tables(), Random(1)
    orc = from_creature(tables.creatures["orc"], "Orc", tables)
    orc = replace(orc, profile=orc.profile | {"w": 999, "t": 10})
    fighters = tuple(
        Fighter(
            label=f"Orc {x}{y}", side=str(y), x=2 * x, y=y, facing="N" if y else "S", character=orc
        )
        for y in range(2)
        for x in range(3)
    )
    fight = begun(Encounter(name="Benchmark", fighters=fighters))
    state, turns = chronicle_of(fight).state, list(fight.turns)
    while state.round <= rounds:
        action, referee = _next_action(state), TableReferee(random, (), lambda _: False)
        flow = play(state, action, referee)
        turns.append(Turn(action=action, answers=tuple(referee.answers), events=tuple(flow.events)))
        state = flow.state
    return replace(fight, turns=tuple(turns))


def fight_action(controller: AppController, rounds: int) -> Gesture:
    controller.store.add_and_open(Message("Import"), fight_of(rounds))
    editor = controller.window.tabs.editor
    assert isinstance(editor, WarhammerFightEditor)
    return lambda: editor.perform(_next_action(editor.state))


def desk_edit(controller: AppController, submissions: int) -> Gesture:
    """An exception is granted to a player in sight, whose list is then judged again."""
    army = next(each for each in example_documents() if isinstance(each, Army))
    players = tuple(
        Player(name=f"Player {n}", versions=(Submission(file=f"{n}.json", army=replace(army)),))
        for n in range(submissions)
    )
    event = Event(name="Benchmark", budget=army.budget, profiles=army.profiles, players=players)
    controller.store.add_and_open(Message("Import"), event)
    editor, numbers = controller.window.tabs.editor, count()
    assert editor is not None

    def edit() -> None:
        number, players = next(numbers), editor.document.players
        player = players[at := number % 10]
        waiver = Waiver(code="budget", reason=f"Reason {number}")
        edited = replace(player, versions=(replace(player.versions[0], waivers=(waiver,)),))
        editor.edit(Message("Exceptions"), editor.changed(players=replaced(players, at, edited)))

    return edit


def rename(controller: AppController, _: int) -> Gesture:
    """In the library pane, from one end of the alphabet to the other."""
    pane, numbers = controller.window.library, count()
    pane.rename(controller.store.entries_of(Army)[0].id)  # which unfolds its shelf
    QTest.keyClick(pane.tree.findChild(QLineEdit) or pane.tree, Qt.Key.Key_Escape)

    def edit() -> None:
        number = next(numbers)
        pane.tree.model().setData(pane.tree.currentIndex(), f"{'AZ'[number % 2]} {number}")

    return edit


def figures(controller: AppController) -> Iterator[Figure]:
    """Each size has its own window and library, so that the two can alternate."""
    yield bloodlust_step.figure(controller)
    yield battle_step.figure(controller)
    for name, prepare, size, documents in (
        ("A fight action after 300 rounds", fight_action, 300, 100),
        ("A desk edit among 200 submissions", desk_edit, 200, 200),
        ("A rename among 5,000 documents", rename, 5_000, 5_000),
    ):
        (folder := controller.store.library.path.parent / prepare.__name__).mkdir()
        large, small = (window_on(library_of(folder, documents // by)) for by in (1, 10))
        gesture, lighter = prepare(large, size), prepare(small, size // 10)
        yield against_a_switch(name, gesture, FRAME)
        yield ratio("The same, against a tenth of the size", gesture, lighter, 1.5, runs=60)
        small.close()
        large.close()
