"""Its bearer has a trait, such as regeneration. On a weapon, it counts while that is in hand."""

from typing import ClassVar

from escarmouche.common.language import Message
from escarmouche.common.values import Name
from escarmouche.warhammer.effects.effect import Effect, Label
from escarmouche.warhammer.traits import TRAIT_NAMES, trait_name


class GainedTrait(Effect, frozen=True, tag="trait"):
    TITLE = Message("Trait")
    LABELS: ClassVar = {"trait": Label(Message("Trait"), TRAIT_NAMES)}

    trait: Name = "magical"

    def describe(self) -> str:
        name = trait_name(self.trait)
        return name[0].lower() + name[1:]

    @property
    def gives_trait(self) -> str:
        return self.trait
