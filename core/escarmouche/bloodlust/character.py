"""A bearer and his god-weapon as they are stored, and the campaign that they belong to."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from escarmouche.common.errors import InputError
from escarmouche.common.journal import Journalled
from escarmouche.common.language import Message
from escarmouche.common.portraits import PortraitBytes
from escarmouche.common.values import (
    ADDS,
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Document,
    Line,
    Many,
    Modifier,
    Name,
    Prose,
    Value,
)

Characteristic = Literal["fo", "en", "ag", "ra", "pe", "vo"]
CombatSkill = Literal["brutal", "normal", "quick", "feint", "parry", "dodge", "shooting"]
Tactic = Literal["brutal", "normal", "quick", "feint"]
Desire = Literal["prestige", "wealth", "sex", "violence", "reputation"]
Column = Literal[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q"
]
Trait = Literal["stun", "bare-handed", "charge", "knock-down", "parry", "weak-point"]
PowerKind = Literal["defensive", "offensive", "utility"]
PowerTable = Literal["principal", "secondary", "exotic", "condition", "limitation"]
ALL_CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
COMBAT_SKILLS: tuple[CombatSkill, ...] = get_args(CombatSkill)
ALL_DESIRES: tuple[Desire, ...] = get_args(Desire)
TACTICS: tuple[Tactic, ...] = get_args(Tactic)
OTHER_SKILL_CHARACTERISTICS: dict[str, Characteristic] = {
    **dict.fromkeys(("acrobatics", "stealth", "riding", "seduction"), "ag"),
    **dict.fromkeys(("craft", "astronomy", "haggling", "spotting"), "pe"),
    **dict.fromkeys(("knowledge", "literacy", "medicine", "strategy", "tactics"), "vo"),
    **dict.fromkeys(("running", "swimming"), "en"),
    "command": "fo",
}
NEW_WEAPON_POINTS = 100
Actions = Annotated[int, Meta(ge=0, le=20)]


class Rulings(Value, frozen=True, kw_only=True):
    late_attacks: Literal["lost", "played"] = "lost"
    drawing: Literal["quick-is-faster", "literal"] = "quick-is-faster"
    haemorrhages: Literal["worst", "stack"] = "worst"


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


class Condition(Value, frozen=True, kw_only=True):
    """`rebate` is what it took off its power's price."""

    name: Name
    rebate: Count = 0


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
    def is_spent(self) -> bool:
        return 0 < self.uses <= self.used


class GodWeapon(Value, frozen=True, kw_only=True):
    """`host` is the name of the bearer's weapon that it lives in."""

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


class Combination(Value, frozen=True, kw_only=True):
    """What multiple attacks and combinations allow in a round, and at what modifiers."""

    attacks: Actions = 1
    defences: Actions = 1
    spacing: Count = 5
    attack: Modifier = 0
    parry: Modifier = 0
    dodge: Modifier = 0


class Skill(Value, frozen=True, kw_only=True):
    name: Name
    characteristic: Characteristic
    value: Modifier = 0
    ticked: Annotated[bool, SINCE_2] = False


class Bearer(Document, frozen=True, kw_only=True, tag="bloodlust-character"):
    """Values are the people's base plus what was bought, before modifiers and magic.

    `ticks` are the skills and characteristics that a critical or a fumble marked for experience.
    `prestige` is what he earned in play, and `moons` their state, or 0. `under` are the powers that
    act on him for now, in a fight. `notes` are the player's own, and `gm_notes` the game master's.
    """

    notes: Annotated[Prose, PUBLIC] = ""
    gm_notes: Annotated[Prose, SINCE_3, PRIVATE] = ""
    campaign: Line = ""
    player: Line = ""
    people: Line = ""
    characteristics: dict[Characteristic, Modifier]
    skills: dict[CombatSkill, Modifier] = field(default_factory=dict)
    other_skills: Many[Skill] = ()
    desires: dict[Desire, Modifier] = field(default_factory=dict)
    ticks: Many[CombatSkill | Characteristic] = ()
    life_lost: Annotated[Count, ADDS] = 0
    pain_resistance: bool = False
    armour_name: Line = ""
    armour: Count = 0
    weapons: Many[Weapon] = ()
    god_weapon: GodWeapon | None = None
    former_weapons: Annotated[Many[GodWeapon], SINCE_3, PUBLIC] = ()
    combination: Combination = field(default_factory=Combination)
    rulings: Rulings = field(default_factory=Rulings)
    experience: Annotated[Count, SINCE_2, ADDS] = 0
    prestige: Annotated[Modifier, SINCE_2, ADDS] = 0
    moons: Annotated[int, Meta(ge=0, le=20), SINCE_2] = 0
    description: Annotated[Prose, SINCE_2] = ""
    portrait: Annotated[PortraitBytes, SINCE_2] = b""
    npc: Annotated[bool, SINCE_2] = False
    animal: Annotated[bool, SINCE_2] = False
    under: Annotated[Many[Power], SINCE_2] = ()

    @property
    def campaign_key(self) -> str:
        return self.campaign

    @property
    def is_for_players(self) -> bool:
        return not (self.npc or self.animal)

    @property
    def powers(self) -> tuple[Power, ...]:
        return self.god_weapon.powers if self.god_weapon else ()

    @property
    def powers_in_force(self) -> tuple[Power, ...]:
        return (*(each for each in self.powers if not (each.kind or each.dormant)), *self.under)

    @property
    def main_weapon(self) -> int | None:
        """The place of the melee weapon that he draws: the god-weapon, else the first real one."""
        host = self.god_weapon.host if self.god_weapon else ""

        def preference(at: int) -> tuple[bool, bool, bool]:
            weapon = self.weapons[at]
            return weapon.name != host, "parry" in weapon.traits, "bare-handed" in weapon.traits

        melee = (at for at, each in enumerate(self.weapons) if not each.ranges)
        return min(melee, key=preference, default=None)

    def contradictions(self) -> Iterator[InputError]:
        for key in ALL_CHARACTERISTICS:
            if key not in self.characteristics:
                yield InputError(Message("This field is required."), f"characteristics.{key}")


class Campaign(Journalled, frozen=True, kw_only=True, tag="bloodlust-campaign"):
    rulings: Rulings = field(default_factory=Rulings)
