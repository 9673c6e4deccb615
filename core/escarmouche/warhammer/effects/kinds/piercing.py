"""Some of the target's armour does not count."""

from typing import Annotated, ClassVar

from msgspec import Meta

from escarmouche.common.language import Message, tr
from escarmouche.warhammer.damage import Damage
from escarmouche.warhammer.effects.effect import Effect, Label


class Piercing(Effect, frozen=True, tag="ignore-armour"):
    TITLE = Message("Armour ignored")
    LABELS: ClassVar = {"points": Label(Message("Points"))}

    points: Annotated[int, Meta(ge=1, le=99)] = 1

    def describe(self) -> str:
        return tr("ignores armour ({points})", points=self.points)

    def dealt(self, damage: Damage) -> Damage:
        return damage._replace(pierced=damage.pierced + self.points)
