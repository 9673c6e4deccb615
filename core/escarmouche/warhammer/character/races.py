"""The six playable races, and a half-elf's upbringing."""

from functools import cache
from typing import Literal

import msgspec

from escarmouche.common.values import Value
from escarmouche.common.vocabulary import shipped_table
from escarmouche.warhammer.character.record import Parentage
from escarmouche.warhammer.scores import Score

Sex = Literal["male", "female"]
AgeFormula = Literal["young", "old"]


class Upbringing(Value, frozen=True, kw_only=True):
    alignment: str = ""
    languages: tuple[str, ...] = ()
    psychology: tuple[str, ...] = ()
    # The race whose starting skills apply.
    skills_of: str = ""


class Race(Upbringing, frozen=True, kw_only=True):
    """Dice are formulas. What no source gives is left empty, for the user to type."""

    profile: dict[Score, str]
    height: dict[Sex, str] = msgspec.field(default_factory=dict)
    height_unit: Literal["cm", "inch"] = "inch"
    age: dict[AgeFormula, str] = msgspec.field(default_factory=dict)
    fate: str = ""
    night_vision: int = 0
    night_vision_unit: Literal["m", "yard"] = "yard"
    skills: tuple[str, ...] = ()
    skill_choice: tuple[str, ...] = ()
    # The last age of each band, and what it adds to the number of starting skills.
    skills_by_age: tuple[tuple[int, int], ...] = ()
    # What each level of a spellcaster gives, in place of the career's dice.
    magic_points: str = ""
    # The race whose tables serve where it has none.
    borrows_from: str = ""


@cache
def races() -> dict[str, Race]:
    return msgspec.convert(shipped_table("warhammer/races.toml")["race"], dict[str, Race])


def with_borrowed_tables(key: str) -> Race:
    race = races()[key]
    if not race.borrows_from:
        return race
    lacking = (
        "height",
        "age",
        "fate",
        "skills",
        "skill_choice",
        "skills_by_age",
        "magic_points",
        "alignment",
    )
    lender = races()[race.borrows_from]
    taken = {name: getattr(race, name) or getattr(lender, name) for name in lacking}
    return msgspec.structs.replace(race, **taken)


def upbringings() -> dict[Parentage, Upbringing]:
    table = shipped_table("warhammer/races.toml")["upbringing"]
    return msgspec.convert(table, dict[Parentage, Upbringing])


def parents_are_married(roll: int) -> bool:
    return 31 <= roll <= 95


def parentage(roll: int, father_roll: int = 0) -> Parentage:
    """Who raised a half-elf. The second D100 is only rolled for married parents."""
    if parents_are_married(roll):
        return "elf-father" if father_roll <= 40 else "human-father"
    return "elf-mother" if roll <= 30 else "human-mother"


def skills_for_age(race: Race, age: int) -> int | None:
    """What age adds to the D4 of starting skills, or None where no source says."""
    bands = race.skills_by_age if age >= 16 else ()
    return next((modifier for last, modifier in bands if age <= last), None)
