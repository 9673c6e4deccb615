"""Wounds regained: by a spell, or so many at the end of each round."""

from typing import ClassVar

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.effects.effect import Effect, Label


class Healing(Effect, frozen=True, tag="heal"):
    TITLE = Message("Healing")
    LABELS: ClassVar = {"dice": Label(Message("Dice")), "each_round": Label(Message("Each round"))}

    dice: Formula = "D6"
    each_round: bool = False

    def describe(self) -> str:
        text = tr("heals {dice} W", dice=self.dice)
        return f"{text}, {tr('each round')}" if self.each_round else text

    @property
    def is_instant(self) -> bool:
        return not self.each_round
