"""More dice of damage, such as those of a flaming blade."""

from typing import Annotated, ClassVar

from msgspec import Meta

from escarmouche.common.dice import Dice
from escarmouche.common.language import Message
from escarmouche.warhammer.damage import Damage, DamageDie
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.terms import FIGURES


class ExtraDice(Effect, frozen=True, tag="extra-dice"):
    TITLE = Message("Extra dice of damage")
    LABELS: ClassVar = {"count": Label(Message("Dice")), "sides": Label(Message("Faces"))}

    count: Annotated[int, Meta(ge=1, le=10)] = 1
    sides: Annotated[int, Meta(ge=2, le=20)] = 4

    def describe(self) -> str:
        return f"{FIGURES['damage']}\u00a0+{Dice(self.count, self.sides)}"

    def dealt(self, damage: Damage) -> Damage:
        dice = Dice(self.count, self.sides)
        return damage._replace(dice=(*damage.dice, DamageDie(str(dice), "effect-dice", dice)))
