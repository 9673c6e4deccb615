"""A better or worse chance in a standard test."""

from typing import TYPE_CHECKING, ClassVar, Literal

from escarmouche.common.language import Message
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.terms import CIRCUMSTANCES, NAMED_TESTS

if TYPE_CHECKING:
    NamedTest = str
    Circumstance = str
else:
    NamedTest, Circumstance = Literal[*NAMED_TESTS], Literal[*CIRCUMSTANCES]


class ChanceBonus(Effect, frozen=True, tag="test"):
    TITLE = Message("Bonus to a test")
    LABELS: ClassVar = {
        "test": Label(Message("Test"), NAMED_TESTS),
        "amount": Label(Message("Amount")),
        "when": Label(Message("When"), CIRCUMSTANCES),
    }

    test: NamedTest = "observe"
    amount: Modifier = 10
    when: Circumstance = "always"

    def describe(self) -> str:
        bonus = f"{NAMED_TESTS[self.test]}\u00a0{signed(self.amount)}"
        return bonus if self.when == "always" else f"{bonus} ({CIRCUMSTANCES[self.when]})"

    @property
    def needs_wielding(self) -> bool:
        return False

    @property
    def circumstance(self) -> str:
        return self.when

    def chance(self, test: str) -> int:
        return self.amount if self.test in (test, "any") else 0
