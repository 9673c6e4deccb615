"""Weapons, powers and modifiers in a few words."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from escarmouche.bloodlust import sheet
from escarmouche.bloodlust.book_figures import Entries, figures_wanted
from escarmouche.bloodlust.catalogue import (
    ArmourEntry,
    PowerEntry,
    WeaponEntry,
    people_name,
    rounds_to_reload,
)
from escarmouche.bloodlust.character import Bearer, Belonging
from escarmouche.bloodlust.god_weapon import (
    Combination,
    Condition,
    Effect,
    GodWeapon,
    Limits,
    Power,
    Weapon,
)
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, COMBAT_SKILLS
from escarmouche.bloodlust.rolls import column_at
from escarmouche.bloodlust.terms import (
    ALL_SKILLS,
    CHARACTERISTICS,
    DESIRES,
    FLAGS,
    POWER_KINDS,
    SKILL_CODES,
    SKILLS,
    TRAITS,
)
from escarmouche.common.language import labelled, tr, tr_count
from escarmouche.common.sums import total
from escarmouche.common.text import signed, with_minus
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
        *(f"{count} × {SKILLS[key].lower()}" for key, count in effect.repeats.items() if count),
        effect.combination and combination_text(effect.combination).lower().replace(" · ", ", "),
        modifiers_text(DESIRES, effect.desires),
        effect.stops_missiles and tr("missiles do not hurt him"),
        effect.regenerates and tr("regains {count} life a round", count=effect.regenerates),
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
        effect.betters_defence
        and labelled(SKILLS[effect.betters_defence], tr("a failure becomes a success")),
        effect.rerolls and tr("a failed roll is made again"),
        effect.rounds > 1 and tr("{count} rounds", count=effect.rounds),
        effect.uses and tr("{count} a day", count=effect.uses),
    )
    return [each for each in words if isinstance(each, str) and each]


def limit_words(limits: Limits) -> list[str]:
    """Those that its name does not give, and that are not in the power's own uses and duration."""
    words = (
        limits.delay and tr_count("after {count} round", "after {count} rounds", limits.delay),
        limits.chance and f"{limits.chance}\u00a0%",
        limits.life and tr("costs {count} life", count=limits.life),
        *(f"{CHARACTERISTICS[key]}\u00a0≥\u00a0{least}" for key, least in limits.minimum.items()),
    )
    return [each for each in words if isinstance(each, str)]


def condition_text(condition: Condition) -> str:
    return labelled(tr("Condition"), ", ".join((condition.name, *limit_words(condition))))


def life_text(bearer: Bearer) -> str:
    return with_minus(f"{sheet.life_left(bearer)} / {sheet.life(bearer)}")


def state_text(bearer: Bearer) -> str:
    return FLAGS["dead"] if bearer.dead else FLAGS["bleeding"] if bearer.haemorrhages else ""


def gear_text(gear: Iterable[Belonging]) -> str:
    return ", ".join(f"{e.count} × {e.name}" if e.count != 1 else e.name for e in gear)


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
        *limit_words(entry.limits),
        tr("takes a figure from your book") if entry.asks else "",
        str(entry.note),
        tr("partly assumed") if entry.assumed else "",
    )
    return " · ".join(filter(None, parts))


def power_summary(bearer: Bearer | None, power: Power) -> str:
    """A weapon that nobody bears has no rank."""
    passive = tr("Limitation") if power.table == "limitation" else tr("Permanent")
    when = POWER_KINDS[power.kind] if power.kind else passive
    if bearer and power.kind in ("offensive", "utility"):
        when += f", {tr('rank {rank}', rank=total(sheet.power_rank(bearer, power.kind)))}"
    blow = sheet.power_column(bearer, power) if bearer else ()
    column = column_at(total(blow)) if blow else power.column
    parts = (
        when,
        f"{tr('column')}\u00a0{column}" if column else "",
        *effect_words(power),
        power.note,
        condition_text(power.condition) if power.condition else "",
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


def passing_text(god: GodWeapon, taker: str) -> str:
    if taker:
        return tr("{weapon} passes to {name}.", weapon=god.name, name=taker)
    return tr("{weapon} lies without a bearer.", weapon=god.name)


def changes_text(before: Bearer, after: Bearer) -> str:
    """What a fight has done to a sheet."""
    old, new = (with_minus(sheet.life_left(each)) for each in (before, after))
    ticks = ", ".join(sheet.part_name(each) for each in after.ticks if each not in before.ticks)
    used = ", ".join(each.name for each in after.powers if each not in before.powers)
    parts = (
        state_text(after),
        labelled(tr("Life left"), f"{old} → {new}") if old != new else "",
        ticks and labelled(tr("XP"), ticks),
        used and labelled(tr("Used"), used),
    )
    return " · ".join(filter(None, parts))


def who_text(bearer: Bearer) -> str:
    role = tr("Non-player") if bearer.npc else bearer.player
    return " · ".join(filter(None, (people_name(bearer), role, state_text(bearer))))


def noted_summary(bearer: Bearer, power: Power, entries: Entries) -> str:
    """With a word on what it lacks."""
    text = power_summary(bearer, power)
    if figures_wanted([power], entries):
        return f"{text} · {tr('takes a figure from your book')}"
    return text if is_described(power) else f"{text} · {tr('effect not described')}"


def skills_text(bearer: Bearer, weapon: Weapon | None = None) -> str:
    chances = ((key, total(sheet.skill(bearer, key, weapon))) for key in COMBAT_SKILLS)
    return "  ".join(f"{SKILL_CODES[key]}\u00a0{with_minus(chance)}" for key, chance in chances)


def glance_text(bearer: Bearer) -> str:
    scores = (
        f"{CHARACTERISTICS[key]}\u00a0{sheet.characteristic(bearer, key)}"
        for key in ALL_CHARACTERISTICS
    )
    figures = (
        "  ".join(scores),
        f"{tr('Life')}\u00a0{sheet.life(bearer)}",
        f"{tr('Armour')}\u00a0{total(sheet.protection(bearer))}",
        f"{tr('Control')}\u00a0{sheet.control(bearer)}\u00a0%",
    )
    return f"{'  ·  '.join(figures)}\n{skills_text(bearer)}"
