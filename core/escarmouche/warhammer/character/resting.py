"""What days of rest do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from escarmouche.common.language import tr
from escarmouche.common.values import removed
from escarmouche.warhammer.character.healing_and_buying import healed
from escarmouche.warhammer.character.magic import as_shown, points_spent, with_points_back
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.remedies import LIGHTLY_WOUNDED_FROM, is_healer
from escarmouche.warhammer.character.score_tests import passes
from escarmouche.warhammer.character.sheet import derive
from escarmouche.warhammer.injuries import DRAINED, INFECTED, Injury


@dataclass(frozen=True, slots=True)
class Rest:
    """One wound a day is assumed. With `care`, a healer tests his Int for each patient each day."""

    days: int = 1
    wounds_a_day: int = 1
    care: bool = False
    healer_int: int = 0


def with_best_healer(members: Iterable[Character]) -> Rest:
    """One day, in the care of whichever hero heals best, if any does."""
    able = (each for each in members if not (each.npc or each.dead) and is_healer(each))
    best = max((derive(each)["int"] for each in able), default=0)
    return Rest(care=best > 0, healer_int=best)


def is_heavily_wounded(character: Character) -> bool:
    """Such wounds do not mend until they are treated."""
    is_heavy = character.wounds_lost > 0 and derive(character).wounds < LIGHTLY_WOUNDED_FROM
    return is_heavy and not character.tended


def needs_care(character: Character) -> bool:
    is_hurt = is_heavily_wounded(character) or any(map(_awaits_care, character.injuries))
    return is_hurt and not character.dead


def _awaits_care(injury: Injury) -> bool:
    return injury.needs_care and injury.name != DRAINED


def cared_for(character: Character) -> Character:
    """After a healer's successful test."""
    injuries = (replace(e, treated=True) if _awaits_care(e) else e for e in character.injuries)
    return replace(character, injuries=tuple(injuries), tended=character.wounds_lost > 0)


def day_of_care(character: Character, rest: Rest, random: Random) -> int | None:
    """The first day on which the healer passes his test, if he needs one and that day comes."""
    days = range(1, rest.days + 1) if rest.care and needs_care(character) else ()
    return next((day for day in days if passes(random.randint(1, 100), rest.healer_int)), None)


def rested(character: Character, rest: Rest, treated_on: int | None = None) -> Character:
    """`treated_on` is his `day_of_care`. That sleep restores all magic points is assumed."""
    if character.dead:
        return character
    days = rest.days
    if is_heavily_wounded(character):
        days = 0 if treated_on is None else rest.days - treated_on + 1
    if treated_on is not None:
        character = cared_for(character)
    is_infected = any(each.name == INFECTED and each.hampers for each in character.injuries)
    character = healed(character, days * rest.wounds_a_day // (1 + is_infected))
    drains = [at for at, each in enumerate(character.injuries) if each.name == DRAINED]
    spells = (each if each.lasting else replace(each, in_force=False) for each in character.spells)
    character = replace(
        character, spells=tuple(spells), injuries=removed(character.injuries, *drains[: rest.days])
    )
    return with_points_back(character, points_spent(character))


def rest_report(before: Character, after: Character) -> Iterator[str]:
    if wounds := before.wounds_lost - after.wounds_lost:
        yield tr("regains {count} W", count=wounds)
    elif is_heavily_wounded(after) and not after.dead:
        yield tr("heavily wounded: mends only with care")
    if strength := len(before.injuries) - len(after.injuries):
        yield tr("regains {count} S", count=strength)
    for old in filter(_awaits_care, before.injuries):
        if old not in after.injuries:
            yield tr("{name} is treated", name=old.name)
        elif not after.dead:
            yield tr("{name} is still untreated", name=old.name)
    if points := points_spent(before) - points_spent(after):
        yield tr("regains {count} MP", count=points)
    for cast, now in zip(before.spells, after.spells, strict=True):
        if cast.in_force and not now.in_force:
            yield tr("{name} ends", name=as_shown(cast).name)
