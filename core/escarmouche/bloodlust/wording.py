"""Weapons, powers and modifiers in a few words."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.catalogue import ArmourEntry, PowerEntry, WeaponEntry, rounds_to_reload
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.god_weapon import Combination, Effect, Power, Weapon
from escarmouche.bloodlust.rolls import column_at
from escarmouche.bloodlust.terms import (
    ALL_SKILLS,
    CHARACTERISTICS,
    DESIRES,
    POWER_KINDS,
    SKILLS,
    TRAITS,
)
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.common.sums import total
from escarmouche.common.text import signed
from escarmouche.common.vocabulary import Term, Vocabulary
from escarmouche.content.entries import Entry


def modifiers_text(names: Vocabulary, amounts: Mapping[Any, int]) -> str:
    return ", ".join(
        f"{names[key]}\u00a0{signed(amount)}" for key, amount in amounts.items() if amount
    )


def weapon_summary(weapon: Weapon) -> str:
    reload = rounds_to_reload(weapon)
    parts = (
        f"{tr('column')}\u00a0{weapon.column}",
        "/".join(map(str, weapon.ranges)) or f"IN\u00a0{signed(weapon.initiative)}",
        tr("one shot in {count} rounds", count=reload + 1) if reload else "",
        modifiers_text(SKILLS, weapon.bonuses).lower(),
        *(TRAITS[trait].lower() for trait in weapon.traits),
    )
    return ", ".join(filter(None, parts))


def modifier_words(effect: Effect) -> list[str]:
    """What it changes on the one who is under it."""
    is_blow = effect.kind == "offensive"
    own = {
        tr("Initiative"): effect.initiative,
        tr("Columns"): 0 if is_blow else effect.damage,
        tr("Armour"): effect.protection,
        DESIRES["reputation"]: effect.reputation,
    }
    words = (
        modifiers_text(CHARACTERISTICS, effect.characteristics),
        modifiers_text(ALL_SKILLS, {**effect.skills, **effect.other_skills}),
        *(f"{name}\u00a0{signed(amount)}" for name, amount in own.items() if amount),
        *(
            tr("{name} at least {chance} %", name=ALL_SKILLS[key], chance=least)
            for key, least in effect.least.items()
        ),
        effect.hinders and tr("the victim acts at −{points} %", points=effect.hinders),
        effect.doubles and f"2 × {SKILLS[effect.doubles].lower()}",
        effect.critical_on_nine and tr("critical on a 9 too"),
        effect.pain_resistance and tr("Pain resistance").lower(),
    )
    return [each for each in words if isinstance(each, str) and each]


def effect_words(effect: Effect) -> list[str]:
    """All but its kind and its blow."""
    words = (
        effect.roll and labelled(tr("roll"), roll_name(effect.roll)),
        effect.targets and tr_count("{count} target", "{count} targets", effect.targets),
        *modifier_words(effect),
        effect.drains and tr("drains half the RU of {name}", name=CHARACTERISTICS[effect.drains]),
        effect.betters
        and labelled(SKILLS[effect.betters], tr("a miss hits, or a hit is critical")),
        effect.rounds > 1 and tr("{count} rounds", count=effect.rounds),
        effect.uses and tr("{count} a day", count=effect.uses),
    )
    return [each for each in words if isinstance(each, str) and each]


def roll_name(key: str) -> str:
    return sheet.part_name(f"{key}5" if key in CHARACTERISTICS else key)


def is_described(power: Power) -> bool:
    """A limitation's name says what it is."""
    return bool(
        power.table == "limitation"
        or power.note
        or power.column
        or power.damage
        or effect_words(power)
    )


def entry_summary(entry: PowerEntry) -> str:
    effect = entry.effect
    parts = (
        POWER_KINDS[effect.kind or ""],
        f"{tr('column')}\u00a0{effect.column}" if effect.column else "",
        *effect_words(effect),
        str(entry.note),
        tr("partly assumed") if entry.assumed else "",
    )
    return " · ".join(filter(None, parts))


def power_summary(bearer: Bearer, power: Power) -> str:
    passive = tr("Limitation") if power.table == "limitation" else tr("Permanent")
    when = POWER_KINDS[power.kind] if power.kind else passive
    if power.kind in ("offensive", "utility"):
        when += f", {tr('rank {rank}', rank=total(sheet.power_rank(bearer, power.kind)))}"
    blow = sheet.power_column(bearer, power)
    parts = (
        when,
        f"{tr('column')}\u00a0{column_at(total(blow))}" if blow else "",
        *effect_words(power),
        power.note,
        labelled(tr("Condition"), power.condition.name) if power.condition else "",
    )
    return " · ".join(filter(None, parts))


def moons_text(state: int) -> str:
    """A state by its number, and by what it changes."""
    desires = modifiers_text(DESIRES, {key: sheet.moons_modifier(state, key) for key in DESIRES})
    riding = modifiers_text(ALL_SKILLS, {"riding": sheet.moons_modifier(state, "riding")})
    changes = ", ".join(filter(None, (desires, riding)))
    return labelled(state, changes) if changes else str(state or "—")


def combination_text(allowed: Combination) -> str:
    figures = [
        labelled(tr("Attacks"), allowed.attacks),
        labelled(tr("Defences"), allowed.defences),
        labelled(tr("Ranks apart"), allowed.spacing),
    ]
    costs = {
        tr("Attack"): allowed.attack,
        SKILLS["parry"]: allowed.parry,
        SKILLS["dodge"]: allowed.dodge,
    }
    return " · ".join(
        [*figures, *(f"{name}\u00a0{signed(amount)}" for name, amount in costs.items() if amount)]
    )


def table_entry_summary(entry: Entry) -> str:
    """Without its note."""
    if isinstance(entry, WeaponEntry):
        return weapon_summary(entry.as_weapon())
    if isinstance(entry, ArmourEntry):
        return labelled(tr("Protection"), entry.protection)
    if isinstance(entry, PowerEntry):
        return entry_summary(replace(entry, note=Term()))
    values = getattr(entry, "characteristics", {}).items()
    return "  ".join(f"{CHARACTERISTICS[key]}\u00a0{value}" for key, value in values)
