"""Non-player characters, from the bestiary or rolled."""

import datetime
import re
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from escarmouche.warhammer.character.career_gifts import item_for
from escarmouche.warhammer.character.creation import roll_character
from escarmouche.warhammer.character.packing import packed
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.ready import Wish, roll_ready, with_careers
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import identify_skill, with_skills
from escarmouche.warhammer.character.training import trained
from escarmouche.warhammer.content.catalogue import Tables, named, shipped
from escarmouche.warhammer.content.entries import Creature
from escarmouche.warhammer.content.grants import grant_of
from escarmouche.warhammer.gear.hands import with_main_hand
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
    if not attack.strip():
        return ()
    item = Item(name=attack, weapon=weapon)
    return (weighed(item) if creature.profile.get("s") else item,)  # a spirit can carry nothing


def weighed(item: Item) -> Item:
    """A creature's plain "Club" or "Hand weapon" weighs as the table's does, or else as a sword."""
    if item.weight or item.source or not item.weapon or item.is_natural:
        return item
    gear = shipped("gear")
    return replace(item, weight=(named(gear, item.name) or gear["sword"]).weight)


def _kit(creature: Creature, tables: Tables) -> tuple[Item, ...]:
    """A first trapping that shoots is in its hands."""

    def items(line: str) -> Iterator[Item]:
        if named(tables.gear, line) or len((grant := grant_of(line)).options) > 1:
            yield item_for(line, tables)
            return
        for share in grant.options[0]:
            count = int(share.count) if share.count.isdecimal() else 1
            yield replace(item_for(share.ref, tables), count=count)

    gear = (*(item for line in creature.trappings for item in items(line)), *_weapons(creature))
    return with_main_hand(gear, 0) if gear and gear[0].missile else gear


def from_creature(creature: Creature, name: str, tables: Tables) -> Character:
    """Copy the entry, so that later table edits do not change it."""
    made = Character(
        name=name,
        notes=str(creature.note),
        npc=True,
        race=RACES.identify(creature.race or str(creature.name) or creature.id),
        size=creature.size,
        profile=creature.profile,
        effects=creature.effects,
        traits=creature.traits,
        gear=_kit(creature, tables),
    )
    skills = tuple(identify_skill(skill, tables.skills) for skill in creature.skills)
    return trained(with_skills(made, skills, tables.skills))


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
