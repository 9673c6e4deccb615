"""Pairing a large event, and entering its results."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

import networkx
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from escarmouche.alterrag.tournament import running
from escarmouche.alterrag.tournament.event import Event, Player
from escarmouche.alterrag.tournament.pairing import next_round, swiss_graph
from escarmouche.alterrag.tournament.past_rounds import PastRounds
from escarmouche.alterrag.tournament.standings import standings
from escarmouche.common.language import Message
from escarmouche_gui.alterrag.events.event_editor import EventEditor
from escarmouche_gui.alterrag.events.rounds_page import RoundsPage
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, against_a_switch, ratio

_PLAYERS, _ROUNDS = 128, 4


def _event() -> Event:
    random = Random(1)
    players = (
        Player(name=f"Player {n}", club=f"Club {n % 15}", faction=f"Faction {n % 11}")
        for n in range(_PLAYERS)
    )
    event = Event(name="Benchmark", budget=2000, players=tuple(players))
    for number in range(_ROUNDS):
        event = running.with_new_round(event, next_round(event, "1"))
        for at in range(_PLAYERS // 2):
            scores = random.randint(0, 9), random.randint(0, 9)
            event = running.with_result(event, number, at, (scores, None))
    return event


def figures(controller: AppController) -> Iterator[Figure]:
    event = _event()
    yield against_a_switch(f"Pairing {_PLAYERS} players", partial(next_round, event, "1"), 100, 5)
    graph = swiss_graph(standings(event), PastRounds(event, _ROUNDS), "")
    bare = partial(networkx.max_weight_matching, graph, True)
    yield ratio("The same, against the bare matching", partial(next_round, event, "1"), bare, 2)
    controller.store.add_and_open(
        Message("Import"), running.with_new_round(event, next_round(event, "1"))
    )
    editor = controller.window.tabs.editor
    assert isinstance(editor, EventEditor) and isinstance(editor.pages.page, RoundsPage)
    entry = editor.pages.page.entry
    QTest.qWait(200)

    tables = count()

    def enter() -> None:
        entry.setText(f"{next(tables) * 7 % 64 + 1} 12 8")
        QTest.keyClick(entry, Qt.Key.Key_Return)

    yield against_a_switch("Entering a result among them", enter, 1.5)
