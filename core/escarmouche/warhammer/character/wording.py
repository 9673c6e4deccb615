"""A sheet's values in words, the same on screen, in the terminal and on paper."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from escarmouche.common.distances import distance_text
from escarmouche.common.language import current_language, labelled, tr
from escarmouche.common.text import DASH, signed, with_minus
from escarmouche.common.vocabulary import Vocabulary, shipped_table
from escarmouche.warhammer.character.ammunition import leaves_the_hand
from escarmouche.warhammer.character.armour import Protection
from escarmouche.warhammer.character.races import races
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import entry_name, item_name, shipped
from escarmouche.warhammer.content.entries import Career
from escarmouche.warhammer.content.grants import grant_text
from escarmouche.warhammer.effects.any_effect import described
from escarmouche.warhammer.gear.items import Armour, Gear, Item, Missile, Weapon
from escarmouche.warhammer.locations import ALL_LOCATIONS, Location
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import (
    ALIGNMENTS,
    CLASSES,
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
    return " / ".join(with_minus(mark) for mark in marks) or DASH


def height_text(centimetres: int | None) -> str:
    return "" if centimetres is None else tr("{height} cm", height=centimetres)


def night_vision_text(character: Character) -> str:
    race = races().get(character.people)
    return str(distance_text(race.night_vision)) if race and race.night_vision else ""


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
        parts = [described(weapon.as_effects) or ("" if gear.effects else tr("no modifier"))]
    elif missile := gear.missile:
        parts = [tr("ES {strength}", strength=strength_text(missile)), ranges_text(missile)]
        parts += (
            [labelled(tr("ammunition"), missile.ammunition)]
            if missile.ammunition is not None
            else []
        )
    elif armour := gear.armour:
        parts = [f"{MATERIALS[armour.material]} ({covers_text(armour)})"]
    if isinstance(gear, Item) and gear.is_two_handed:
        parts.append(tr("two hands"))
    return ", ".join(filter(None, (*parts, described(gear.effects))))


def item_title(item: Item) -> str:
    name = tr("{name} (mithril)", name=item_name(item)) if item.mithril else item_name(item)
    if not item.count:
        breaks = (item.is_arm or item.armour) and not leaves_the_hand(item)
        return tr("{name} (broken)", name=name) if breaks else tr("{name} (none left)", name=name)
    return name if item.count == 1 else f"{item.count} × {name}"


def weapons_text(character: Character) -> str:
    armed = (item for item in character.gear if item.is_at_hand and (item.weapon or item.missile))
    return ", ".join(
        item_name(item)
        if item.weapon in (Weapon(), Weapon(natural=True)) and not item.effects
        else f"{item_name(item)} ({gear_summary(item)})"
        for item in armed
    )


def armour_text(armour: Mapping[Location, Protection]) -> str:
    covered = {at: cover.notation for at, cover in armour.items() if cover.notation != "0"}
    return ", ".join(f"{LOCATIONS[at].lower()}\u00a0{notation}" for at, notation in covered.items())


def identity(character: Character) -> dict[str, tuple[str, str]]:
    """Who the character is, as a label and a value for each topic. A value may be empty."""

    def number(value: int | None) -> str:
        return "" if value is None else str(value)

    def agreed(name: object) -> str:
        if SEXES.identify(character.sex) != "female" or current_language() != "fr":
            return str(name)
        feminine = shipped_table("warhammer/wording.toml")["feminine"]
        return re.sub(r"[\w-]+", lambda word: feminine.get(word[0], word[0]), str(name))

    def career_name(career: Career) -> str:
        return str(career.name) if career.origin == "user" else agreed(career.name)

    career = character.career
    lines = career.exits if career else ()
    exits = [grant_text(line, partial(entry_name, shipped("careers"))) for line in lines]
    return {
        "race": (tr("Race"), agreed(RACES[character.people])),
        "sex": (tr("Sex"), SEXES[character.sex]),
        "age": (tr("Age"), number(character.age)),
        "height": (tr("Height"), height_text(character.height)),
        "weight": (tr("Weight"), "" if character.weight is None else f"{character.weight} kg"),
        "hair": (tr("Hair"), character.hair),
        "eyes": (tr("Eyes"), character.eyes),
        "alignment": (tr("Alignment"), ALIGNMENTS[character.alignment]),
        "hand": (tr("Hand"), agreed(HANDS[character.hand])),
        "player": (tr("Player"), character.player),
        "class": (tr("Class"), agreed(CLASSES[character.career_class or ""])),
        "career": (tr("Current career"), career_name(career) if career else ""),
        "past": (tr("Past careers"), ", ".join(map(career_name, character.careers[:-1]))),
        "exits": (tr("Career exits"), ", ".join(exits)),
        "parentage": (tr("Parentage"), PARENTAGES[character.parentage or ""]),
        "birthplace": (tr("Birthplace"), character.birthplace),
        "family": (tr("Family"), character.family),
        "social": (tr("Social level"), character.social_level),
        "religion": (tr("Religion"), character.religion),
        "vision": (tr("Night vision"), night_vision_text(character)),
        "languages": (tr("Languages"), terms_text(LANGUAGES, character.languages)),
        "psychology": (tr("Psychology"), terms_text(PSYCHOLOGY, character.psychology)),
        "disorders": (tr("Disorders"), ", ".join(character.disorders)),
        "fate": (tr("Fate points"), str(character.fate)),
        "insanity": (tr("Insanity points"), str(character.insanity)),
        "magic": (tr("Magic points"), number(character.magic_points)),
        "power": (tr("Power level"), number(character.power_level)),
    }
