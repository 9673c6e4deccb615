"""What a character may take from a career: skills for experience, and trappings."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from escarmouche.warhammer.character import career_gifts as gifts
from escarmouche.warhammer.character.careers import Purchase, buy_skill
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import skill_name
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import Option, grant_of, option_text


@dataclass(frozen=True, slots=True)
class Extra:
    """A skill, or else one option of a trapping."""

    name: str
    skill: str = ""
    option: Option = ()


def extras_of(character: Character, career: Career, tables: Tables) -> Iterator[Extra]:
    """Those that he lacks."""
    for skill in gifts.skills_to_learn(character, career, tables):
        yield Extra(skill_name(skill, tables.skills), skill)
    lines = (each for each in map(grant_of, career.trappings) if each.allows(character.people))
    for option in dict.fromkeys(option for line in lines for option in line.options):
        if not gifts.owns(character, option, tables):
            yield Extra(option_text(option, partial(gifts.trapping_name, tables)), option=option)


def with_extras(
    purchase: Purchase,
    extras: Iterable[Extra],
    tables: Tables,
    picker: Picker,
    today: datetime.date,
) -> Purchase:
    """Trappings cost nothing here: how he came by them is for the game master."""
    character, cost = purchase.character, purchase.cost
    for extra in extras:
        if extra.skill in character.skills:
            continue
        if extra.skill:
            bought = buy_skill(character, extra.skill, tables, today)
            character, cost = bought.character, cost + bought.cost
        else:
            character = gifts.with_option(character, extra.option, extra.name, tables, picker)
    return Purchase(character, cost, purchase.warnings)
