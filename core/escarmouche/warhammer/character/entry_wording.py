"""Table entries and injuries in a few words."""

from collections import Counter

from escarmouche.common.language import labelled, tr
from escarmouche.common.text import UNVERIFIED, signed, sort_key
from escarmouche.common.vocabulary import shipped_table
from escarmouche.content.entries import Entry
from escarmouche.warhammer.character.magic import spell_summary
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import skill_id, skill_name, skill_table
from escarmouche.warhammer.character.wording import changes_text, gear_summary, terms_text
from escarmouche.warhammer.content.catalogue import named, shipped
from escarmouche.warhammer.content.entries import (
    Career,
    GearEntry,
    SkillEntry,
    SpellEntry,
    with_page,
)
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.gear.money import money_text
from escarmouche.warhammer.injuries import (
    UNTIL_TREATED,
    Critical,
    Effects,
    Handicap,
    Injury,
)
from escarmouche.warhammer.scores import ALL_SCORES, advance_step
from escarmouche.warhammer.terms import (
    CATEGORIES,
    CLASSES,
    LOCATIONS,
    SCORES,
)

_ALL_MOVEMENT = -99


def skill_summary(skill: SkillEntry) -> str:
    return described(skill.all_effects)


def skill_effect(skill: SkillEntry | None) -> str:
    """An older copy of one of our skills has no note, and borrows today's."""
    if skill is None:
        return ""
    latest = shipped("skills").get(skill.id, skill)
    told = latest if not str(skill.note) and skill.origin != "user" else skill
    obvious = shipped_table("warhammer/wording.toml")["obvious_skills"]
    note = "" if told.origin != "user" and told.id in obvious else str(told.note)
    summary = skill_summary(skill)
    if summary and set(skill.assumed) - {"name", "note"}:
        summary += UNVERIFIED
    return " · ".join(filter(None, (summary, with_page(note, skill.page).strip())))


def skills_with_effects(character: Character) -> list[tuple[str, str]]:
    """In alphabetical order, with a skill that was bought again shown once."""
    table = skill_table(character)
    rows = (
        (
            skill_name(skill, table) + (f" × {count}" if count > 1 else ""),
            skill_effect(named(table, skill_id(skill))),
        )
        for skill, count in Counter(character.skills).items()
    )
    return sorted(rows, key=lambda row: sort_key(row[0]))


def handicap_text(handicap: Handicap) -> str:
    everything = [score for score in ALL_SCORES if score != "w"]
    percentages = [score for score in ALL_SCORES if advance_step(score) == 10]
    changes, halved = changes_text(handicap.changes), terms_text(SCORES, handicap.halved)
    if handicap.changes == {"m": _ALL_MOVEMENT}:
        changes = tr("cannot walk")
    elif handicap.changes == {score: -advance_step(score) for score in everything}:
        changes = tr("−1 or −10 to all scores but W")
    elif handicap.changes == dict.fromkeys(percentages, -10):
        changes = tr("−10 to all percentages")
    if set(handicap.halved) == set(everything):
        halved = tr("all scores but W")
    parts = (
        changes,
        halved and labelled(tr("halved"), halved),
        f"{tr('to hit')}\u00a0{signed(handicap.hit)}" if handicap.hit else "",
        tr("arm useless") if handicap.arm_useless else "",
    )
    return ", ".join(filter(None, parts))


def injury_details(injury: Injury) -> str:
    place = f"{LOCATIONS[injury.location or '']} {injury.critical or ''}".strip()
    state = (
        tr("for good")
        if injury.permanent
        else tr("treated")
        if injury.treated
        else tr("until treated")
    )
    handicap, left = handicap_text(injury.handicap), injury.leaves if injury.needs_care else None
    down = timed_effect_names()[left] if left else ""
    if injury.permanent and down:
        return " · ".join(filter(None, (place, handicap, state, f"{down} {tr('until treated')}")))
    return " · ".join(filter(None, (place, ", ".join(filter(None, (handicap, down))), state)))


def duration_text(duration: str) -> str:
    return tr("until treated") if duration == UNTIL_TREATED else tr("{dice} rd", dice=duration)


def timed_effect_names() -> dict[str, str]:
    return {
        "prone": tr("prone"),
        "idle": tr("cannot act"),
        "parry_only": tr("parries only"),
        "arm_out": tr("arm useless"),
        "slowed": tr("M and I halved"),
    }


def fate_names() -> dict[str, str]:
    return {"out": tr("unconscious"), "dying": tr("dying"), "dead": tr("dead")}


def drop_names() -> dict[str, str]:
    return {
        "yes": tr("drops the weapon"),
        "unless-dex": tr("drops the weapon unless Dex is passed"),
        "destroyed": tr("weapon destroyed"),
    }


def critical_test_names() -> dict[str, str]:
    return {"i": SCORES["i"], "half-i": f"{SCORES['i']} ÷ 2", "t": SCORES["t"]}


def effects_text(effects: Effects) -> str:
    timed = ((name, getattr(effects, key)) for key, name in timed_effect_names().items())
    parts = (
        fate_names().get(effects.fate or ""),
        effects.dies_in and tr("dies in {dice} rounds", dice=effects.dies_in),
        effects.down and tr("knocked down"),
        drop_names().get(effects.drop or ""),
        *(f"{name} {duration_text(duration)}" for name, duration in timed if duration),
        effects.bleed and tr("bleeds {dice} a round", dice=effects.bleed),
        effects.lasting and f"{handicap_text(effects.lasting)} ({tr('until treated')})",
        effects.permanent and f"{handicap_text(effects.permanent)} ({tr('for good')})",
    )
    return ", ".join(str(part) for part in parts if part)


def critical_summary(critical: Critical) -> str:
    if critical.test is None:
        return effects_text(critical.effects)
    failure = tr(
        "if {test} is failed: {effects}",
        test=critical_test_names()[critical.test],
        effects=effects_text(critical.on_failure),
    )
    return " · ".join(filter(None, (effects_text(critical.effects), failure)))


def price_text(entry: GearEntry) -> str:
    dice = f" + {entry.price_dice}\u00a0{tr('GC')}" if entry.price_dice else ""
    return money_text(entry.price) + dice if entry.has_price else tr("no known price")


def entry_summary(entry: Entry) -> str:
    if isinstance(entry, GearEntry):
        about = gear_summary(entry.as_item()) or CATEGORIES[entry.category]
        return " · ".join(filter(None, (about, price_text(entry))))
    if isinstance(entry, SpellEntry):
        return spell_summary(entry)
    if isinstance(entry, SkillEntry):
        return skill_summary(entry)
    if isinstance(entry, Career):
        return " · ".join(
            filter(None, (CLASSES[entry.career_class or ""], changes_text(entry.scheme)))
        )
    return critical_summary(entry) if isinstance(entry, Critical) else ""
