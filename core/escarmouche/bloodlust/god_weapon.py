"""A god-weapon as it is stored: the weapon that it lives in, its powers, and its past bearers."""

from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.bloodlust.notions import (
    Actions,
    Characteristic,
    Column,
    CombatSkill,
    Defence,
    Desire,
    PowerKind,
    PowerTable,
    Tactic,
    Trait,
)
from escarmouche.common.values import (
    ADDS,
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Line,
    Many,
    Modifier,
    Name,
    Value,
)

NEW_WEAPON_POINTS = 100


class Weapon(Value, frozen=True, kw_only=True):
    """`ranges` are the short, medium, long and maximum ranges of a missile weapon.

    `reload` is the rounds between two shots. Without it, those of its shipped namesake count.
    """

    name: Name
    initiative: Modifier
    column: Column
    bonuses: dict[CombatSkill, Modifier] = field(default_factory=dict)
    traits: Many[Trait] = ()
    hands: Count = 1
    solidity: Count = 0
    value: Count = 0
    ranges: Many[Count] = ()
    reload: Annotated[Count | None, SINCE_2] = None

    @property
    def is_lance(self) -> bool:
        return "charge" in self.traits


class Combination(Value, frozen=True, kw_only=True):
    """What multiple attacks and combinations allow in a round, and at what modifiers."""

    attacks: Actions = 1
    defences: Actions = 1
    spacing: Count = 5
    attack: Modifier = 0
    parry: Modifier = 0
    dodge: Modifier = 0


class Effect(Value, frozen=True, kw_only=True):
    """What a power does: always, or, if it has a `kind`, once used and for its `rounds`.

    The modifiers go to its `targets` if it takes any, and else to the bearer. `damage` is in
    columns. `uses` are per day, and 0 sets no limit.
    """

    kind: PowerKind | None = None
    characteristics: dict[Characteristic, Modifier] = field(default_factory=dict)
    skills: dict[CombatSkill, Modifier] = field(default_factory=dict)
    initiative: Modifier = 0
    damage: Modifier = 0
    protection: Modifier = 0
    uses: Annotated[Count, SINCE_2] = 0
    rounds: Annotated[Count, SINCE_2] = 0
    targets: Annotated[Actions, SINCE_2] = 0
    roll: Annotated[Characteristic | CombatSkill | Literal["control"] | None, SINCE_2] = None
    # Of an offensive power's own blow.
    column: Annotated[Column | None, SINCE_2] = None
    # What its victim loses: half the RU of a characteristic, and points of every chance.
    drains: Annotated[Characteristic | None, SINCE_2] = None
    hinders: Annotated[Count, SINCE_2] = 0
    other_skills: Annotated[dict[Name, Modifier], SINCE_2] = field(default_factory=dict)
    # The least chance with each of these skills, of either sort.
    least: Annotated[dict[Name, Modifier], SINCE_2] = field(default_factory=dict)
    # Attacks of that tactic come in twos.
    doubles: Annotated[Tactic | None, SINCE_2] = None
    # A use makes a miss with that tactic a hit, or a hit a critical.
    betters: Annotated[Tactic | None, SINCE_2] = None
    critical_on_nine: Annotated[bool, SINCE_2] = False
    pain_resistance: Annotated[bool, SINCE_2] = False
    reputation: Annotated[Modifier, SINCE_2] = 0
    # What a round with the god-weapon allows. Multiple attacks come on top of it.
    combination: Annotated[Combination | None, SINCE_3, PUBLIC] = None
    # How many of each of these a round allows, in place of one.
    repeats: Annotated[dict[CombatSkill, Actions], SINCE_3, PUBLIC] = field(default_factory=dict)
    betters_defence: Annotated[Defence | None, SINCE_3, PUBLIC] = None
    # A use has a failed roll made again.
    rerolls: Annotated[bool, SINCE_3, PUBLIC] = False
    stops_missiles: Annotated[bool, SINCE_3, PUBLIC] = False
    # The life regained at the end of each round.
    regenerates: Annotated[Count, SINCE_3, PUBLIC] = 0
    desires: Annotated[dict[Desire, Modifier], SINCE_3, PUBLIC] = field(default_factory=dict)


class Limits(Value, frozen=True, kw_only=True):
    """What a condition asks of its power. At 0, a figure sets no limit.

    `delay` is in rounds, `chance` in percent, and `life` is paid at each use. `only_on` and
    `not_on` hold the ids of peoples, or "human" or "animal".
    """

    uses: Annotated[Count, SINCE_3, PUBLIC] = 0
    rounds: Annotated[Count, SINCE_3, PUBLIC] = 0
    delay: Annotated[Count, SINCE_3, PUBLIC] = 0
    chance: Annotated[int, Meta(ge=0, le=100), SINCE_3, PUBLIC] = 0
    life: Annotated[Count, SINCE_3, PUBLIC] = 0
    minimum: Annotated[dict[Characteristic, Count], SINCE_3, PUBLIC] = field(default_factory=dict)
    only_on: Annotated[Many[Name], SINCE_3, PUBLIC] = ()
    not_on: Annotated[Many[Name], SINCE_3, PUBLIC] = ()


class Condition(Limits, frozen=True, kw_only=True):
    """`rebate` is what it took off its power's price.

    `unbound` has the kind, uses and duration that the power had before, if it changed them.
    """

    name: Name
    rebate: Count = 0
    unbound: Annotated[Effect | None, SINCE_3, PUBLIC] = None


class Power(Effect, frozen=True, kw_only=True):
    """`entry` is its id in the tables. A `dormant` one does nothing: its condition is unmet."""

    name: Name
    cost: Modifier = 0
    note: Line = ""
    entry: Annotated[Line, SINCE_2] = ""
    table: Annotated[PowerTable | None, SINCE_2] = None
    condition: Annotated[Condition | None, SINCE_2] = None
    dormant: Annotated[bool, SINCE_2] = False
    used: Annotated[Count, SINCE_2, ADDS] = 0

    @property
    def spends_on_a_roll(self) -> bool:
        return bool(self.betters or self.betters_defence or self.rerolls)

    @property
    def is_spent(self) -> bool:
        return 0 < self.uses <= self.used


class FormerBearer(Value, frozen=True, kw_only=True):
    """The players know a non-player character only by his people, until his name is told."""

    SINCE = 3
    name: Annotated[Name, PUBLIC]
    secret_name: Annotated[Line, PRIVATE] = ""
    people: Annotated[Line, PUBLIC] = ""
    died: Annotated[bool, PUBLIC] = False

    @property
    def known_as(self) -> str:
        return self.secret_name or self.name


class GodWeapon(Value, frozen=True, kw_only=True):
    """`host` is the name of the bearer's weapon that it lives in.

    While nobody bears it, it keeps that weapon as its `body`, and the players do not know of one
    that is `secret`. `bearers` are the past ones, from the first.
    """

    name: Name
    host: Line = ""
    major: bool = False
    personality: Line = ""
    appearance: Line = ""
    experience: Annotated[Count, ADDS] = 0
    desires: dict[Desire, Modifier] = field(default_factory=dict)
    powers: Many[Power] = ()
    points: Annotated[Count, SINCE_2] = NEW_WEAPON_POINTS
    prestige: Annotated[Count, SINCE_2, ADDS] = 0
    bearers: Annotated[Many[FormerBearer], SINCE_3, PUBLIC] = ()
    body: Annotated[Weapon | None, SINCE_3, PUBLIC] = None
    secret: Annotated[bool, SINCE_3, PUBLIC] = False

    def with_secrets_of(self, old: "GodWeapon") -> Self:
        """The past bearers of a players' copy get their names back."""
        known = dict(enumerate(old.bearers))
        bearers = (
            known[at] if at in known and replace(known[at], secret_name="") == each else each
            for at, each in enumerate(self.bearers)
        )
        return replace(self, bearers=tuple(bearers))

    def is_another(self, other: "GodWeapon") -> bool:
        """And not the same one under a new name."""
        own, its = ([power.name for power in each.powers] for each in (self, other))
        return self.name != other.name and (self.bearers != other.bearers or own != its)
