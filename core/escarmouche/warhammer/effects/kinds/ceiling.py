"""A score counts for so much at most, whatever else changes it."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.common.values import Count
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES


class Ceiling(Effect, frozen=True, tag="at-most"):
    TITLE = Message("Score capped")
    LABELS: ClassVar = {
        "score": Label(Message("Characteristic"), SCORE_NAMES),
        "most": Label(Message("At most")),
    }
    RANK = 2

    score: Score = "a"
    most: Count = 1

    def describe(self) -> str:
        return f"{SCORES[self.score]}\u00a0≤\u00a0{self.most}"

    @property
    def needs_wielding(self) -> bool:
        return False

    def changed_score(self, score: Score, value: int) -> int:
        return min(value, self.most) if score == self.score else value
