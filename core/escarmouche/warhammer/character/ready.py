"""From a rolled profile to a character who is ready to play."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from random import Random
from typing import cast

from msgspec.structs import replace

from escarmouche.common.language import Message
from escarmouche.warhammer.character import career_gifts as gifts
from escarmouche.warhammer.character import creation, magic
from escarmouche.warhammer.character.career_paths import CareerMap
from escarmouche.warhammer.character.careers import (
    admits,
    buy_advance,
    class_after,
    enter_career,
    threshold_warnings,
    thresholds,
)
from escarmouche.warhammer.character.creation import Draft
from escarmouche.warhammer.character.creation_tables import (
    ALL_CLASSES,
    class_trappings,
    starting_careers,
    table_rows,
)
from escarmouche.warhammer.character.looks import with_name_and_looks
from escarmouche.warhammer.character.packing import packed
from escarmouche.warhammer.character.picks import Picker
from escarmouche.warhammer.character.races import Sex, races
from escarmouche.warhammer.character.record import Character
from escarmouche.warhammer.character.skills import with_skills
from escarmouche.warhammer.content.catalogue import Tables, entry_name
from escarmouche.warhammer.content.entries import Career, CareerClass
from escarmouche.warhammer.scores import ALL_SCORES, Score
from escarmouche.warhammer.terms import CLASSES, SCORE_NAMES


@dataclass(frozen=True, slots=True)
class Wish:
    """What is not left to the dice. The last of `path` is the current career.

    A `seasoned` character has taken all of that career's advances.
    """

    career_class: CareerClass | None = None
    path: tuple[Career, ...] = ()
    seasoned: bool = False

    @property
    def first_class(self) -> CareerClass | None:
        return self.path[0].career_class if self.path else self.career_class


def paths_to(career: Career, race: str, chart: CareerMap) -> list[list[Career]]:
    """The shortest from a career that the race can roll, or else from any basic one."""
    if not career.advanced:
        return [[career]]
    basic = {each.id for each in chart.careers.values() if not each.advanced}
    found = chart.ways_in(career, race, starting_careers(race))
    return found or chart.ways_in(career, race, basic) or [[career]]


def races_for(career: Career, chart: CareerMap) -> list[str]:
    """Those who can come to it by their own tables. Any, if none can."""

    def reaches(race: str) -> bool:
        if not career.advanced:
            return career.id in starting_careers(race)
        return bool(chart.ways_in(career, race, starting_careers(race)))

    admitted = [race for race in races() if admits(career, race)] or list(races())
    return list(filter(reaches, admitted)) or admitted


def qualified(draft: Draft, career_class: CareerClass | None, random: Random) -> Draft:
    """Roll what is missing. A new score too low for the class is rolled again, if it can pass."""
    least = thresholds(draft.race, career_class) if career_class else {}
    for throw in creation.missing_throws(draft):
        needed = least.get(cast(Score, throw.key), 0)
        if 0 < needed <= throw.dice.count * throw.dice.sides + throw.dice.bonus:
            while (draft.total(throw) or 0) < needed:
                draft = creation.with_roll(draft, throw, random)
    return creation.completed(draft, random)


def _drawn_class(character: Character, picker: Picker) -> CareerClass:
    """Among those whose threshold he meets, if any."""
    met = [each for each in ALL_CLASSES if not any(threshold_warnings(character, each))]
    drawn = picker.choose("class", Message("Class"), met or ALL_CLASSES, CLASSES.__getitem__)
    return cast(CareerClass, drawn)


def _with_starting_skills(
    character: Character, people: str, career_class: CareerClass, tables: Tables, picker: Picker
) -> Character:
    """The race's own skills come out of the count. One that he has already is rolled again."""
    skills, name = list(character.skills), gifts.skill_namer(tables)
    for number in range(len(skills) + 1, (character.starting_skills or 0) + 1):
        rows = [row for row in table_rows("skills", people, career_class) if row[2] not in skills]
        label = Message("Starting skill {number}", number=number)
        skills.append(picker.from_table(f"skill {number}", label, rows, name))
    return with_skills(replace(character, skills=()), tuple(skills), tables.skills)


def with_first_spells(
    character: Character, career: Career, tables: Tables, picker: Picker
) -> Character:
    if not career.first_spells:
        return character
    skills, name = gifts.career_skills(career, tables), partial(entry_name, tables.spells)
    opened = [each for each in tables.spells.values() if magic.is_opened_by(each, skills)]
    for number in range(1, career.first_spells + 1):
        if new := [each.id for each in opened if not magic.knows(character, each)]:
            key = picker.choose(f"{career.key}/spell {number}", Message("Spell"), new, name)
            character = magic.with_spell(character, tables.spells[key])
    return character


def with_variant(career: Career, tables: Tables, picker: Picker) -> Career:
    keys = [each.key for each in CareerMap(tables).variants(career)] if career.needs_variant else []
    if not keys:
        return career
    name = partial(entry_name, tables.careers)
    return tables.careers[picker.choose(f"{career.key}/variant", career.name, keys, name)]


def _with_all_advances(character: Character, career: Career) -> Character:
    highest = {
        score: max(character.advances.get(score, 0), career.scheme.get(score, 0))
        for score in ALL_SCORES
    }
    return replace(character, advances={key: value for key, value in highest.items() if value})


def with_careers(
    character: Character, wish: Wish, tables: Tables, picker: Picker, today: datetime.date
) -> Character:
    """He has finished each career of the path but the last. His past costs no experience."""
    for number, named in enumerate(wish.path, 1):
        career = with_variant(named, tables, picker)
        if number == 1:
            entered = enter_career(character, career, tables, today, picker).character
            # A class's table may give a career that is filed under another class.
            character = replace(
                entered, career_class=character.career_class or entered.career_class
            )
        else:
            character = gifts.with_granted_skills(
                character, career.skills, career.key, tables, picker
            )
            character = gifts.with_trappings(
                character, career.trappings, career.key, tables, picker
            )
            character = replace(
                gifts.with_magic_points(character, career, picker),
                careers=(*character.careers, career),
                career_class=class_after(character.career_class, career),
            )
        character = with_first_spells(character, career, tables, picker)
        if wish.seasoned or number < len(wish.path):
            character = _with_all_advances(character, career)
    return character


def _with_free_advance(character: Character, picker: Picker, today: datetime.date) -> Character:
    scheme = character.career.scheme if character.career and not character.advances else {}
    if not (scores := [score for score, amount in scheme.items() if amount > 0]):
        return character
    score = picker.choose("advance", Message("Free advance"), scores, SCORE_NAMES.__getitem__)
    return buy_advance(character, cast(Score, score), today).character


def made_ready(
    draft: Draft, wish: Wish, tables: Tables, picker: Picker, today: datetime.date
) -> Character:
    """All that follows the profile, in the rulebook's order. The picker records each step."""
    character = creation.create(draft, draft.race)
    people = creation.outcome(draft).upbringing.skills_of or draft.race
    career_class = wish.first_class or _drawn_class(character, picker)
    if not wish.path:
        rows, name = (
            table_rows("careers", people, career_class),
            partial(entry_name, tables.careers),
        )
        key = picker.from_table(f"{career_class}/career", Message("Career"), rows, name)
        wish = changed(wish, path=(tables.careers[key],))
    character = replace(character, career_class=career_class)
    character = _with_starting_skills(character, people, career_class, tables, picker)
    kit = class_trappings(career_class)
    character = gifts.with_trappings(character, kit, career_class, tables, picker)
    character = _with_free_advance(
        with_careers(character, wish, tables, picker, today), picker, today
    )
    return with_name_and_looks(packed(character), people, picker)


def roll_ready(
    race: str, wish: Wish, tables: Tables, random: Random, today: datetime.date
) -> Character:
    sexes: Sequence[Sex] = ("male", "female")
    draft = Draft(race, random.choice(sexes), chosen_skill=random.randrange(6), whole=True)
    draft = qualified(draft, wish.first_class, random)
    return made_ready(draft, wish, tables, Picker(random.getrandbits(64)), today)
