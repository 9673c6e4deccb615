"""The `roll-weapon` and `roll-bearer` commands."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random

from escarmouche.bloodlust.catalogue import entries
from escarmouche.bloodlust.forge import completed
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.ready import Recipe, ready_bearer, settled
from escarmouche.bloodlust.wording import effect_words
from escarmouche.cli.answers import answer, document_text
from escarmouche.cli.status import DONE
from escarmouche.common.language import labelled, tr
from escarmouche.common.text import fold, with_minus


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


def _people(options: Namespace) -> str:
    if options.people is None:
        return ""
    peoples, text = entries("peoples"), options.people.strip()
    named = (key for key, each in peoples.items() if each.name.is_named(text) or key == fold(text))
    if not (found := next(named, "")):
        options.usage_error(
            tr("“{text}” is not one of: {names}.", text=text, names=", ".join(peoples))
        )
    return found


def roll_bearer(options: Namespace) -> int:
    random, people, taken, bearers = Random(options.seed), _people(options), set[str](), []
    for _ in range(options.count):
        recipe = Recipe(random.random(), random.random(), people, options.level)
        recipe = settled(recipe, taken=taken)
        taken |= {recipe.name, recipe.weapon_name}
        bearers.append(ready_bearer(recipe))
    answer(options, bearers, (line for each in bearers for line in (*document_text(each), "")))
    return DONE
