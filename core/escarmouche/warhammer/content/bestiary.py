"""Non-player characters, from the bestiary or rolled."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from escarmouche.warhammer.character.careers import career_skills
from escarmouche.warhammer.character.creation import roll_character
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import identify_skill, with_skills
from escarmouche.warhammer.content.catalogue import Tables, named
from escarmouche.warhammer.content.entries import Career, Creature
from escarmouche.warhammer.gear.items import Item, Weapon
from escarmouche.warhammer.terms import RACES


def trappings(names: Iterable[str], tables: Tables) -> tuple[Item, ...]:
    """Look each name up in the gear table. An unknown one becomes a plain item."""
    return tuple(
        entry.as_item() if (entry := named(tables.gear, name)) else Item(name=name)
        for name in names
    )


def from_creature(creature: Creature, name: str, tables: Tables) -> Character:
    """Copy the entry, so that later table edits do not change it."""
    attack = str(creature.attack)
    plain = (
        (Item(name=attack, weapon=Weapon(damage=creature.damage, natural=creature.natural)),)
        if attack
        else ()
    )
    made = Character(
        name=name,
        notes=str(creature.note),
        npc=True,
        race=RACES.identify(str(creature.name) or creature.id),
        size=creature.size,
        profile=creature.profile,
        effects=creature.effects,
        traits=creature.traits,
        gear=trappings(creature.trappings, tables) + plain,
    )
    return with_skills(
        made,
        tuple(identify_skill(skill, tables.skills) for skill in creature.skills),
        tables.skills,
    )


def quick_character(
    source: str | Creature,
    name: str,
    career: Career | None,
    tables: Tables,
    random: Random,
    *,
    seasoned: bool,
) -> Character:
    """A race is rolled, and a creature copied. A `seasoned` one has its career's whole scheme."""
    if isinstance(source, Creature):
        made = from_creature(source, name, tables)
    else:
        made = replace(roll_character(source, name, random), npc=True, fate=0)
    if career is None:
        return made
    skills = tuple(dict.fromkeys((*made.skills, *career_skills(career, tables))))
    return replace(
        with_skills(made, skills, tables.skills),
        careers=(career,),
        career_class=career.career_class,
        advances=career.scheme if seasoned else {},
        gear=trappings(career.trappings, tables) + made.gear,
    )
