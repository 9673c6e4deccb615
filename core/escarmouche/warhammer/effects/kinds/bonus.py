"""So much more or less on one roll or figure."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.effects.effect import Effect, Figure, Label
from escarmouche.warhammer.terms import FIGURES


class Bonus(Effect, frozen=True, tag="bonus"):
    TITLE = Message("Bonus or penalty")
    LABELS: ClassVar = {
        "to": Label(Message("Applies to"), FIGURES),
        "amount": Label(Message("Amount")),
    }

    to: Figure = "damage"
    amount: Modifier = 1

    def describe(self) -> str:
        return f"{FIGURES[self.to]}\u00a0{signed(self.amount)}"

    @property
    def needs_wielding(self) -> bool:
        return self.to not in ("poison", "disease")

    def bonus(self, figure: Figure) -> int:
        return self.amount if figure == self.to else 0
