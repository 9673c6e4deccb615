"""A bearer who is ready to play: a people, a level, and a drawn god-weapon."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from escarmouche.bloodlust.catalogue import UserTables, WeaponEntry, entries
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.forge import completed
from escarmouche.bloodlust.god_weapon import GodWeapon
from escarmouche.bloodlust.opponents import quick_fighter
from escarmouche.common.vocabulary import Term, shipped_table


@dataclass(frozen=True, slots=True)
class Recipe:
    """Each step is drawn unless it is given. The ids are those of the tables.

    The powers have their own seed, so that they can be drawn again alone.
    """

    seed: float
    powers_seed: float
    people: str = ""
    level: str = ""
    host: str = ""
    name: str = ""
    weapon_name: str = ""


def hosts(own: Sequence[UserTables] = ()) -> dict[str, WeaponEntry]:
    """The weapons that a god can live in."""
    table = entries("weapons", own).items()
    return {key: each for key, each in table if not {"bare-handed", "parry"} & set(each.traits)}


def _free(names: Sequence[str], taken: Collection[str], random: Random) -> str:
    if free := [each for each in names if each not in taken]:
        return random.choice(free)
    return f"{random.choice(names)} {len(taken) + 1}"


@cache
def _bearers_names() -> list[str]:
    table = shipped_table("bloodlust/names.toml")
    return [start + end for start in table["starts"] for end in table["ends"]]


def weapon_name(random: Random, taken: Collection[str] = ()) -> str:
    names = [str(Term(**each)) for each in shipped_table("bloodlust/names.toml")["weapons"]]
    return _free(names, taken, random)


def settled(recipe: Recipe, own: Sequence[UserTables] = (), taken: Collection[str] = ()) -> Recipe:
    """With every step given. Neither name is among those `taken`."""
    random = Random(recipe.seed)
    melee = [key for key, each in hosts(own).items() if not each.ranges]
    drawn: dict[str, Any] = {
        "people": random.choice(list(entries("peoples", own))),
        "level": "veteran",
        "host": random.choice(melee or list(entries("weapons", own))),
        "name": _free(_bearers_names(), taken, random),
        "weapon_name": weapon_name(random, taken),
    }
    return dataclasses.replace(recipe, **{key: getattr(recipe, key) or drawn[key] for key in drawn})


def ready_bearer(
    recipe: Recipe, own: Sequence[UserTables] = (), taken: Collection[str] = ()
) -> Bearer:
    recipe = settled(recipe, own, taken)
    people, level = entries("peoples", own)[recipe.people], entries("levels", own)[recipe.level]
    made = quick_fighter(people, level, own, recipe.host)
    host = made.weapons[0]
    god = GodWeapon(name=recipe.weapon_name, host=host.name)
    god = completed(god, entries("powers", own), Random(recipe.powers_seed), host.value)
    # He can still strike once the god-weapon has left him.
    fists = [each.as_weapon() for key, each in entries("weapons", own).items() if key == "punch"]
    return replace(
        made, name=recipe.name, npc=False, god_weapon=god, weapons=(*made.weapons, *fists)
    )
