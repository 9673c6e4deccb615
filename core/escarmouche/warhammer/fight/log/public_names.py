"""What the players call those who are not their own characters."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from escarmouche.common.language import tr
from escarmouche.common.text import fold, free_label, sort_key
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import named, shipped
from escarmouche.warhammer.terms import RACES


class Sighted(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def public_name(self) -> str: ...

    @property
    def character(self) -> Character: ...


class Alias(NamedTuple):
    """A name `given` by the game master, or else a race and a number. 0 is no number yet."""

    race: str
    number: int
    given: str


def evident_race(character: Character) -> str:
    """What anyone can see that he is. A stat block with no race has its name there: that is not."""
    if character.people in RACES:
        return character.people
    is_a_name = fold(character.race) in fold(character.name)
    if is_a_name and not named(shipped("creatures"), character.race):
        return ""
    return character.race


def with_sighted(aliases: Mapping[str, Alias], seen: Iterable[Sighted]) -> Mapping[str, Alias]:
    """Numbers go out at first sight, so that no gap in them betrays somebody hidden."""
    aliases = dict(aliases)
    highest: dict[str, int] = {}
    for each in aliases.values():
        highest[each.race] = max(each.number, highest.get(each.race, 0))
    for fighter in sorted(seen, key=lambda each: sort_key(each.label)):
        given = fighter.public_name
        if fighter.character.is_for_players:
            given = given or fighter.label
        race, number, _ = aliases.get(fighter.label) or (evident_race(fighter.character), 0, "")
        if not (given or number):
            number = highest[race] = highest.get(race, 0) + 1
        aliases[fighter.label] = Alias(race, number, given)
    return aliases


def race_name(race: str) -> str:
    return RACES[race][:200] or tr("Creature")


def public_names(aliases: Mapping[str, Alias]) -> dict[str, str]:
    """By label. Several who were given one name are numbered."""
    names = {
        label: f"{race_name(each.race)} {each.number}"
        for label, each in aliases.items()
        if not each.given
    }
    taken = list(names.values())
    for label, each in aliases.items():
        if each.given:
            names[label] = free_label(each.given, taken, numbered=False)
            taken.append(names[label])
    return names
