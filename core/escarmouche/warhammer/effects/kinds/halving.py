"""A score is halved, rounded up, after what adds to it."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES


class Halving(Effect, frozen=True, tag="halve"):
    TITLE = Message("Score halved")
    LABELS: ClassVar = {"score": Label(Message("Characteristic"), SCORE_NAMES)}
    RANK = 1

    score: Score = "m"

    def describe(self) -> str:
        return f"{SCORES[self.score]}\u00a0÷\u00a02"

    @property
    def needs_wielding(self) -> bool:
        return False

    def changed_score(self, score: Score, value: int) -> int:
        return -(-value // 2) if score == self.score else value
