"""A character's traits, and the kinds of being that others hate, fear or frighten him as."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import cast

from escarmouche.common.text import fold
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import named, shipped
from escarmouche.warhammer.terms import PSYCHOLOGY, RACES
from escarmouche.warhammer.traits import TraitId

# The details that each trait comes with, or "" for none. A trait in free text is a key too.
Traits = Mapping[TraitId, tuple[str, ...]]
_PEOPLES = {"dwarf": "dwarfs", "elf": "elves", "human": "humans"}
_UNLIVING: frozenset[TraitId] = frozenset({"undead", "ethereal", "demon", "elemental"})


@dataclass(frozen=True, slots=True, eq=False)
class Nature:
    """What others see in him. `nature_of` gives the same object to all who are alike."""

    race: str
    size: str
    traits: Traits

    def has(self, trait: TraitId) -> bool:
        return trait in self.traits

    def means(self, detail: str, other: "Nature") -> bool:
        """Whether the detail of a trait of his, such as "dwarfs" or "Skaven", names the other."""
        kin = _kin(other)
        if detail == "other-goblinoids":
            return "goblinoids" in kin and fold(self.race) not in kin
        return detail in kin or fold(detail) in kin or fold(detail).removesuffix("s") in kin


@cache
def _nature(race: str, size: str, listed: tuple[str, ...], psychology: tuple[str, ...]) -> Nature:
    known = (PSYCHOLOGY.identify(each) for each in psychology)
    racial = (each.replace("-", ": ", 1) for each in known if each in PSYCHOLOGY)
    traits: dict[str, tuple[str, ...]] = {}
    for trait in dict.fromkeys((*listed, *racial)):
        key, _, detail = trait.partition(": ")
        traits[key] = (*traits.get(key, ()), detail)
    return Nature(race, size, cast(Traits, traits))


def nature_of(character: Character, gained: tuple[str, ...] = ()) -> Nature:
    """A race's psychology, such as "hatred-goblinoids", counts among its traits."""
    return _nature(character.race, character.size, character.traits + gained, character.psychology)


@cache
def _kin(nature: Nature) -> frozenset[str]:
    people = RACES.identify(nature.race)
    entry = None if people in RACES else named(shipped("creatures"), nature.race)
    own = {*nature.traits, *(entry.traits if entry else ())}
    kin = {
        "": True,
        fold(nature.race): True,
        _PEOPLES.get(people, ""): True,
        "goblinoids": "goblinoid" in own,
        "humanoids": people in RACES or "goblinoid" in own,
        "living": own.isdisjoint(_UNLIVING),
    }
    names = (fold(entry.name.en), fold(entry.name.fr)) if entry else ()
    return frozenset((*(key for key, holds in kin.items() if holds), *own & _UNLIVING, *names))
