"""Careers and experience. Going past a scheme or a threshold warns, and never blocks."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.warhammer.character.record import Character, LedgerEntry
from escarmouche.warhammer.character.scores import Score, advance_step, with_change
from escarmouche.warhammer.character.skills import (
    identify_skill,
    skill_id,
    skill_name,
    skill_table,
    with_skills,
)
from escarmouche.warhammer.content.catalogue import Tables, entry_name
from escarmouche.warhammer.content.entries import Career, CareerClass
from escarmouche.warhammer.terms import CLASSES, SCORES

STANDARD_COST = 100
OTHER_CLASS_COST = 200

_THRESHOLDS: dict[CareerClass, dict[Score, int]] = {
    "warrior": {"ws": 30},
    "ranger": {"bs": 30},
    "rogue": {"i": 30},
    "academic": {"int": 30, "wp": 30},
}
_ELF_ROGUE: dict[Score, int] = {"i": 65}


@dataclass(frozen=True, slots=True)
class Purchase:
    """The character once it is made, and what the user should know first."""

    character: Character
    cost: int
    warnings: tuple[Message, ...]

    @property
    def overspends(self) -> bool:
        return self.cost > 0 and balance(self.character) < 0


def balance(character: Character) -> int:
    return sum(entry.amount for entry in character.experience)


def earned(character: Character) -> int:
    return sum(entry.amount for entry in character.experience if entry.bought is None)


def with_entry(character: Character, entry: LedgerEntry) -> Character:
    return replace(character, experience=(*character.experience, entry))


def threshold_warnings(character: Character, career_class: CareerClass | None) -> Iterator[Message]:
    if career_class is None:
        return
    is_elf_rogue = career_class == "rogue" and character.people == "elf"
    for score, least in (_ELF_ROGUE if is_elf_rogue else _THRESHOLDS[career_class]).items():
        if (value := character.profile[score] + character.advances.get(score, 0)) < least:
            yield Message(
                "The class “{name}” asks for {score} {least}, and this character has {value}.",
                name=CLASSES.term(career_class),
                score=SCORES.term(score),
                least=least,
                value=value,
            )


def _past_scheme(score: Score, taken: int, ceiling: int) -> Message:
    return Message(
        "{score} {taken} goes past the advance scheme ({ceiling}).",
        score=SCORES.term(score),
        taken=signed(taken),
        ceiling=signed(ceiling),
    )


def career_warnings(character: Character) -> Iterator[Message]:
    """Schemes do not add up, but an advance stays bought under a later, lower one."""
    yield from threshold_warnings(character, character.career_class)
    for score, taken in character.advances.items() if character.careers else ():
        ceiling = max(career.scheme.get(score, 0) for career in character.careers)
        if taken > ceiling:
            yield _past_scheme(score, taken, ceiling)
    if balance(character) < 0:
        yield Message("{amount} XP more were spent than earned.", amount=-balance(character))


def buy_advance(character: Character, score: Score, today: datetime.date) -> Purchase:
    """One step of a score. The first career gives one advance free."""
    is_first = not character.advances and all(
        each.bought != "advance" for each in character.experience
    )
    cost = 0 if is_first and len(character.careers) == 1 else STANDARD_COST
    taken = character.advances.get(score, 0) + advance_step(score)
    ceiling = character.career.scheme.get(score, 0) if character.career else 0
    advanced = replace(character, advances=with_change(character.advances, score, taken))
    return Purchase(
        with_entry(
            advanced, LedgerEntry(date=today, amount=-cost, bought="advance", subject=score)
        ),
        cost,
        (_past_scheme(score, taken, ceiling),) if taken > ceiling else (),
    )


def career_skills(career: Career | None, tables: Tables) -> list[str]:
    return [identify_skill(skill, tables.skills) for skill in career.skills] if career else []


def buy_skill(character: Character, skill: str, tables: Tables, today: datetime.date) -> Purchase:
    offered = {skill_id(each) for each in career_skills(character.career, tables)}
    warnings = []
    if offered and skill_id(skill) not in offered:
        warnings.append(Message("This skill is not among those of the current career."))
    if skill in character.skills:
        warnings.append(Message("The character already has this skill."))
    taught = with_skills(character, (*character.skills, skill), tables.skills)
    entry = LedgerEntry(date=today, amount=-STANDARD_COST, bought="skill", subject=skill)
    return Purchase(with_entry(taught, entry), STANDARD_COST, tuple(warnings))


def enter_career(
    character: Character, career: Career, tables: Tables, today: datetime.date
) -> Purchase:
    """The first career is free and gives its skills. A basic career of another class costs 200."""
    current, career_class = character.career, character.career_class
    warnings: list[Message] = []
    if not career.advanced or career_class is None:
        career_class = career.career_class or career_class
    changes_class = character.career_class not in (None, career_class)
    if career_class != character.career_class:
        warnings += threshold_warnings(character, career_class)
    if current is None:
        cost = 0
        gained = [skill for skill in career_skills(career, tables) if skill not in character.skills]
        character = with_skills(character, (*character.skills, *gained), tables.skills)
    else:
        cost = OTHER_CLASS_COST if changes_class else STANDARD_COST
        if career.id == current.id:
            warnings.append(Message("This is already the current career."))
        elif current.exits and career.advanced and not is_exit(current, career):
            warnings.append(Message("This is not among the exits of the current career."))
    moved = replace(character, careers=(*character.careers, career), career_class=career_class)
    entry = LedgerEntry(date=today, amount=-cost, bought="career", subject=career.id)
    return Purchase(with_entry(moved, entry), cost, tuple(warnings))


def with_current_career(character: Character, tables: Tables) -> Character:
    """Take the tables' present version of the career. A first career gives its new skills free."""
    held = character.career
    latest = tables.careers.get(held.id) if held else None
    if latest is None or latest == held:
        return character
    updated = replace(character, careers=(*character.careers[:-1], latest))
    if len(character.careers) > 1:
        return updated
    known = {*character.skills, *career_skills(held, tables)}
    gained = [skill for skill in career_skills(latest, tables) if skill not in known]
    return with_skills(updated, (*character.skills, *gained), tables.skills)


def is_exit(current: Career, career: Career) -> bool:
    return any(text == career.id or career.name.is_named(text) for text in current.exits)


def ledger_text(character: Character, entry: LedgerEntry) -> str:
    if entry.bought == "advance":
        bought = Message("Advance: {name}", name=SCORES[entry.subject])
    elif entry.bought == "skill":
        bought = Message("Skill: {name}", name=skill_name(entry.subject, skill_table(character)))
    elif entry.bought == "career":
        careers = {career.id: career for career in character.careers}
        bought = Message(
            "Career: {name}", name=entry_name(Tables().careers | careers, entry.subject)
        )
    else:
        return entry.note
    return f"{bought} ({entry.note})" if entry.note else str(bought)
