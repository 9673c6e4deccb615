"""Tests: a D100 at or under a score."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

import msgspec

from escarmouche.common.dice import Dice
from escarmouche.common.explained import Explained, summed
from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.character.effects import effects_of
from escarmouche.warhammer.character.resistance import ALL_HAZARDS
from escarmouche.warhammer.character.scores import ALL_SCORES, Score
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.terms import CIRCUMSTANCES, HAZARDS, NAMED_TESTS, SCORE_NAMES, SCORES

TESTED_SCORES: tuple[Score, ...] = tuple(
    score for score in ALL_SCORES if score not in ("m", "w", "a")
)
TERROR_INSANITY = Dice(1, 6)
_FURTHER_PURCHASE = 10
Bonuses = tuple[tuple[object, int], ...]


class _Rule(Value, frozen=True, kw_only=True):
    """A row of tests.toml, which explains the fields."""

    scores: tuple[Score, ...] = ()
    fixed: int = 0
    figure: Term | None = None
    sign: int = 1
    repeats: str = ""
    half_int: str = ""

    @property
    def formula(self) -> str:
        terms = [f"+ {SCORES[score]}" for score in self.scores]
        terms += [f"{'+' if self.fixed > 0 else '−'} {abs(self.fixed)}"] if self.fixed else []
        terms += [f"{'+' if self.sign > 0 else '−'} {self.figure}"] if self.figure else []
        return " ".join(terms).removeprefix("+ ")


@cache
def _rules() -> dict[str, _Rule]:
    return msgspec.convert(shipped_table("warhammer/tests.toml"), dict[str, _Rule])


@dataclass(frozen=True, slots=True)
class ScoreTest:
    """`figure` names what the game master must give. `bonuses` come from skills and effects."""

    name: Term
    chance: Explained[int]
    formula: str = ""
    figure: Term | None = None
    bonuses: Bonuses = ()

    @property
    def summary(self) -> str:
        bonuses = (f"{name}\u00a0{signed(amount)}" for name, amount in self.bonuses)
        return " · ".join(filter(None, (self.formula, *bonuses)))


def percentage(score: Score, value: int) -> int:
    return value * 10 if score in ("s", "t") else value


def passes(roll: int, chance: int) -> bool:
    return roll <= chance


def names_of_tests() -> dict[str, Term]:
    names = {str(score): SCORE_NAMES.term(score) for score in TESTED_SCORES}
    names |= {key: NAMED_TESTS.term(key) for key in _rules()}
    return names | {str(key): HAZARDS.term(key) for key in ALL_HAZARDS}


def figure_for(test: str) -> Term | None:
    """What the game master must give for it, if anything."""
    return _rules().get(test, _Rule()).figure


def circumstances_of(sheet: Sheet) -> list[str]:
    """Those that change one of this character's chances."""
    held = {each.circumstance for each in sheet.effects.effects} - {"always"}
    return [key for key in CIRCUMSTANCES if key in held]


def _base(sheet: Sheet, scores: tuple[Score, ...]) -> Explained[int]:
    steps = []
    for score in scores:
        values = {"score": SCORES.term(score), "value": sheet[score]}
        chance = percentage(score, sheet[score])
        steps.append(
            Message("{score} = {value}", **values)
            if chance == sheet[score]
            else Message("{score} {value} × 10 = {chance}", **values, chance=chance)
        )
    return Explained(sum(percentage(score, sheet[score]) for score in scores), tuple(steps))


def _own_bonuses(sheet: Sheet, rule: _Rule) -> Iterator[tuple[object, int]]:
    for skill in sheet.skills:
        if skill.id == rule.half_int:
            yield skill.name, sheet["int"] // 2
        if skill.id == rule.repeats:
            further = sum(skill_id(each) == skill.id for each in sheet.character.skills) - 1
            yield skill.name, _FURTHER_PURCHASE * max(0, further)


def score_tests(
    sheet: Sheet,
    modifier: int = 0,
    *,
    circumstances: Collection[str] = (),
    figures: Mapping[str, int] | None = None,
) -> dict[str, ScoreTest]:
    """Every test that a character can take, by the id of its score or its name."""
    effects = [
        (name, each)
        for name, each in effects_of(sheet.character, sheet.skills)
        if each.circumstance in ("always", *circumstances)
    ]

    def test(key: str, name: Term, base: Explained[int], rule: _Rule) -> ScoreTest:
        added = (*_own_bonuses(sheet, rule), *((name, each.chance(key)) for name, each in effects))
        bonuses = tuple(each for each in added if each[1])
        given = (rule.figure, rule.sign * (figures or {}).get(key, 0) if rule.figure else 0)
        parts = [(name, rule.fixed), given, *bonuses, (Message("Modifier"), modifier)]
        return ScoreTest(name, summed(base, parts), rule.formula, rule.figure, bonuses)

    tests: dict[str, ScoreTest] = {
        score: test(score, SCORE_NAMES.term(score), _base(sheet, (score,)), _Rule())
        for score in TESTED_SCORES
    }
    for key, rule in _rules().items():
        tests[key] = test(key, NAMED_TESTS.term(key), _base(sheet, rule.scores), rule)
    for hazard, chance in sheet.resistances.items():
        made = test(hazard, HAZARDS.term(hazard), chance, _Rule())
        tests[hazard] = replace(made, formula=" · ".join(map(str, chance.steps)))
    return tests
