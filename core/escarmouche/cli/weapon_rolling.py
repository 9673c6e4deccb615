"""The `roll-weapon` command."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random

from escarmouche.bloodlust.catalogue import entries
from escarmouche.bloodlust.forge import completed
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.wording import effect_words
from escarmouche.cli.answers import answer
from escarmouche.cli.status import DONE
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import with_minus


def _lines(god: GodWeapon) -> Iterator[str]:
    yield god.name
    for power in god.powers:
        condition = labelled(tr("Condition"), power.condition.name) if power.condition else ""
        words = filter(None, (power.name, *effect_words(power), power.note, condition))
        yield f"  {with_minus(power.cost):>3}  {' · '.join(words)}"
    yield ""


def roll_weapon(options: Namespace) -> int:
    random, powers = Random(options.seed), entries("powers")
    weapons = [
        completed(GodWeapon(name=f"{tr('God-weapon')} {number}"), powers, random)
        for number in range(1, options.count + 1)
    ]
    answer(options, weapons, (line for each in weapons for line in _lines(each)))
    return DONE
