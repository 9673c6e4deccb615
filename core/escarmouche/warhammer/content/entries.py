"""The rows of the editable tables. A sheet keeps its own copy of those that it uses."""

from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.common.values import Many, Measure, Modifier, Name
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import Entry
from escarmouche.warhammer.character.scores import Changes, Profile
from escarmouche.warhammer.effects.any_effect import EffectList
from escarmouche.warhammer.effects.effect import Effect, Figure
from escarmouche.warhammer.effects.kinds.bonus import Bonus
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.gear.items import Armour, Gear, Item, Missile, Weapon
from escarmouche.warhammer.gear.money import Price

CareerClass = Literal["warrior", "ranger", "rogue", "academic"]
Size = Literal["small", "normal", "large"]
# Empty, a number, or dice such as "2D8+2".
Formula = Annotated[
    str, Meta(pattern=r"^([0-9]{1,6}|([1-9][0-9]?)?D[1-9][0-9]{0,2}([+-][0-9]{1,6})?)?$")
]
_SKILL_FIGURES: tuple[Figure, ...] = (
    "damage",
    "shooting",
    "unarmed_hit",
    "unarmed_damage",
    "off_hand",
    "critical",
    "poison",
    "disease",
)


class GearEntry(Entry, frozen=True, kw_only=True):
    """`price` is in sous, and `price_dice` adds that many crowns."""

    weight: Measure = 0
    price: Price = 0
    price_dice: Formula = ""
    specialist: bool = False
    weapon: Weapon | None = None
    missile: Missile | None = None
    armour: Armour | None = None
    effects: EffectList = ()

    @property
    def kind(self) -> str:
        return Gear(weapon=self.weapon, missile=self.missile, armour=self.armour).kind

    def as_item(self) -> Item:
        return Item(
            name=str(self.name) or self.id,
            source=self.id,
            weight=self.weight,
            weapon=self.weapon,
            missile=self.missile,
            armour=self.armour,
            effects=self.effects,
        )


class SkillEntry(Entry, frozen=True, kw_only=True):
    """What a skill adds to scores, to blows and to tests."""

    scores: Changes = field(default_factory=dict)
    damage: Modifier = 0
    shooting: Modifier = 0
    unarmed_hit: Modifier = 0
    unarmed_damage: Modifier = 0
    off_hand: Modifier = 0
    critical: Modifier = 0
    poison: Modifier = 0
    disease: Modifier = 0
    effects: EffectList = ()

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        """With those that its other fields stand for."""
        return (
            *(ScoreChange(score, amount) for score, amount in self.scores.items()),
            *(Bonus(key, amount) for key in _SKILL_FIGURES if (amount := getattr(self, key))),
            *self.effects,
        )


class Career(Entry, frozen=True, kw_only=True):
    """Skills, trappings and exits hold ids of their tables, or free text."""

    career_class: CareerClass | None = field(default=None, name="class")
    advanced: bool = False
    scheme: Changes = field(default_factory=dict)
    skills: Many[Name] = ()
    trappings: Many[Name] = ()
    exits: Many[Name] = ()


class Creature(Entry, frozen=True, kw_only=True):
    profile: Profile
    size: Size = "normal"
    attack: Term = field(default_factory=Term)
    natural: bool = False
    damage: Modifier = 0
    skills: Many[Name] = ()
    trappings: Many[Name] = ()
    effects: EffectList = ()
