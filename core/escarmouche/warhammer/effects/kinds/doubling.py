"""A score is doubled, after what adds to it."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.scores import Score
from escarmouche.warhammer.terms import SCORE_NAMES, SCORES


class Doubling(Effect, frozen=True, tag="double"):
    TITLE = Message("Score doubled")
    LABELS: ClassVar = {"score": Label(Message("Characteristic"), SCORE_NAMES)}
    RANK = 1

    score: Score = "s"

    def describe(self) -> str:
        return f"{SCORES[self.score]}\u00a0×\u00a02"

    @property
    def needs_wielding(self) -> bool:
        return False

    def changed_score(self, score: Score, value: int) -> int:
        return 2 * value if score == self.score else value
