"""The tables that sheets pick from."""

from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from escarmouche.common.values import Line, Many, Name, Value
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.gear import Gear, Item
from escarmouche.warhammer.terms import SPECIALITIES

Origin = Literal["house", "base", "user"]


class GearEntry(Gear, frozen=True, kw_only=True):
    id: Name
    name: Term
    origin: Origin = "base"
    assumed: Many[Line] = ()
    price: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0
    price_dice: Line = ""
    specialist: bool = False
    note: Term = Term()

    def as_item(self) -> Item:
        return Item(
            name=str(self.name),
            source=self.id,
            weight=self.weight,
            weapon=self.weapon,
            missile=self.missile,
            armour=self.armour,
        )


class SkillEntry(Value, frozen=True, kw_only=True):
    id: Name
    name: Term


@cache
def shipped_gear() -> dict[str, GearEntry]:
    rows = shipped_table("warhammer/gear.toml")
    return {key: msgspec.convert({"id": key, **row}, GearEntry) for key, row in rows.items()}


@cache
def shipped_skills() -> dict[str, SkillEntry]:
    rows = shipped_table("warhammer/skills.toml")
    return {key: msgspec.convert({"id": key, **row}, SkillEntry) for key, row in rows.items()}


def item_name(item: Item) -> str:
    """An item that still has its table's name follows the language. Any other stays as typed."""
    entry = shipped_gear().get(item.source)
    return str(entry.name) if entry and item.name in (entry.name.en, entry.name.fr) else item.name


def skill_name(skill: str) -> str:
    """A skill is an id, an id with a speciality ("specialist-weapon: sling"), or free text."""
    key, _, speciality = skill.partition(": ")
    entry = shipped_skills().get(key)
    if entry is None:
        return skill
    return f"{entry.name} ({SPECIALITIES[speciality]})" if speciality else str(entry.name)


def identify_skill(text: str) -> str:
    """The stored form of a skill typed as "Esquive" or "Specialist Weapon (flail)"."""
    name, _, speciality = text.removesuffix(")").partition(" (")
    for key, entry in shipped_skills().items():
        if entry.name.is_named(name):
            return f"{key}: {SPECIALITIES.identify(speciality)}" if speciality else key
    return text
