"""What days of rest do."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.common.language import tr
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.magic import as_shown, points_spent, with_points_back
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.character.skills import known_skills
from escarmouche.warhammer.injuries import INFECTED

_LIGHTLY_WOUNDED_FROM = 2
_HEALING_SKILLS = ("heal-wounds", "surgery")


@dataclass(frozen=True, slots=True)
class Rest:
    """One wound a day is assumed. With `care`, somebody treats the wounded first."""

    days: int = 1
    wounds_a_day: int = 1
    care: bool = False


def is_healer(character: Character) -> bool:
    return any(each.id in _HEALING_SKILLS for each in known_skills(character))


def needs_care(character: Character) -> bool:
    """Heavy wounds do not mend by themselves."""
    return character.wounds_lost > 0 and derive(character).wounds < _LIGHTLY_WOUNDED_FROM


def rested(character: Character, rest: Rest) -> Character:
    """That sleep restores all magic points is assumed."""
    if character.dead:
        return character
    if rest.care:
        injuries = (
            replace(each, treated=True) if each.needs_care else each for each in character.injuries
        )
        character = replace(character, injuries=tuple(injuries))
    if rest.care or not needs_care(character):
        is_infected = any(each.name == INFECTED and each.hampers for each in character.injuries)
        character = healed(character, rest.days * rest.wounds_a_day // (1 + is_infected))
    spells = (each if each.lasting else replace(each, in_force=False) for each in character.spells)
    return with_points_back(replace(character, spells=tuple(spells)), points_spent(character))


def rest_report(before: Character, after: Character) -> Iterator[str]:
    if wounds := before.wounds_lost - after.wounds_lost:
        yield tr("regains {count} W", count=wounds)
    elif needs_care(after) and not after.dead:
        yield tr("heavily wounded: mends only with care")
    for old, new in zip(before.injuries, after.injuries, strict=True):
        if old.needs_care and not new.needs_care:
            yield tr("{name} is treated", name=old.name)
    if points := points_spent(before) - points_spent(after):
        yield tr("regains {count} MP", count=points)
    for cast, now in zip(before.spells, after.spells, strict=True):
        if cast.in_force and not now.in_force:
            yield tr("{name} ends", name=as_shown(cast).name)
