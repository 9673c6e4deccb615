"""The rows of the editable tables. A sheet keeps its own copy of those that it uses."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from escarmouche.common.text import shortened
from escarmouche.common.values import (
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
from escarmouche.common.vocabulary import Term
from escarmouche.content.entries import Entry
from escarmouche.warhammer.damage import Formula
from escarmouche.warhammer.effects.any_effect import EffectList
from escarmouche.warhammer.effects.effect import Effect, SkillFigure
from escarmouche.warhammer.effects.kinds.bonus import Bonus
from escarmouche.warhammer.effects.kinds.score_change import ScoreChange
from escarmouche.warhammer.gear.items import Armour, Gear, Handling, Item, Missile, Weapon
from escarmouche.warhammer.gear.money import Price
from escarmouche.warhammer.scores import Changes, Profile

CareerClass = Literal["warrior", "ranger", "rogue", "academic"]
Size = Literal["small", "normal", "large"]
# Where an entry is in its owner's book.
Page = Annotated[str, Meta(max_length=40), SINCE_3, PUBLIC]
_NOT_CARRIED = ("animal", "vehicle", "property")
_SKILL_FIGURES: tuple[SkillFigure, ...] = get_args(SkillFigure)


def with_page(words: object, page: str) -> str:
    return f"{words} (p.\u00a0{page})".strip() if page else str(words)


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
    category: Annotated[Line, SINCE_2] = ""
    handling: Annotated[Handling | None, SINCE_3, PUBLIC] = None
    page: Page = ""

    @property
    def has_price(self) -> bool:
        return bool(self.price or self.price_dice) or "price" not in self.assumed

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
            handling=self.handling,
            note=shortened(with_page(self.note, self.page), 2_000) if self.page else "",
            clothing=self.category == "clothing",
            state="stored" if self.category in _NOT_CARRIED else None,
        )


class SkillEntry(Entry, frozen=True, kw_only=True, dict=True, gc=True):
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
    page: Page = ""

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """With those that its other fields stand for."""
        return (
            *(ScoreChange(score, amount) for score, amount in self.scores.items()),
            *(Bonus(key, amount) for key in _SKILL_FIGURES if (amount := getattr(self, key))),
            *self.effects,
        )


class Career(Entry, frozen=True, kw_only=True):
    """Skills, trappings, exits and `entered_from` hold lines that `grants.py` reads.

    An entry that is a `variant_of` another holds only what it adds. A sheet's copy holds both, with
    the parent's id, and the entry's in `variant`. `magic_points` are gained once for each `level`.
    """

    career_class: CareerClass | None = field(default=None, name="class")
    advanced: bool = False
    scheme: Changes = field(default_factory=dict)
    skills: Many[Name] = ()
    trappings: Many[Name] = ()
    exits: Many[Name] = ()
    entered_from: Annotated[Many[Name], SINCE_2] = ()
    races: Annotated[Many[Name], SINCE_2] = ()
    variant_of: Annotated[Line, SINCE_2] = ""
    variant: Annotated[Line, SINCE_2] = ""
    needs_variant: Annotated[bool, SINCE_2] = False
    level: Annotated[Count, SINCE_2] = 0
    magic_points: Annotated[Formula, SINCE_2] = ""
    first_spells: Annotated[int, Meta(ge=0, le=20), SINCE_2] = 0

    @property
    def key(self) -> str:
        """Its id in the table."""
        return self.variant or self.id


class Targeting(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Whom a spell falls on. With no `who`, its range tells.

    `area` is the width in yards of its group or its zone. `hits` is how many of a group it strikes,
    if not all. One that goes `per_level` can be cast that many times at once.
    """

    who: Literal["caster", "one", "group"] | None = None
    resisted: Literal["none", "wp", "mind"] = "none"
    area: Count = 0
    hits: Formula = ""
    per_level: bool = False


class SpellEntry(Entry, frozen=True, kw_only=True):
    """Its note says what it does. A range in figures is a distance. Petty magic is of level 0.

    A `lasting` spell can stay in force for days, and a caster has only one `aura` at a time.
    """

    school: Line = "battle"
    level: Count = 0
    cost: Count = 1
    range: Term = field(default_factory=Term)
    duration: Term = field(default_factory=Term)
    ingredients: Term = field(default_factory=Term)
    effects: EffectList = ()
    lasting: bool = False
    aura: bool = False
    aim: Targeting = Targeting()
    page: Page = ""


class Creature(Entry, frozen=True, kw_only=True):
    """A trapping may have a count, as in "20 x arrow". With no `race`, its name is its race."""

    profile: Profile
    size: Size = "normal"
    attack: Term = field(default_factory=Term)
    natural: bool = False
    damage: Modifier = 0
    skills: Many[Name] = ()
    trappings: Many[Name] = ()
    effects: EffectList = ()
    traits: Annotated[Many[Name], SINCE_2] = ()
    race: Annotated[Line, SINCE_3, PUBLIC] = ""
