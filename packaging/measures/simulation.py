"""The simulator, from the command line."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from escarmouche.documents.codec import pretty_json
from escarmouche.exchange.examples import example_documents
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.fight.encounter import Encounter, Fighter
from escarmouche_gui.shell.application import AppController
from measures.timing import Figure, against_a_switch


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
