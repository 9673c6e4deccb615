"""Tests: a D100 at or under a score."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import msgspec

from escarmouche.common.dice import Dice
from escarmouche.common.explained import Explained, summed
from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import Value
from escarmouche.common.vocabulary import Term, shipped_table
from escarmouche.warhammer.character.effects import NamedEffect
from escarmouche.warhammer.character.resistance import ALL_HAZARDS
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.character.skills import skill_id
from escarmouche.warhammer.scores import ALL_SCORES, Score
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


@cache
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
    effects = _counting(sheet, circumstances)
    return {
        key: _score_test(sheet, key, effects, modifier, (figures or {}).get(key, 0))
        for key in names_of_tests()
    }


def _counting(sheet: Sheet, circumstances: Collection[str]) -> list[NamedEffect]:
    held = ("always", *circumstances)
    return [(name, each) for name, each in sheet.named_effects if each.circumstance in held]


@cache
def _rule_of(key: str) -> _Rule:
    own = tuple(score for score in TESTED_SCORES if score == key)
    return _rules().get(key) or _Rule(scores=own or ("t",))


def _score_test(
    sheet: Sheet, key: str, effects: list[NamedEffect], modifier: int, figure: int
) -> ScoreTest:
    rule, name = _rule_of(key), names_of_tests()[key]
    hazard = next((each for each in ALL_HAZARDS if each == key), None)
    base = sheet.resistances[hazard] if hazard else _base(sheet, rule.scores)
    formula = rule.formula if key in _rules() else ""
    if hazard:
        formula = " · ".join(map(str, base.steps))
    added = (*_own_bonuses(sheet, rule), *((name, each.chance(key)) for name, each in effects))
    bonuses = tuple(each for each in added if each[1])
    given = (rule.figure, rule.sign * figure if rule.figure else 0)
    parts = [(name, rule.fixed), given, *bonuses, (Message("Modifier"), modifier)]
    return ScoreTest(name, summed(base, parts), formula, rule.figure, bonuses)


def scores_tested(key: str) -> tuple[Score, ...]:
    return _rule_of(key).scores


def chance_beyond_scores(sheet: Sheet, key: str) -> int:
    """What the test itself, his race, his skills and his effects add to the scores tested."""
    rule = _rule_of(key)
    if key in ALL_HAZARDS or rule.repeats or rule.half_int:
        whole = _score_test(sheet, key, _counting(sheet, ()), 0, 0).chance.value
        return whole - _base(sheet, rule.scores).value
    always = (each for each in sheet.effects.effects if each.circumstance == "always")
    return rule.fixed + sum(each.chance(key) for each in always)
