"""Every hit on its bearer does more or less damage."""

from typing import ClassVar

from escarmouche.common.language import Message, tr
from escarmouche.common.text import signed
from escarmouche.common.values import Modifier
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.effect import Effect, Label


class DamageTaken(Effect, frozen=True, tag="damage-taken"):
    TITLE = Message("Change to damage taken")
    LABELS: ClassVar = {"amount": Label(Message("Amount"))}

    amount: Modifier = -1

    def describe(self) -> str:
        return tr("damage taken {amount}", amount=signed(self.amount))

    def taken(self, damage: Damage) -> Damage:
        return damage._replace(fixed=(*damage.fixed, ("target", self.amount)))
