"""What was recognised in a file or a paste, with the choices that the user may correct."""

from dataclasses import dataclass, field
from typing import Any, Literal

from escarmouche.alterrag.army import Formation
from escarmouche.alterrag.profiles import ArmyType, Option, Profile, Role
from escarmouche.common.language import Message
from escarmouche.common.values import Document

Values = dict[str, Any]
Subject = Literal["profiles", "creatures", "careers", "gear", "characters"]


@dataclass(frozen=True, kw_only=True)
class Source:
    """`origin` is the file's name. `faction` is the id of the one to update or to draw from."""

    origin: str = ""
    name: str = ""
    warnings: tuple[str, ...] = ()
    faction: str | None = None
    keep_by_hand: bool = True
    remove_gone: bool = False
    accepted_lists: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class DocumentSource(Source):
    document: Document


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is 0 where the source has no rows. `known` holds what no cell says."""

    number: int
    cells: tuple[str, ...]
    known: Values = field(default_factory=dict)
    included: bool = True
    fault: Message | None = None


@dataclass(frozen=True, kw_only=True)
class TableSource(Source):
    """`mapping` has a column's key, or "", for each heading.

    A catalogue cannot be corrected by its user, so its unreadable cells do not stop the import.
    """

    subject: Subject
    headings: tuple[str, ...]
    mapping: tuple[str, ...]
    rows: tuple[Row, ...]
    is_catalogue: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """Figures as a list names them. `cost` is the whole line's, options included."""

    number: int = 0
    name: str
    count: int = 1
    cost: int | None = None
    leader: bool = False
    options: tuple[Option, ...] = ()
    card: Profile | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    name: str = ""
    role: Role | None = None
    formation: Formation | None = None
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class ListSource(Source):
    """`matches` gives the id of the profile that the user picked for a name.

    It is not whole if some line of its text could not be read.
    """

    groups: tuple[Group, ...]
    player: str = ""
    faction_name: str = ""
    army_type: ArmyType | None = None
    budget: int | None = None
    total: int | None = None
    notes: str = ""
    is_whole: bool = True
    matches: dict[str, str] = field(default_factory=dict)

    @property
    def lines(self) -> list[Line]:
        return [line for group in self.groups for line in group.lines]
