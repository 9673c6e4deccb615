"""Non-player characters, from the bestiary or rolled."""

import datetime
import re
from random import Random

from msgspec.structs import replace

from escarmouche.warhammer.character.career_gifts import item_for
from escarmouche.warhammer.character.creation import roll_character
from escarmouche.warhammer.character.packing import packed
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.ready import Wish, roll_ready, with_careers
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import identify_skill, with_skills
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.entries import Creature
from escarmouche.warhammer.gear.items import Item, Weapon
from escarmouche.warhammer.terms import RACES


def _weapons(creature: Creature) -> tuple[Item, ...]:
    """An attack such as "2 × Claws, 1 × Bite" gives a weapon for each kind."""
    attack, weapon = str(creature.attack), Weapon(damage=creature.damage, natural=creature.natural)
    texts = re.split("[,;]", attack)
    kinds = [re.fullmatch(r"\s*([0-9]{1,2})\s*[×xX*]\s*(\S.*?)\s*", each) for each in texts]
    if len(kinds) > 1 and any(kinds):
        counted = (
            (int(found[1]), found[2]) if found else (1, text.strip())
            for found, text in zip(kinds, texts, strict=True)
        )
        return tuple(
            Item(name=name, weapon=replace(weapon, attacks=count))
            for count, name in counted
            if name
        )
    return (Item(name=attack, weapon=weapon),) if attack.strip() else ()


def from_creature(creature: Creature, name: str, tables: Tables) -> Character:
    """Copy the entry, so that later table edits do not change it."""
    made = Character(
        name=name,
        notes=str(creature.note),
        npc=True,
        race=RACES.identify(str(creature.name) or creature.id),
        size=creature.size,
        profile=creature.profile,
        effects=creature.effects,
        traits=creature.traits,
        gear=(*(item_for(each, tables) for each in creature.trappings), *_weapons(creature)),
    )
    return with_skills(
        made,
        tuple(identify_skill(skill, tables.skills) for skill in creature.skills),
        tables.skills,
    )


def non_player(
    source: str | Creature, wish: Wish, tables: Tables, random: Random, *, whole: bool = True
) -> Character:
    """A `whole` one of a race gets a name, its class's gear, and a career if none is wished."""
    today = datetime.date.today()
    if whole and isinstance(source, str):
        made = roll_ready(source, wish, tables, random, today)
    else:
        if isinstance(source, Creature):
            made = from_creature(source, str(source.name), tables)
        else:
            made = roll_character(source, RACES[source], random)
        if wish.path:
            made = packed(with_careers(made, wish, tables, Picker(random.random()), today))
    return replace(made, npc=True, fate=0, experience=())
