"""A character's skills, and what they add.

A skill is stored as an id, an id with a speciality ("specialist-weapon: sling"), or free text.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from escarmouche.common.text import fold
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import changed_since
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.content.catalogue import first_edition, named, shipped
from escarmouche.warhammer.content.entries import SkillEntry
from escarmouche.warhammer.terms import SPECIALITIES


def skill_id(skill: str) -> str:
    return skill.partition(": ")[0]


def _kinds(skill: str) -> dict[str, Term]:
    """The specialities that we can name, whose terms have the key "skill/kind"."""
    keys = (key for key in SPECIALITIES if key.startswith(f"{skill}/"))
    return {key.partition("/")[2]: SPECIALITIES.term(key) for key in keys}


def skill_table(character: Character) -> dict[str, SkillEntry]:
    """The sheet's own copies, over the first edition: no later release changes them."""
    return first_edition("skills") | {entry.id: entry for entry in character.skill_rules}


def skill_name(skill: str, table: Mapping[str, SkillEntry] | None = None) -> str:
    key, _, speciality = skill.partition(": ")
    entry = (table or shipped("skills")).get(key)
    if entry is None:
        return skill
    if not speciality:
        return str(entry.name)
    return f"{entry.name} ({_kinds(key).get(speciality, speciality)})"


def skill_names(character: Character) -> list[str]:
    table = skill_table(character)
    return [skill_name(skill, table) for skill in character.skills]


def identify_skill(text: str, table: Mapping[str, SkillEntry] | None = None) -> str:
    """The stored form of a skill typed as "Esquive" or "Specialist Weapon (flail)"."""
    table = table or shipped("skills")
    if skill_id(text) in table:
        return text
    if entry := named(table, text):
        return entry.id
    name, _, speciality = text.removesuffix(")").partition(" (")
    if not speciality or not (entry := named(table, name)):
        return text
    kinds = (key for key, term in _kinds(entry.id).items() if term.is_named(speciality))
    return f"{entry.id}: {next(kinds, speciality)}"


def known_skills(character: Character) -> tuple[SkillEntry, ...]:
    """The entry of each skill that has one, once each. A file may give a name for an id."""
    table = skill_table(character)
    entries = (named(table, skill_id(skill)) for skill in character.skills)
    return tuple({entry.id: entry for entry in entries if entry}.values())


def with_skills(
    character: Character, skills: tuple[str, ...], table: Mapping[str, SkillEntry]
) -> Character:
    """Set the skills. A new one brings its copy if it needs one, and a lost one drops it."""
    had, held = set(map(skill_id, character.skills)), dict.fromkeys(map(skill_id, skills))
    copies = {entry.id: entry for entry in character.skill_rules}
    kept = filter(None, (named(copies, key) for key in held if key in had))
    new = (table[key] for key in held if key not in had and key in table)
    rules = {each.id: each for each in (*kept, *changed_since(first_edition("skills"), new))}
    return replace(character, skills=skills, skill_rules=tuple(rules.values()))


def with_current_rules(character: Character, table: Mapping[str, SkillEntry]) -> Character:
    """Take the tables' present version of each skill. One deleted from them keeps its copy."""
    copies = {entry.id: entry for entry in character.skill_rules}
    keys = map(skill_id, character.skills)
    current = filter(None, (named(table, key) or named(copies, key) for key in keys))
    rules = {each.id: each for each in changed_since(first_edition("skills"), current)}
    return character if rules == copies else replace(character, skill_rules=tuple(rules.values()))


def with_skill_ids(character: Character) -> Character:
    """A file may spell an id "Dodge-Blow", which would pass for a free name with no effect."""
    table = skill_table(character)
    skills = (
        fold(skill) if skill_id(skill) not in table and skill_id(fold(skill)) in table else skill
        for skill in character.skills
    )
    return replace(character, skills=tuple(skills))
