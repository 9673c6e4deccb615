"""A bearer and his god-weapon as they are stored, and the campaign that they belong to."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from escarmouche.bloodlust.god_weapon import Combination, GodWeapon, Power, Weapon
from escarmouche.bloodlust.notions import ALL_CHARACTERISTICS, Characteristic, CombatSkill, Desire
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


class Rulings(Value, frozen=True, kw_only=True):
    late_attacks: Literal["lost", "played"] = "lost"
    drawing: Literal["quick-is-faster", "literal"] = "quick-is-faster"
    haemorrhages: Literal["worst", "stack"] = "worst"


MOST_MONEY = 1_000_000_000
# No source names a currency, so a sum is a plain number.
Money = Annotated[int, Meta(ge=-MOST_MONEY, le=MOST_MONEY)]
Thrower = Literal["heroes", "foes"]


class Skill(Value, frozen=True, kw_only=True):
    name: Name
    characteristic: Characteristic
    value: Modifier = 0
    ticked: Annotated[bool, SINCE_2] = False


class Belonging(Value, frozen=True, kw_only=True):
    SINCE = 3
    name: Annotated[Name, PUBLIC]
    count: Annotated[Count, PUBLIC, ADDS] = 1
    note: Annotated[Line, PUBLIC] = ""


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
    dead: Annotated[bool, SINCE_3, PUBLIC] = False
    # For each, whether a critical halved it.
    haemorrhages: Annotated[Many[bool], SINCE_3, PUBLIC] = ()
    money: Annotated[Money, SINCE_3, PUBLIC, ADDS] = 0
    gear: Annotated[Many[Belonging], SINCE_3, PUBLIC] = ()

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
    def heirlooms(self) -> Sequence[str]:
        return [each.name for each in (self.god_weapon, *self.former_weapons) if each]

    @property
    def powers_in_force(self) -> tuple[Power, ...]:
        permanent = (each for each in self.powers if not each.kind and self.can_use(each))
        return (*permanent, *self.under)

    def can_use(self, power: Power) -> bool:
        """A least characteristic is judged without magic, which may come from that very power."""
        if power.dormant or power.condition is None:
            return not power.dormant
        needs = power.condition.minimum.items()
        return all(self.characteristics[key] >= least for key, least in needs)

    def with_secrets_of(self, old: Self) -> Self:
        god = self.god_weapon and old.god_weapon and self.god_weapon.with_secrets_of(old.god_weapon)
        return replace(super().with_secrets_of(old), god_weapon=god or self.god_weapon)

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
    """`real_dice` says who throws his own dice in its fights."""

    rulings: Rulings = field(default_factory=Rulings)
    loose_weapons: Annotated[Many[GodWeapon], SINCE_3, PUBLIC] = ()
    money: Annotated[Money, SINCE_3, PUBLIC, ADDS] = 0
    real_dice: Annotated[Many[Thrower], SINCE_3, PUBLIC] = ()

    @property
    def heirlooms(self) -> Sequence[str]:
        return [each.name for each in self.loose_weapons]

    def without_secrets(self) -> Self:
        known = tuple(each for each in self.loose_weapons if not each.secret)
        return replace(super().without_secrets(), loose_weapons=known)

    def with_secrets_of(self, old: Self) -> Self:
        before = {each.name: each for each in old.loose_weapons}
        weapons = [each.with_secrets_of(before.get(each.name, each)) for each in self.loose_weapons]
        names = {each.name for each in weapons}
        weapons += [each for each in old.loose_weapons if each.secret and each.name not in names]
        return replace(super().with_secrets_of(old), loose_weapons=tuple(weapons))
