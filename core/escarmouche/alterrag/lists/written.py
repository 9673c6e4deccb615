"""A list as a player or another program wrote it: names and prices, with no profiles yet."""

from typing import Annotated, Literal, Self

from msgspec import field
from msgspec.structs import replace

from escarmouche.alterrag.catalogue.profiles import ArmyType, Cost, Option, Profile, Role
from escarmouche.alterrag.lists.army import AlliesShare, Budget, Figures, Formation
from escarmouche.common.text import without_address
from escarmouche.common.values import (
    PRIVATE,
    PUBLIC,
    SINCE_2,
    SINCE_3,
    Count,
    Line,
    Many,
    Name,
    Prose,
    Value,
)


class WrittenOption(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One of a line's options, under the last one before it of a lesser `depth`.

    `count` and `cost` are for the whole line. With no count, each figure has one.
    """

    name: Annotated[Line, PUBLIC]
    count: Annotated[Count | None, PUBLIC] = None
    cost: Annotated[int | None, PUBLIC] = None
    depth: Annotated[Count, PUBLIC] = 0


class WrittenLine(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`cost` is the whole line's, options included.

    A roster brings its own `card`, and names in `choices` the options that cost nothing.
    """

    number: int = 0
    name: Name
    count: Figures = 1
    cost: int | None = None
    leader: bool = False
    options: Many[Option] = ()
    card: Profile | None = None
    choices: Annotated[Many[Line], SINCE_2] = ()
    # A text export names its options without their prices.
    choices_may_cost: Annotated[bool, SINCE_2] = False
    # An export's options as it gives them, which only a catalogue can make sense of.
    tree: Annotated[Many[WrittenOption], SINCE_3, PUBLIC] = ()
    # A leader who is "among" the figures counted, "beside" them, or "either" as the price says.
    led: Annotated[Literal["among", "beside", "either"] | None, SINCE_3, PUBLIC] = None


class WrittenUnit(Value, frozen=True, kw_only=True, omit_defaults=True):
    name: Line = ""
    role: Role | None = None
    formation: Formation | None = None
    lines: Many[WrittenLine]


class WrittenList(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`matches` gives the id of the profile picked for a name. `unread` are lines of its text."""

    name: Line = ""
    units: Many[WrittenUnit]
    player: Line = ""
    faction: Line = ""
    army_type: ArmyType | None = None
    budget: Budget | None = None
    total: Cost | None = None
    allies: AlliesShare = None
    # The names of the allied factions, as written.
    allied: Annotated[Line, SINCE_2] = ""
    notes: Annotated[Prose, PRIVATE] = ""
    unread: Many[Line] = ()
    # Greetings and a signature, which are no part of the list.
    courtesies: Annotated[Many[Line], SINCE_2, PRIVATE] = ()
    # The army's own choices, such as a crusade.
    choices: Annotated[Many[Line], SINCE_3, PUBLIC] = ()
    # What a roster holds beside its figures, such as a magician's book of spells.
    extras: Annotated[Many[WrittenLine], SINCE_3, PUBLIC] = ()
    matches: dict[Line, Line] = field(default_factory=dict)

    def without_secrets(self) -> Self:
        """Any line of an e-mail may hold its sender's address."""
        return replace(
            self,
            name=without_address(self.name),
            player=without_address(self.player),
            unread=tuple(map(without_address, self.unread)),
        )

    @property
    def lines(self) -> list[WrittenLine]:
        return [line for unit in self.units for line in unit.lines]
