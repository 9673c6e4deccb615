"""A character from a row of a table, with all that the tables know of its names."""

import re
from collections.abc import Iterator
from functools import cache, partial

from msgspec import to_builtins
from msgspec.structs import replace

from escarmouche.common.language import current_language, labelled, some_of, tr
from escarmouche.common.text import bare
from escarmouche.common.vocabulary import Term
from escarmouche.documents.schema import convert
from escarmouche.exchange.sources import Values
from escarmouche.exchange.spreadsheets.columns import joined_list
from escarmouche.exchange.spreadsheets.warhammer_columns import assembled
from escarmouche.exchange.warhammer_names.gear import GearFinder, coins_in, with_charges_apart
from escarmouche.exchange.warhammer_names.index import (
    NameIndex,
    items_in,
    matched,
    race_in,
    without_race_or_sex,
)
from escarmouche.exchange.warhammer_names.skills import SkillFinder
from escarmouche.warhammer.character.ammunition import in_pieces
from escarmouche.warhammer.character.bestiary import from_creature
from escarmouche.warhammer.character.magic import spell_from
from escarmouche.warhammer.character.paper import with_current_scores
from escarmouche.warhammer.character.record import Character, Spell
from escarmouche.warhammer.character.skills import known_skills, with_skills
from escarmouche.warhammer.content.catalogue import Tables
from escarmouche.warhammer.content.entries import Career, Creature
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import in_coins
from escarmouche.warhammer.terms import ALIGNMENTS, RACES, SCORES, SEXES
from escarmouche.warhammer.traits import trait_note

_CAREERS_APART = re.compile(r"[,;/()]|-?>|→| [-–—] | then | puis | and | et ")
# "Cleric (level 2)" and "Cleric, level 2", but not "Kurt, level 2 Wizard".
_LEVEL = re.compile(r"(?:, | \()(?:level|niveau) ([1-4])(?:\)|(?=,|$| \())", re.IGNORECASE)
_OF_A_GOD = re.compile(r" (?:of |de |d['’])[A-ZÉ]\w+")
_FORMER = re.compile(r"^(?:ex|former(?:ly)?|ancien(?:ne(?:ment)?)?)[- ]+", re.IGNORECASE)
_AROUND_A_SPELL = re.compile(r"^[^:]{1,40}: ?|^.{1,40}? [-–—] | ?\([^()]*\)$")


def _may_be_a_career(text: str) -> bool:
    rest = without_race_or_sex(text)
    is_known = ALIGNMENTS.identify(rest) in ALIGNMENTS or re.search("[0-9]", rest)
    return bool(bare(rest)) and not is_known


def _cell(values: Values, key: str) -> str:
    return str(values.get(f"{key} cell") or joined_list(values.get(key, ())))


class Finders:
    def __init__(self, tables: Tables, language: str) -> None:
        self._tables = tables
        self._skills = SkillFinder(tables.skills, language)
        self._gear = GearFinder(tables.gear, language)
        self._careers = NameIndex(
            {key: each.name for key, each in tables.careers.items()}, language, "careers"
        )
        self._spells = NameIndex({key: each.name for key, each in tables.spells.items()}, language)

    def skills(self, cell: str, unknown: list[str]) -> tuple[str, ...]:
        skills: list[str] = []
        for text, found in matched(items_in(cell), self._skills.find):
            found = found or self._skills.another_kind(skills[-1] if skills else "", text)
            unknown += [] if found else [text]
            skills += found or [text]
        return tuple(dict.fromkeys(skills))

    def trappings(self, cell: str, unknown: list[str]) -> tuple[tuple[Item, ...], int]:
        """The gear, and the money in sous."""

        def find(text: str) -> list[Item | int]:
            return [*self._gear.find(text)] if (sous := coins_in(text)) is None else [sous]

        things: list[Item | int] = []
        for text, found in matched(items_in(with_charges_apart(cell)), find):
            unknown += [] if found else [text]
            things += found or [Item(name=text)]
        items = tuple(each for each in things if isinstance(each, Item))
        return items, sum(each for each in things if isinstance(each, int))

    def spells(self, cell: str, unknown: list[str]) -> tuple[Spell, ...]:
        def find(text: str) -> list[Spell]:
            key = self._spells.find(text) or self._spells.find(_AROUND_A_SPELL.sub("", text))
            return [spell_from(self._tables.spells[key])] if key else []

        spells: list[Spell] = []
        for text, found in matched(items_in(cell), find):
            unknown += [] if found else [text]
            spells += found or [Spell(name=text)]
        return tuple(spells)

    def _career(self, text: str) -> Career | None:
        kept = without_race_or_sex(text)
        names = (kept, f"{kept} 1", plain := _OF_A_GOD.sub("", kept), f"{plain} 1")
        key = next(filter(None, map(self._careers.find, names)), None)
        return self._tables.careers[key] if key else None

    def careers(self, cell: str, unknown: list[str], *, is_title: bool = False) -> list[Career]:
        """Former ones first. A title starts with a name, and may hold words that are no career."""
        former: list[Career] = []
        careers: list[Career] = []
        cell = _LEVEL.sub(r" \1", cell)
        parts = [each for text in items_in(cell) for each in self._career_parts(text)]
        for at, (name, is_former) in enumerate(parts):
            career = self._career(name)
            if career is None and not is_title:
                unknown.append(name)
                career = Career(id=bare(name)[:200] or "?", name=Term(name))
            elif career is None and at and _may_be_a_career(name):
                unknown.append(name)
            (former if is_former else careers).extend([career] if career else [])
        return former + careers

    def _career_parts(self, text: str) -> Iterator[tuple[str, bool]]:
        """Each name, and whether it comes after an "ex-"."""
        is_former = False
        for part in [text] if self._career(text) else _CAREERS_APART.split(text):
            name = _FORMER.sub("", part.strip(), count=1)
            is_former |= name != part.strip()
            if bare(name):
                yield name, is_former


class SheetMaker:
    """`warnings` and `unmatched` grow with each sheet made."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._finders_in = cache(partial(Finders, tables))
        self.warnings: list[str] = []
        self.unmatched: list[str] = []

    def _finders_for(self, values: Values) -> Finders:
        return self._finders_in(values.get("language") or current_language())

    def _report(self, name: str, unknown: list[str]) -> None:
        if unknown:
            text = tr("Not in the tables, and kept as text: {names}.", names=some_of(unknown))
            self.warnings.append(labelled(name, text))
            self.unmatched += unknown

    def creature_values(self, values: Values) -> Values:
        """For a bestiary entry, which names its skills and trappings and holds no counts."""
        finders, unknown = self._finders_for(values), list[str]()
        skills = finders.skills(_cell(values, "skills"), unknown)
        trappings = []
        for text in items_in(_cell(values, "trappings")):
            gear, _ = finders.trappings(text, [])
            is_known = bool(gear) and all(item.source for item in gear)
            trappings += [item.source for item in gear] if is_known else [text]
            unknown += [] if is_known else [text]
        self._report(values["name"], unknown)
        return values | {"skills": list(skills), "trappings": trappings}

    def character(self, values: Values) -> Character:
        finders, unknown = self._finders_for(values), list[str]()
        creature = assembled(
            {**values, "note": "", "skills": [], "trappings": []}, "creatures", None
        )
        assert isinstance(creature, Creature)
        made = from_creature(creature, values["name"], self._tables)
        careers = [
            *finders.careers(values.get("former_careers", ""), unknown),
            *finders.careers(values.get("careers", ""), unknown),
        ] or [
            each
            for title in values.get("titles", ())
            for each in finders.careers(title, unknown, is_title=True)
        ]
        skills = finders.skills(_cell(values, "skills"), unknown)
        gear, sous = finders.trappings(_cell(values, "trappings"), unknown)
        race = made.race
        if careers and not values.get("race") and race not in RACES:
            race = "human"
            self.warnings.append(labelled(made.name, tr("No race is given: human is assumed.")))
        made = replace(
            with_skills(made, skills, self._tables.skills),
            race=race_in(values.get("race", "")) or race,
            notes=values.get("note", ""),
            careers=tuple({each.key: each for each in careers}.values()),
            career_class=next(filter(None, (each.career_class for each in careers)), None),
            gear=(*map(in_pieces, gear), *made.gear),
            purse=in_coins(sous),
            spells=finders.spells(values.get("spells", ""), unknown),
            magic_points=values.get("magic_points"),
            power_level=values.get("magic_points"),
            fate=values.get("fate") or 0,
            insanity=values.get("insanity") or 0,
            age=values.get("age"),
            alignment=ALIGNMENTS.identify(values.get("alignment", "")),
            sex=SEXES.identify(values.get("sex", "")),
        )
        made = convert(to_builtins(self._with_printed_scores(made, values)), Character)
        self._report(made.name, unknown + [each for each in made.traits if not trait_note(each)])
        return made

    def _with_printed_scores(self, sheet: Character, values: Values) -> Character:
        """A stat block's scores already count its skills, which the sheet would add again."""
        effects = ((each.name, one) for each in known_skills(sheet) for one in each.all_effects)
        for skill, change in effects:
            if not isinstance(change, ScoreChange):
                continue
            facts = {"skill": skill, "amount": change.amount, "score": SCORES[change.score]}
            if values.get("are_scores_current"):
                text = tr(
                    "The {score} that is written counts {skill}, so it starts {amount} lower.",
                    **facts,
                )
            else:
                text = tr(
                    "{skill} adds {amount} to the {score} that is written. "
                    "If that counts it already, lower it.",
                    **facts,
                )
            self.warnings.append(labelled(sheet.name, text))
        if values.get("are_scores_current"):
            return with_current_scores(sheet, sheet.profile)
        return sheet
