"""Profile cards, and the factions that gather them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from escarmouche.alterrag.catalogue.entries import Entry
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import bare, fold
from escarmouche.common.values import (
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    KeyedDocument,
    Line,
    Many,
    Measure,
    Modifier,
    Name,
    Value,
)

ArmyType = Literal["regimental", "horde"]
Role = Literal["core", "shock", "support"]
Size = Literal["small", "normal", "large", "very-large", "colossal", "gigantic"]
Base = Literal["infantry", "cavalry", "large", "creature"]
Status = Literal["troop", "independent", "character"]
Cost = Annotated[int, Meta(ge=0, le=1_000_000)]
Rating = Annotated[int, Meta(ge=0, le=999)]


class Option(Value, frozen=True):
    """Something bought for each figure of a member line."""

    name: Name
    cost: Cost


class Profile(Value, frozen=True, kw_only=True):
    """One card. A value of None is the card's dash, which is not 0."""

    id: Name
    name: Name
    cost: Cost
    status: Status = "troop"
    size: Size = "normal"
    might: Rating | None = None
    base: Base | None = None
    role: Role | None = None
    troop_type: Line | None = field(default=None, name="type")
    rank: Line | None = None
    cavalry: bool = False
    construct: bool = False
    undead: bool = False
    commander: bool = False
    movement: Measure | None = field(default=None, name="mov")
    flight: Measure | None = None
    initiative: Modifier | None = field(default=None, name="ini")
    attack: Modifier | None = field(default=None, name="att")
    strength: Modifier | None = field(default=None, name="str")
    defence: Modifier | None = field(default=None, name="def")
    resilience: Modifier | None = field(default=None, name="res")
    aim: Modifier | None = None
    courage: Modifier | None = field(default=None, name="cou")
    fear: Modifier | None = None
    discipline: Rating | None = field(default=None, name="dis")
    power: Rating | None = field(default=None, name="pow")
    faith: Line = ""
    abilities: Many[Line] = ()
    # What a list may pick for this profile.
    options: Many[Option] = ()
    # Its limits, groups of options, weapons and texts: its own entry, then those that it leads to.
    rules: Annotated[Many[Entry], SINCE_2] = ()
    category: Annotated[Line, SINCE_2] = ""
    # Where it comes from, by which a list tells its allies.
    faction: Annotated[Line, SINCE_2] = ""
    # The values that are open, and the cells that an import could not read, by their key in files.
    assumed: Many[Literal["size", "rank", "status", "cavalry", "cost"]] = ()
    unread: dict[Line, Line] = field(default_factory=dict)
    # Whether what the card shows has been deduced, so that only the rest is open.
    examined: Annotated[bool, SINCE_3, PUBLIC] = False
    # A war machine's wound levels.
    structure: Annotated[Rating | None, SINCE_3, PUBLIC] = None

    @property
    def type_name(self) -> str:
        return self.troop_type or self.name

    @property
    def is_creature(self) -> bool:
        return fold(self.rank or "") == "creature"

    @property
    def is_war_machine(self) -> bool:
        return bare(self.rank or "") == "warmachine"


def repeated_ids(profiles: tuple[Profile, ...]) -> Iterator[InputError]:
    seen: set[str] = set()
    for index, profile in enumerate(profiles):
        if profile.id in seen:
            message = Message("Two profiles have the id “{id}”.", id=profile.id)
            yield InputError(message, f"profiles[{index}].id")
        seen.add(profile.id)


# The keys that say what a figure is. They are a club's to settle, and no publisher's figure.
ANSWER_KEYS = ("status", "size", "rank", "cavalry", "commander", "role", "type", "base")


class Answers(Value, frozen=True, kw_only=True):
    """What somebody has settled about one profile. `given` are the keys that he speaks of."""

    id: Annotated[Name, PUBLIC]
    name: Annotated[Name, PUBLIC]
    given: Annotated[Many[Line], PUBLIC] = ()
    status: Annotated[Status, PUBLIC] = "troop"
    size: Annotated[Size, PUBLIC] = "normal"
    rank: Annotated[Line | None, PUBLIC] = None
    cavalry: Annotated[bool, PUBLIC] = False
    commander: Annotated[bool, PUBLIC] = False
    role: Annotated[Role | None, PUBLIC] = None
    troop_type: Annotated[Line | None, PUBLIC] = field(default=None, name="type")
    base: Annotated[Base | None, PUBLIC] = None
    cost: Annotated[Cost | None, PUBLIC] = None


class Stock(Value, frozen=True, kw_only=True):
    """The player's models of one profile. None is not counted yet, which is not 0."""

    owned: Count | None = None
    painted: Count | None = None


class Faction(KeyedDocument, frozen=True, kw_only=True, tag="alterrag-faction"):
    """`by_hand` gives the keys that the user set in each profile. "id" marks a whole profile."""

    army_type: ArmyType = "regimental"
    profiles: Many[Profile] = ()
    shelf: dict[Name, Stock] = field(default_factory=dict)
    by_hand: dict[Name, Many[Line]] = field(default_factory=dict)

    def contradictions(self) -> Iterator[InputError]:
        return repeated_ids(self.profiles)
