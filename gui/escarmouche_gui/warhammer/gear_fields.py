"""The fields that say what a piece of gear does."""

from dataclasses import replace
from typing import Any

import msgspec

from escarmouche.common.language import tr
from escarmouche.warhammer.character.training import identify_kind, kind_name
from escarmouche.warhammer.content.entries import GearEntry
from escarmouche.warhammer.gear.items import Armour, Handling, Item, Missile, Weapon
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.terms import ITEM_KINDS, LOCATIONS, MATERIALS, MISSILE_TYPES, SCORE_NAMES
from escarmouche_gui.editing.fields import Field, attribute
from escarmouche_gui.editing.form import Slot
from escarmouche_gui.editing.inputs import Choice, Flag, Listed, Number

GEAR_GLYPHS = {
    "weapon": "sword",
    "missile": "bow-arrow",
    "armour": "shield-half-full",
    "other": "sack",
}
_FRESH_PARTS = {
    "weapon": Weapon(),
    "missile": Missile(type="other", strength=3),
    "armour": Armour(material="mail", covers=("body",)),
}


def _as_kind(gear: Item | GearEntry, kind: str) -> Item | GearEntry:
    parts = {name: part if name == kind else None for name, part in _FRESH_PARTS.items()}
    return gear if kind == gear.kind else msgspec.structs.replace(gear, **parts)


def _covers(location: Location) -> Field[Any]:
    def put(armour: Armour, covered: bool) -> Armour:
        places = (
            at for at in ALL_LOCATIONS if (covered if at == location else at in armour.covers)
        )
        return msgspec.structs.replace(armour, covers=tuple(places))

    return Field(
        LOCATIONS[location],
        lambda armour: location in armour.covers,
        put,
        Flag(),
        applies=lambda armour: armour.material != "shield",
    ).within("armour")


def handling_fields() -> list[Field[Any]]:
    kinds = Listed(name=kind_name, identify=identify_kind)
    hint = tr("The kinds of Specialist Weapon that cover it. Without one, it is used at 10.")
    fields = (
        attribute(Handling, "training", tr("Specialist skill"), kinds, hint=hint),
        attribute(Handling, "two_handed", tr("Two hands")),
    )
    return [
        replace(
            each.through(
                lambda gear: gear.handling or Handling(),
                lambda gear, handling: msgspec.structs.replace(gear, handling=handling),
            ),
            applies=lambda gear: gear.kind in ("weapon", "missile"),
        )
        for each in fields
    ]


def kind_field() -> Field[Any]:
    return Field(tr("Kind"), lambda gear: gear.kind, _as_kind, Choice.of(ITEM_KINDS))


def part_fields() -> list[Slot]:
    """Only those of the gear's own kind show."""

    def weapon(name: str, label: str) -> Field[Any]:
        return attribute(Weapon, name, label, Number(change=True)).within("weapon")

    def missile(name: str, label: str, **options: Any) -> Field[Any]:
        return attribute(Missile, name, label, Number(), **options).within("missile")

    thrown = attribute(
        Missile, "thrown", tr("Adds S"), hint=tr("A thrown weapon adds its thrower's Strength.")
    )
    return [
        weapon("damage", tr("Damage")),
        weapon("hit", tr("To hit")),
        weapon("parry", tr("Parry")),
        weapon("initiative", SCORE_NAMES["i"]),
        attribute(Weapon, "can_parry", tr("Can parry")).within("weapon"),
        attribute(Weapon, "natural", tr("Natural weapon")).within("weapon"),
        (attribute(Missile, "type", tr("Type"), Choice.of(MISSILE_TYPES)).within("missile"), 2),
        missile("strength", tr("ES"), hint=tr("Effective strength")),
        missile("short", tr("Short")),
        missile("long", tr("Long")),
        missile("extreme", tr("Extreme")),
        missile(
            "ammunition",
            tr("Ammunition"),
            hint=tr("Leave empty to use the arrows or bolts in the gear."),
        ),
        thrown.within("missile"),
        replace(
            attribute(Armour, "material", tr("Material"), Choice.of(MATERIALS)), width=150
        ).within("armour"),
        *map(_covers, ALL_LOCATIONS),
    ]
