"""A roll made from the sheet, outside a fight."""

import datetime
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.bloodlust import renown, rolls, sheet
from escarmouche.bloodlust.character import Bearer
from escarmouche.bloodlust.notions import Characteristic, CombatSkill
from escarmouche.bloodlust.terms import CHARACTERISTICS, DESIRES, OTHER_SKILLS, OUTCOMES, SKILLS
from escarmouche.common.language import tr
from escarmouche.common.rolls import Roll
from escarmouche.common.sums import Parts, sum_of, total
from escarmouche.common.values import replaced

DIFFICULTIES = (50, 25, 0, -25, -50)


@dataclass(frozen=True, slots=True)
class Check:
    """A critical or a fumble marks the `ticks`, and the other skill at the place `skill`."""

    name: str
    chance: Parts
    ticks: tuple[CombatSkill | Characteristic, ...] = ()
    skill: int | None = None
    # A reputation of 0 is never rolled under, where any other chance is at least 5.
    has_least: bool = True


def of_characteristic(bearer: Bearer, key: Characteristic) -> Check:
    return Check(CHARACTERISTICS[key], sheet.chance_of(bearer, key), (key,))


def of_combat_skill(bearer: Bearer, key: CombatSkill) -> Check:
    return Check(SKILLS[key], sheet.skill(bearer, key), (key, sheet.GOVERNING[key]))


def of_other_skill(bearer: Bearer, place: int) -> Check:
    held = sheet.all_other_skills(bearer)[place]
    return Check(
        OTHER_SKILLS[held.name],
        sheet.other_skill_parts(bearer, held),
        (held.characteristic,),
        place,
    )


def of_control(bearer: Bearer) -> Check:
    return Check(tr("Control"), sheet.chance_of(bearer, "control"))


def of_reputation(bearer: Bearer) -> Check:
    return Check(DESIRES["reputation"], renown.reputation(bearer), has_least=False)


def rolled(
    bearer: Bearer, check: Check, difficulty: int, roll: int, when: datetime.datetime
) -> tuple[Roll, Bearer]:
    """The result in words, and the bearer with any ticks that it earns."""
    parts = sum_of(*check.chance, ("difficulty", difficulty))
    chance = max(rolls.LEAST_CHANCE * check.has_least, total(parts))
    result = rolls.outcome(roll, chance) if chance else "failure"
    text = tr(
        "{name}: {result}, {roll} against {chance}",
        name=check.name,
        result=OUTCOMES[result],
        roll=roll,
        chance=chance,
    )
    is_passed = result in ("critical", "success")
    units = f" · RU\u00a0{rolls.units_result(roll)}" if is_passed else ""
    record = Roll(when=when, text=text + units, sums=sheet.parts_text(parts), passed=is_passed)
    if result in ("success", "failure"):
        return record, bearer
    skills = bearer.other_skills
    if check.skill is not None:
        ticked = replace(sheet.all_other_skills(bearer)[check.skill], ticked=True)
        skills = replaced(skills, check.skill, ticked)
    ticks = tuple(dict.fromkeys((*bearer.ticks, *check.ticks)))
    return record, replace(bearer, ticks=ticks, other_skills=skills)


def control_roll(bearer: Bearer, roll: int, when: datetime.datetime) -> Roll:
    """Under his name, for a log that several share."""
    record = rolled(bearer, of_control(bearer), 0, roll, when)[0]
    return replace(record, text=f"{bearer.name} – {record.text}")
