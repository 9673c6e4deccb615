"""The base game's figures, under the user's own entries."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import field
from msgspec.structs import asdict, replace

from escarmouche.bloodlust.character import Bearer, Skill
from escarmouche.bloodlust.god_weapon import Effect, Limits, Power, Weapon
from escarmouche.bloodlust.notions import (
    ALL_CHARACTERISTICS,
    ALL_DESIRES,
    COMBAT_SKILLS,
    OTHER_SKILL_CHARACTERISTICS,
    Characteristic,
    Column,
    CombatSkill,
    Desire,
    PowerTable,
    Trait,
)
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, tr
from escarmouche.common.values import PUBLIC, SINCE_2, SINCE_3, Count, Line, Many, Modifier, Name
from escarmouche.common.vocabulary import shipped_table
from escarmouche.content.entries import Entry, merged, shipped_entries
from escarmouche.content.packs import Pack


class People(Entry, frozen=True, kw_only=True):
    characteristics: dict[Characteristic, Modifier] = field(default_factory=dict)
    skills: dict[CombatSkill, Modifier] = field(default_factory=dict)
    desires: dict[Desire, Modifier] = field(default_factory=dict)
    other_skills: Annotated[dict[Name, Modifier], SINCE_2] = field(default_factory=dict)


class WeaponEntry(Entry, frozen=True, kw_only=True):
    initiative: Modifier = 0
    column: Column = "A"
    bonuses: dict[CombatSkill, Modifier] = field(default_factory=dict)
    traits: Many[Trait] = ()
    hands: Count = 1
    solidity: Count = 0
    value: Count = 0
    ranges: Many[Count] = ()
    reload: Annotated[Count | None, SINCE_2] = None

    def as_weapon(self) -> Weapon:
        shared = {name: getattr(self, name) for name in Weapon.__struct_fields__}
        return Weapon(**{**shared, "name": str(self.name) or self.id})


class ArmourEntry(Entry, frozen=True, kw_only=True):
    protection: Count = 0


class DamageRow(Entry, frozen=True, kw_only=True):
    """Its id is the RU."""

    cells: dict[Column, Count]


class DuelRow(Entry, frozen=True, kw_only=True):
    """Its id is one's own tactic, and `against` the modifier for each of the opponent's."""

    against: dict[CombatSkill, Modifier]


class PowerEntry(Entry, frozen=True, kw_only=True):
    """One strength of a power, a condition or a limitation. `low` and `high` bound its D100.

    `asks` names the figures that no source gives, as paths such as "skills.parry". They are those
    of its `effect` or, for a condition, of its `limits`.
    """

    table: PowerTable = "exotic"
    low: Count = 0
    high: Count = 0
    cost: Modifier = 0
    effect: Effect = field(default_factory=Effect)
    limits: Annotated[Limits, SINCE_3, PUBLIC] = field(default_factory=Limits)
    asks: Annotated[Many[Line], SINCE_3, PUBLIC] = ()

    def as_power(self) -> Power:
        own: dict[str, Any] = {
            "name": str(self.name) or self.id,
            "cost": self.cost,
            "note": str(self.note),
        }
        return Power(**asdict(self.effect), **own, entry=self.id, table=self.table)


class AnimalEntry(Entry, frozen=True, kw_only=True):
    """Its initiative, column and chances are totals."""

    characteristics: dict[Characteristic, Modifier] = field(default_factory=dict)
    armour: Count = 0
    initiative: Modifier = 0
    column: Column = "A"
    chances: dict[CombatSkill, Modifier] = field(default_factory=dict)


class Level(Entry, frozen=True, kw_only=True):
    """What a quick fighter adds to all his people's values, and the ids of his gear."""

    characteristics: Modifier = 0
    skills: Modifier = 0
    armour: Line = ""
    weapons: Many[Name] = ()


TableName = Literal[
    "peoples", "weapons", "armours", "powers", "animals", "levels", "damage", "duels"
]
ENTRY_TYPES: dict[TableName, type[Entry]] = {
    "peoples": People,
    "weapons": WeaponEntry,
    "armours": ArmourEntry,
    "powers": PowerEntry,
    "animals": AnimalEntry,
    "levels": Level,
    "damage": DamageRow,
    "duels": DuelRow,
}


class UserTables(Pack, frozen=True, kw_only=True, tag="bloodlust-tables"):
    peoples: Many[People] = ()
    weapons: Many[WeaponEntry] = ()
    armours: Many[ArmourEntry] = ()
    damage: Many[DamageRow] = ()
    duels: Many[DuelRow] = ()
    powers: Annotated[Many[PowerEntry], SINCE_2] = ()
    animals: Annotated[Many[AnimalEntry], SINCE_2] = ()
    levels: Annotated[Many[Level], SINCE_2] = ()

    def contradictions(self) -> Iterator[InputError]:
        for table in ("damage", "duels"):
            for index, row in enumerate(getattr(self, table)):
                if row.id not in shipped(table):
                    message = Message(
                        "“{text}” is not one of: {names}.",
                        text=row.id,
                        names=", ".join(shipped(table)),
                    )
                    yield InputError(message, f"{table}[{index}].id")


def _read(file: str, table: TableName) -> dict[str, Any]:
    return shipped_entries(shipped_table(file).get(table, {}), ENTRY_TYPES[table])


@cache
def first_edition(table: TableName) -> dict[str, Any]:
    """The rows of a fight that holds no copy."""
    return _read("bloodlust/first-edition.toml", table)


def _power_rows() -> Iterator[tuple[str, dict[str, Any]]]:
    """A row for each strength, numbered from I."""
    for table, rows in shipped_table("bloodlust/powers.toml").items():
        for key, row in rows.items():
            shared = {"table": table, "low": row["rolls"][0], "high": row["rolls"][1]}
            for at, cost in enumerate(row["costs"]):
                mark = " " + "I" * (at + 1) if len(row["costs"]) > 1 else ""
                name = {language: text + mark for language, text in row["name"].items()}
                effect = row["effects"][at] if "effects" in row else {}
                own = {"limits" if table == "condition" else "effect": effect}
                yield (
                    f"{table}-{key}-{at + 1}" if mark else f"{table}-{key}",
                    {**row, **shared, "name": name, "cost": cost, **own},
                )


@cache
def shipped(table: TableName) -> dict[str, Any]:
    if table == "powers":
        return shipped_entries(dict(_power_rows()), PowerEntry)
    return first_edition(table) | _read("bloodlust/tables.toml", table)


def entries(table: TableName, own: Sequence[UserTables] = ()) -> dict[str, Any]:
    return merged(shipped(table), [entry for tables in own for entry in getattr(tables, table)])


def rounds_to_reload(weapon: Weapon) -> int:
    if weapon.reload is not None or not weapon.ranges:
        return weapon.reload or 0
    slow = (each for each in shipped("weapons").values() if each.reload)
    return next((each.reload for each in slow if each.name.is_named(weapon.name)), 0)


def of_people(bearer: Bearer, people: People, former: People | None) -> Bearer:
    """Start from another people's values. What was bought above the former's is kept."""

    def rebased(name: str, keys: Sequence[str]) -> dict[str, int]:
        own, new = getattr(bearer, name), getattr(people, name)
        old = getattr(former, name) if former else own
        return {key: own.get(key, 0) - old.get(key, 0) + new.get(key, 0) for key in keys}

    return replace(
        bearer,
        people=people.id if people.id in shipped("peoples") else str(people.name),
        characteristics=rebased("characteristics", ALL_CHARACTERISTICS),
        skills=rebased("skills", COMBAT_SKILLS),
        desires=rebased("desires", ALL_DESIRES),
        other_skills=_rebased_skills(bearer, people, former),
    )


def starting_skills(people: People | None) -> dict[str, int]:
    """A people that a pack changed before it had these keeps the shipped ones."""
    given = people and shipped("peoples").get(people.id, people)
    return (people.other_skills or given.other_skills) if people and given else {}


def new_skill(key: str, value: int = 0) -> Skill:
    on = OTHER_SKILL_CHARACTERISTICS.get(key.partition("-")[0], "vo")
    return Skill(name=key, characteristic=on, value=value)


def _rebased_skills(bearer: Bearer, people: People, former: People | None) -> tuple[Skill, ...]:
    """One that only the former people gave goes, unless he has bought some of it."""
    new, old = dict(starting_skills(people)), starting_skills(former)
    held = []
    for each in bearer.other_skills:
        start = new.pop(each.name, 0)
        value = each.value - old.get(each.name, 0) + start if old else max(each.value, start)
        if value > 0 or each.name not in old:
            held.append(replace(each, value=min(999, value)))
    return (*held, *(new_skill(key, value) for key, value in new.items()))


def people_name(bearer: Bearer) -> str:
    return str(people.name) if (people := shipped("peoples").get(bearer.people)) else bearer.people


def kind_of_fighter(bearer: Bearer) -> str:
    """What the players call one whose name they do not know."""
    if bearer.animal:
        return tr("Creature")
    people = shipped("peoples").get(bearer.people)
    return str(people.name) if people else tr("Stranger")
