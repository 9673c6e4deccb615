"""A sheet's values in words, the same on screen, in the terminal and on paper."""

from collections.abc import Iterable, Mapping

from escarmouche.common.language import tr
from escarmouche.common.text import DASH, signed
from escarmouche.common.vocabulary import Vocabulary
from escarmouche.warhammer.character import Character
from escarmouche.warhammer.gear import Armour, Gear, Item, Missile
from escarmouche.warhammer.locations import ALL_LOCATIONS
from escarmouche.warhammer.races import races
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.tables import item_name
from escarmouche.warhammer.terms import (
    ALIGNMENTS,
    HANDS,
    LANGUAGES,
    LOCATIONS,
    MATERIALS,
    PARENTAGES,
    PSYCHOLOGY,
    RACES,
    SCORES,
    SEXES,
)


def terms_text(vocabulary: Vocabulary, keys: Iterable[str]) -> str:
    return ", ".join(vocabulary[key] for key in keys)


def changes_text(changes: Mapping[Score, int]) -> str:
    return ", ".join(f"{SCORES[score]}\u00a0{signed(amount)}" for score, amount in changes.items())


def marks_text(marks: Iterable[int]) -> str:
    return " / ".join(str(mark).replace("-", "−") for mark in marks) or DASH


def height_text(centimetres: int | None) -> str:
    return "" if centimetres is None else tr("{height} cm", height=centimetres)


def night_vision_text(character: Character) -> str:
    race = races().get(character.race)
    if race is None or not race.night_vision:
        return ""
    if race.night_vision_unit == "m":
        return tr("{distance} m", distance=race.night_vision)
    return tr("{distance} yards", distance=race.night_vision)


def covers_text(armour: Armour) -> str:
    covered = set(armour.covers)
    if armour.material == "shield" or covered == set(ALL_LOCATIONS):
        return tr("everywhere")
    names = {
        location: LOCATIONS[location].lower() for location in ALL_LOCATIONS if location in covered
    }
    if {"right-arm", "left-arm"} <= covered:
        names |= {"right-arm": tr("arms"), "left-arm": ""}
    if {"right-leg", "left-leg"} <= covered:
        names |= {"right-leg": tr("legs"), "left-leg": ""}
    return ", ".join(filter(None, names.values())) or tr("covers nothing")


def strength_text(missile: Missile) -> str:
    if missile.thrown:
        return SCORES["s"] + (signed(missile.strength) if missile.strength else "")
    return str(missile.strength)


def ranges_text(missile: Missile) -> str:
    ranges = (missile.short, missile.long, missile.extreme)
    return (
        "/".join(DASH if reach is None else str(reach) for reach in ranges) if any(ranges) else ""
    )


def gear_summary(gear: Gear) -> str:
    """What a piece of gear does, in a few words."""
    parts: list[str] = []
    if weapon := gear.weapon:
        modifiers = (
            (tr("damage"), weapon.damage),
            (tr("to hit"), weapon.hit),
            (tr("parry"), weapon.parry),
            (SCORES["i"], weapon.initiative),
        )
        parts = [f"{label}\u00a0{signed(amount)}" for label, amount in modifiers if amount]
        parts += [] if weapon.can_parry else [tr("cannot parry")]
        parts = parts or [tr("no modifier")]
    elif missile := gear.missile:
        parts = [tr("ES {strength}", strength=strength_text(missile)), ranges_text(missile)]
    elif armour := gear.armour:
        parts = [f"{MATERIALS[armour.material]} ({covers_text(armour)})"]
    return ", ".join(filter(None, parts))


def item_title(item: Item) -> str:
    name = tr("{name} (mithril)", name=item_name(item)) if item.mithril else item_name(item)
    return name if item.count == 1 else f"{item.count} × {name}"


def identity(character: Character) -> list[tuple[str, str]]:
    """Who the character is, as labels and values. A value may be empty."""
    return [
        (tr("Race"), RACES[character.race]),
        (tr("Sex"), SEXES[character.sex]),
        (tr("Age"), "" if character.age is None else str(character.age)),
        (tr("Height"), height_text(character.height)),
        (tr("Alignment"), ALIGNMENTS[character.alignment]),
        (tr("Hand"), HANDS[character.hand]),
        (tr("Player"), character.player),
        (tr("Parentage"), PARENTAGES[character.parentage or ""]),
        (tr("Night vision"), night_vision_text(character)),
        (tr("Languages"), terms_text(LANGUAGES, character.languages)),
        (tr("Psychology"), terms_text(PSYCHOLOGY, character.psychology)),
        (tr("Fate points"), str(character.fate)),
        (tr("Insanity points"), str(character.insanity)),
    ]
