"""A higher or lower score."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES


class ScoreChange(Effect, frozen=True, tag="score"):
    TITLE = Message("Change to a score")
    LABELS: ClassVar = {
        "score": Label(Message("Characteristic"), SCORE_NAMES),
        "amount": Label(Message("Amount")),
    }

    score: Score = "s"
    amount: Modifier = 1

    def describe(self) -> str:
        return f"{SCORES[self.score]}\u00a0{signed(self.amount)}"

    @property
    def needs_wielding(self) -> bool:
        return False

    def changed_score(self, score: Score, value: int) -> int:
        return value + self.amount if score == self.score else value
