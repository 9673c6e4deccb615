"""A character as it is stored: inputs only, since the rules derive the rest."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.common.errors import InputError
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
    Name,
    Prose,
    Value,
)
from escarmouche.warhammer.content.entries import Career, CareerClass, Size, SkillEntry, Targeting
from escarmouche.warhammer.effects.any_effect import EffectList
from escarmouche.warhammer.effects.effect import Effect
from escarmouche.warhammer.gear.items import Item
from escarmouche.warhammer.gear.money import Purse
from escarmouche.warhammer.injuries import Injury
from escarmouche.warhammer.locations import Location
from escarmouche.warhammer.rulings import Rulings
from escarmouche.warhammer.scores import Changes, Profile, missing_scores
from escarmouche.warhammer.terms import RACES

Parentage = Literal["elf-mother", "elf-father", "human-father", "human-mother"]
Experience = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class LedgerEntry(Value, frozen=True, kw_only=True):
    """Experience gained or spent. `subject` is the score, skill or career that was bought.

    A spell has a field of its own, so that a file which names one is of format 2.
    """

    date: datetime.date
    amount: Experience
    bought: Literal["advance", "skill", "career", "spell"] | None = None
    subject: Line = ""
    spell: Annotated[Line, SINCE_2] = ""
    note: Line = ""


class Spell(Value, frozen=True, kw_only=True):
    """`effect` is in words, and `effects` is what the program applies.

    `source` is the id of the table entry that it came from.
    """

    name: Name
    level: Line = ""
    cost: Line = ""
    range: Line = ""
    duration: Line = ""
    ingredients: Line = ""
    effect: Line = ""
    effects: EffectList = ()
    in_force: Annotated[bool, SINCE_2] = False
    source: Annotated[Line, SINCE_2] = ""
    lasting: Annotated[bool, SINCE_2] = False
    aura: Annotated[bool, SINCE_2] = False
    aim: Annotated[Targeting, SINCE_2] = Targeting()

    @property
    def own_effects(self) -> tuple[Effect, ...]:
        """Those that count for its caster while it is in force."""
        if self.aim.who in ("one", "group"):
            return ()
        return tuple(each for each in self.effects if not each.is_instant)


class Companion(Value, frozen=True, kw_only=True):
    name: Name
    profile: Profile = field(default_factory=dict)
    note: Line = ""


class Character(Document, frozen=True, kw_only=True, tag="warhammer-character"):
    """Race, sex, alignment, skills, languages and psychology hold term ids or free text.

    `skill_rules` holds a copy of each skill that differs from the first edition of our tables.
    `effects` are those of his nature. The last of `careers` is the current one.
    `notes` are the player's own, and `gm_notes` the game master's.
    """

    notes: Annotated[Prose, PUBLIC] = ""
    gm_notes: Annotated[Prose, SINCE_3, PRIVATE] = ""
    campaign: Line = ""
    player: Line = ""
    npc: bool = False
    race: Name
    sex: Line = ""
    age: Count | None = None
    height: Count | None = None
    weight: Count | None = None
    hair: Line = ""
    eyes: Line = ""
    description: Prose = ""
    alignment: Line = ""
    parentage: Parentage | None = None
    birthplace: Line = ""
    family: Line = ""
    social_level: Line = ""
    religion: Line = ""
    hand: Literal["right", "left"] = "right"
    size: Size = "normal"
    profile: Profile
    advances: Annotated[Changes, ADDS] = field(default_factory=dict)
    career_class: CareerClass | None = field(default=None, name="class")
    careers: Many[Career] = ()
    experience: Annotated[Many[LedgerEntry], ADDS] = ()
    wounds_lost: Annotated[Count, ADDS] = 0
    # A healer has treated his present wounds, so that they mend, and gain no more from another.
    tended: Annotated[bool, SINCE_3, PUBLIC] = False
    dead: Annotated[bool, SINCE_2] = False
    injuries: Annotated[Many[Injury], ADDS] = ()
    fate: Annotated[Count, ADDS] = 0
    insanity: Annotated[Count, ADDS] = 0
    disorders: Many[Name] = ()
    languages: Many[Name] = ()
    psychology: Many[Name] = ()
    skills: Many[Name] = ()
    skill_rules: Many[SkillEntry] = ()
    effects: EffectList = ()
    traits: Annotated[Many[Name], SINCE_2] = ()
    starting_skills: Count | None = None
    gear: Annotated[Many[Item], ADDS] = ()
    purse: Annotated[Purse, ADDS] = field(default_factory=Purse)
    magic_points: Annotated[Count | None, ADDS] = None
    power_level: Count | None = None
    spells: Many[Spell] = ()
    companions: Many[Companion] = ()
    rulings: Rulings = field(default_factory=Rulings)
    portrait: PortraitBytes = b""

    @property
    def campaign_key(self) -> str:
        return self.campaign

    @property
    def people(self) -> str:
        """The race's id, even where a file spells it "Dwarf" or "Nain"."""
        return RACES.identify(self.race)

    @property
    def is_player(self) -> bool:
        return not self.npc and self.people in RACES

    @property
    def is_for_players(self) -> bool:
        """A hero. One of an unknown race is told from a monster by having a player."""
        return self.is_player or (not self.npc and bool(self.player))

    @property
    def shield_arm(self) -> Location:
        return "left-arm" if self.hand == "right" else "right-arm"

    @property
    def career(self) -> Career | None:
        return self.careers[-1] if self.careers else None

    def contradictions(self) -> Iterator[InputError]:
        yield from missing_scores(self.profile, "profile")
        for index, item in enumerate(self.gear):
            for message in item.contradictions():
                yield InputError(message, f"gear[{index}]")
