"""The tables of starting careers, skills and trappings, by race and class."""

from functools import cache
from typing import Literal, get_args

from escarmouche.common.vocabulary import shipped_table
from escarmouche.warhammer.character.picks import Rows
from escarmouche.warhammer.character.races import races, upbringings
from escarmouche.warhammer.content.entries import CareerClass

ALL_CLASSES: tuple[CareerClass, ...] = get_args(CareerClass)
_FILE = "warhammer/creation.toml"


@cache
def table_rows(table: Literal["careers", "skills"], people: str, career_class: str) -> Rows:
    tables = shipped_table(_FILE)[table]
    own = tables.get(f"{people}/{career_class}")
    return [tuple(row) for row in own or tables[f"{races()[people].borrows_from}/{career_class}"]]


def class_trappings(career_class: CareerClass) -> list[str]:
    return list(shipped_table(_FILE)["trappings"][career_class])


@cache
def starting_careers(race: str) -> frozenset[str]:
    """The ids of those that it can roll. A half-elf may have either parent's."""
    parents = {each.skills_of for each in upbringings().values()}
    return frozenset(
        key
        for people in (parents if race == "half-elf" else (race,))
        for career_class in ALL_CLASSES
        for _, _, key in table_rows("careers", people, career_class)
    )
