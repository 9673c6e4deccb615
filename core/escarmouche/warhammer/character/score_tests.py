"""Tests: a D100 at or under a score."""

from dataclasses import dataclass

from escarmouche.common.dice import Dice
from escarmouche.common.explained import Explained, summed
from escarmouche.common.language import Message
from escarmouche.common.vocabulary import Term
from escarmouche.warhammer.character.resistance import ALL_HAZARDS
from escarmouche.warhammer.character.scores import ALL_SCORES, Score
from escarmouche.warhammer.character.sheet import Sheet
from escarmouche.warhammer.terms import HAZARDS, NAMED_TESTS, SCORE_NAMES, SCORES

TESTED_SCORES: tuple[Score, ...] = tuple(
    score for score in ALL_SCORES if score not in ("m", "w", "a")
)
TERROR_INSANITY = Dice(1, 6)
_NAMED: dict[str, tuple[Score, int]] = {
    "fear": ("cl", 0),
    "terror": ("cl", 0),
    "animosity": ("cl", 0),
    "hatred": ("cl", 0),
    "frenzy": ("cl", 0),
    "observe": ("i", 0),
    "magic": ("wp", 0),
    "notice-half-elf": ("int", -20),
    "sixth-sense": ("int", -20),
}


@dataclass(frozen=True, slots=True)
class ScoreTest:
    name: Term
    chance: Explained[int]


def percentage(score: Score, value: int) -> int:
    return value * 10 if score in ("s", "t") else value


def passes(roll: int, chance: int) -> bool:
    return roll <= chance


def score_tests(sheet: Sheet, modifier: int = 0) -> dict[str, ScoreTest]:
    """Every test that a character can take, by the id of its score or its name."""
    extra = (Message("Modifier"), modifier)

    def on(score: Score, name: Term, own: int = 0) -> ScoreTest:
        base = percentage(score, sheet[score])
        start = Message("{score} = {value}", score=SCORES.term(score), value=sheet[score])
        if base != sheet[score]:
            start = Message(
                "{score} {value} × 10 = {chance}",
                score=SCORES.term(score),
                value=sheet[score],
                chance=base,
            )
        return ScoreTest(name, summed(Explained(base, (start,)), [(name, own), extra]))

    tests: dict[str, ScoreTest] = {
        score: on(score, SCORE_NAMES.term(score)) for score in TESTED_SCORES
    }
    tests |= {key: on(score, NAMED_TESTS.term(key), own) for key, (score, own) in _NAMED.items()}
    resistances = sheet.resistances
    return tests | {
        key: ScoreTest(HAZARDS.term(key), summed(resistances[key], [extra])) for key in ALL_HAZARDS
    }
