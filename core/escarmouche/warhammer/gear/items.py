"""What a character owns."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from escarmouche.common.language import Message
from escarmouche.common.values import (
    ADDS,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Line,
    Many,
    Measure,
    Modifier,
    Name,
    Value,
)
from escarmouche.warhammer.effects.any_effect import EffectList
from escarmouche.warhammer.effects.effect import Effect, Figure
from escarmouche.warhammer.effects.effect_set import EffectSet, effect_set
from escarmouche.warhammer.effects.kinds.bonus import Bonus
from escarmouche.warhammer.effects.kinds.prohibition import Prohibition
from escarmouche.warhammer.locations import Location

ItemKind = Literal["weapon", "missile", "armour", "other"]
ItemState = Literal["worn", "carried", "stored"]
Material = Literal["leather", "studded", "mail", "plate", "shield"]
Grip = Literal["main", "off", "no"]
MissileType = Literal["bow", "crossbow", "repeater", "other"]

MITHRIL_WEIGHT = Fraction(1, 5)


class Weapon(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A melee weapon's modifiers. A `natural` one, such as a bite, cannot be dropped.

    A creature with several kinds of attack makes so many `attacks` a round with this one.
    """

    damage: Modifier = 0
    hit: Modifier = 0
    parry: Modifier = 0
    initiative: Modifier = 0
    can_parry: bool = True
    natural: bool = False
    attacks: Annotated[Count, SINCE_2] = 0

    @property
    def as_effects(self) -> tuple[Effect, ...]:
        figures: tuple[Figure, ...] = ("damage", "hit", "parry", "initiative")
        bonuses = (Bonus(each, getattr(self, each)) for each in figures if getattr(self, each))
        return (*bonuses, *(() if self.can_parry else (Prohibition("parry"),)))


class Missile(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`strength` is the effective strength. A thrown weapon adds its thrower's S to it.

    `reload` is in rounds, for the weapons whose rate of fire the house rules leave alone.
    `ammunition` is None when nobody counts it.
    """

    type: MissileType
    strength: Modifier
    thrown: bool = False
    short: Count | None = None
    long: Count | None = None
    extreme: Count | None = None
    reload: Count = 0
    ammunition: Annotated[Count | None, ADDS] = None

    @property
    def has_ranges(self) -> bool:
        return bool(self.short or self.long or self.extreme)


class Armour(Value, frozen=True, kw_only=True):
    """A shield protects everywhere, whatever `covers` says."""

    material: Material
    covers: Many[Location] = ()


class Handling(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What a weapon asks of its user. Any one of the Specialist Weapon kinds in `training` does."""

    two_handed: Annotated[bool, PUBLIC] = False
    training: Annotated[Many[Name], PUBLIC] = ()


class Gear(Value, frozen=True, kw_only=True):
    """What a piece of gear does."""

    weapon: Weapon | None = None
    missile: Missile | None = None
    armour: Armour | None = None
    effects: EffectList = ()

    @property
    def in_hand(self) -> EffectSet:
        """What a weapon does for the one who holds it."""
        return _in_hand(self.weapon, self.effects)

    @property
    def kind(self) -> ItemKind:
        if self.weapon:
            return "weapon"
        if self.missile:
            return "missile"
        return "armour" if self.armour else "other"


class Item(Gear, frozen=True, kw_only=True, omit_defaults=True):
    """A sheet's own copy. `source` is the id of the table entry that it came from.

    `held` is the hand that it is in. With none, `hands.py` decides.
    """

    name: Name
    weight: Measure = 0
    count: Annotated[Count, ADDS] = 1
    mithril: bool = False
    state: ItemState | None = None
    source: Line = ""
    note: Line = ""
    clothing: Annotated[bool, SINCE_2] = False
    handling: Annotated[Handling | None, SINCE_3, PUBLIC] = None
    held: Annotated[Grip | None, SINCE_3, PUBLIC] = None

    @property
    def is_arm(self) -> bool:
        return bool(self.weapon or self.missile)

    @property
    def is_natural(self) -> bool:
        return bool(self.weapon and self.weapon.natural)

    @property
    def is_shield(self) -> bool:
        return bool(self.armour and self.armour.material == "shield")

    @property
    def is_two_handed(self) -> bool:
        return bool(self.handling and self.handling.two_handed and self.is_arm)

    @property
    def placement(self) -> ItemState:
        return self.state or ("worn" if self.armour or self.clothing else "carried")

    @property
    def is_at_hand(self) -> bool:
        return self.count > 0 and self.placement != "stored"

    @property
    def is_worn(self) -> bool:
        return self.count > 0 and self.placement == "worn"

    @property
    def is_worn_clothing(self) -> bool:
        return self.clothing and not self.armour and self.placement == "worn"

    @property
    def passive_effects(self) -> tuple[Effect, ...]:
        """Those that count without its being in hand. Armour must be worn, other gear carried."""
        if not (self.is_worn if self.armour else self.is_at_hand):
            return ()
        return tuple(each for each in self.effects if not (self.is_arm and each.needs_wielding))

    @property
    def load(self) -> Fraction:
        """What it adds to encumbrance. Mithril's fifth is kept exact."""
        if not self.is_at_hand or self.is_worn_clothing:
            return Fraction(0)
        return _load(self.weight, self.count, self.mithril)

    def contradictions(self) -> Iterator[Message]:
        if sum(part is not None for part in (self.weapon, self.missile, self.armour)) > 1:
            yield Message("An item has at most one of “weapon”, “missile” and “armour”.")
        if self.mithril and self.armour and self.armour.material in ("leather", "studded"):
            yield Message("Leather armour cannot be made of mithril.")


@lru_cache(maxsize=1_024)
def _load(weight: float, count: int, is_mithril: bool) -> Fraction:
    return Fraction(str(weight)) * count * (MITHRIL_WEIGHT if is_mithril else 1)


@lru_cache(maxsize=1_024)
def _in_hand(weapon: Weapon | None, effects: tuple[Effect, ...]) -> EffectSet:
    own = tuple(each for each in effects if each.needs_wielding)
    return effect_set((*(weapon.as_effects if weapon else ()), *own))
