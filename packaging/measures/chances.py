"""Exact odds, and the simulator."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import icepool
from msgspec.structs import replace

from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche.warhammer.odds.duel import Duel, duel_odds
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, duration, peak_memory, ratio, timed


def bare_expression() -> object:
    """The same question with fixed figures: WS 45, S 3, against a parry at 33, T 4 and leather."""
    d100, d8 = icepool.d100, icepool.d8
    place = d100.map(
        lambda roll: 0 if roll > 45 else 2 if 56 <= roll % 10 * 10 + roll // 10 <= 80 else 1
    )
    damage = d8.map({8: (d100 <= 45).if_else(8 + d8, 8)})
    parry = (d100 <= 33).if_else(icepool.d6, 0)

    def wounds(at: int, margin: int) -> int:
        return max(0, margin - (at == 2 and margin <= 2)) if at else 0

    return icepool.map(wounds, place, damage + 3 - parry - 4).probabilities()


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


def figures(controller: AppController) -> Iterator[Figure]:
    encounter = four_against_six()
    hero, orc = encounter.fighters[0].character, encounter.fighters[-1].character
    odds = partial(duel_odds, Duel(hero, replace(orc, rulings=hero.rulings), defence="parry"))
    yield ratio(
        "A blow's odds, against a bare icepool expression", odds, bare_expression, 3, runs=50
    )
    yield duration("A blow's odds", timed(lambda _: odds(), 50), 16)
    (path := controller.store.library.path.parent / "encounter.json").write_bytes(
        pretty_json(encounter)
    )
    command = [sys.executable, "-m", "escarmouche_gui", "simulate", str(path), "--cores", "2"]
    times = timed(lambda _: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 3)
    yield duration("2,000 fights of 4 against 6, from the command line on two cores", times, 10_000)
    many, few = (
        peak_memory([*command[:-1], "1", "--fights", str(count)]) for count in (4_000, 400)
    )
    yield Figure(
        "4,000 fights against 400, in memory",
        many / few,
        "×",
        1.1,
        f"{many:.0f} against {few:.0f} MB",
    )
