"""Careers and experience. Going past a scheme or a threshold warns, and never blocks."""

import datetime
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import reduce

from msgspec.structs import replace

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import removed
from escarmouche.warhammer.character.career_gifts import (
    career_skills,
    with_granted_skills,
    with_magic_points,
    with_trappings,
)
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.record import Character, LedgerEntry
from escarmouche.warhammer.character.skills import (
    identify_skill,
    skill_id,
    skill_name,
    skill_table,
    with_skills,
)
from escarmouche.warhammer.content.catalogue import Tables, entry_name
from escarmouche.warhammer.content.entries import Career, CareerClass
from escarmouche.warhammer.content.grants import Grant, grant_of
from escarmouche.warhammer.scores import Score, advance_step, with_change
from escarmouche.warhammer.terms import CLASSES, PROVISOS, RACES, SCORES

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


def without_entries(character: Character, places: Collection[int]) -> Character:
    """Removing a purchase from the ledger also takes back what was bought."""
    for entry in (character.experience[at] for at in sorted(places, reverse=True)):
        character = _returned(character, entry)
    return replace(character, experience=removed(character.experience, *places))


def _returned(character: Character, entry: LedgerEntry) -> Character:
    if entry.bought == "advance" and entry.subject in character.advances:
        score = entry.subject
        left = max(0, character.advances[score] - advance_step(score))
        return replace(character, advances=with_change(character.advances, score, left))
    if entry.bought == "skill" and entry.subject in character.skills:
        skills = removed(character.skills, character.skills.index(entry.subject))
        return with_skills(character, skills, skill_table(character))
    if entry.bought == "spell":
        spells = enumerate(character.spells)
        last = [at for at, each in spells if entry.spell in (each.source, each.name)][-1:]
        return replace(character, spells=removed(character.spells, *last))
    if entry.bought == "career" and any(each.key == entry.subject for each in character.careers):
        *earlier, current = character.careers
        if current.key != entry.subject:
            raise InputError(Message("Remove the careers that came after this one first."))
        career_class = reduce(class_after, earlier, None) or character.career_class
        return replace(character, careers=tuple(earlier), career_class=career_class)
    return character


def thresholds(race: str, career_class: CareerClass) -> dict[Score, int]:
    return _ELF_ROGUE if (race, career_class) == ("elf", "rogue") else _THRESHOLDS[career_class]


def threshold_warnings(character: Character, career_class: CareerClass | None) -> Iterator[Message]:
    if career_class is None:
        return
    for score, least in thresholds(character.people, career_class).items():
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


def buy_skill(character: Character, skill: str, tables: Tables, today: datetime.date) -> Purchase:
    if skill in character.skills:
        raise InputError(Message("The character already has this skill."))
    offered = {skill_id(each) for each in career_skills(character.career, tables)}
    warnings = []
    if offered and skill_id(skill) not in offered:
        warnings.append(Message("This skill is not among those of the current career."))
    taught = with_skills(character, (*character.skills, skill), tables.skills)
    entry = LedgerEntry(date=today, amount=-STANDARD_COST, bought="skill", subject=skill)
    return Purchase(with_entry(taught, entry), STANDARD_COST, tuple(warnings))


def class_after(career_class: CareerClass | None, career: Career) -> CareerClass | None:
    """An advanced career leaves the class as it was."""
    return career_class if career.advanced and career_class else career.career_class or career_class


def entry_cost(career_class: CareerClass | None, career: Career) -> int:
    """A basic career of another class costs 200."""
    is_same = career_class in (None, class_after(career_class, career))
    return STANDARD_COST if is_same else OTHER_CLASS_COST


def admits(career: Career, race: str) -> bool:
    return not career.races or race in map(RACES.identify, career.races)


def _entry_warnings(character: Character, career: Career) -> Iterator[Message]:
    current, career_class = character.career, class_after(character.career_class, career)
    if career_class != character.career_class:
        yield from threshold_warnings(character, career_class)
    if not admits(career, character.people):
        yield Message("This career is not open to this race.")
    if current is None:
        return
    way = exit_between(current, career)
    if career.key == current.key:
        yield Message("This is already the current career.")
    elif way is None and current.exits and career.advanced:
        yield Message("This is not among the exits of the current career.")
    elif way and way.only and not way.is_met_by(character.people):
        yield Message("This exit has a condition: {text}.", text=PROVISOS.term(way.only))


def enter_career(
    character: Character,
    career: Career,
    tables: Tables,
    today: datetime.date,
    picker: Picker,
) -> Purchase:
    """The first career is free, and gives its skills and trappings. Any may give magic points."""
    warnings = tuple(_entry_warnings(character, career))
    cost = entry_cost(character.career_class, career) if character.careers else 0
    if not character.careers:
        character = with_granted_skills(character, career.skills, career.key, tables, picker)
        character = with_trappings(character, career.trappings, career.key, tables, picker)
    moved = replace(
        with_magic_points(character, career, picker),
        careers=(*character.careers, career),
        career_class=class_after(character.career_class, career),
    )
    entry = LedgerEntry(date=today, amount=-cost, bought="career", subject=career.key)
    return Purchase(with_entry(moved, entry), cost, warnings)


def with_current_career(character: Character, tables: Tables) -> Character:
    """Take the tables' present version of the career. A first career gives its new skills free."""
    held = character.career
    latest = tables.careers.get(held.key) if held else None
    if latest is None or latest == held:
        return character
    updated = replace(character, careers=(*character.careers[:-1], latest))
    if len(character.careers) > 1:
        return updated
    known = set(career_skills(held, tables))
    new = [
        line
        for line in latest.skills
        if known.isdisjoint(identify_skill(ref, tables.skills) for ref in grant_of(line).refs)
    ]
    return with_granted_skills(updated, new, latest.key, tables, Picker(character.name))


def _line_naming(lines: tuple[str, ...], career: Career) -> Grant | None:
    def names(ref: str) -> bool:
        return ref in (career.key, career.id) or career.name.is_named(ref)

    return next((each for each in map(grant_of, lines) if any(map(names, each.refs))), None)


def exit_between(current: Career, career: Career) -> Grant | None:
    return _line_naming(current.exits, career) or _line_naming(career.entered_from, current)


def is_exit(current: Career, career: Career) -> bool:
    return exit_between(current, career) is not None


def ledger_text(character: Character, entry: LedgerEntry) -> str:
    if entry.bought == "advance":
        bought = Message("Advance: {name}", name=SCORES[entry.subject])
    elif entry.bought == "skill":
        bought = Message("Skill: {name}", name=skill_name(entry.subject, skill_table(character)))
    elif entry.bought == "spell":
        bought = Message("Spell: {name}", name=entry_name(Tables().spells, entry.spell))
    elif entry.bought == "career":
        careers = {career.key: career for career in character.careers}
        bought = Message(
            "Career: {name}", name=entry_name(Tables().careers | careers, entry.subject)
        )
    else:
        return entry.note
    return f"{bought} ({entry.note})" if entry.note else str(bought)
