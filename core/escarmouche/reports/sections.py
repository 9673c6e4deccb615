"""A sheet or a roster as plain sections. Text and PDF both render these, and choose no content.

`shares` are the columns' relative widths, and `align` has one of "<^>" for each column. `least`
is a number of rows, which empty ones make up for the pencil. Text ignores all three.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Named:
    """A name, followed by its detail in smaller type. Only paper has room for the line `below`."""

    name: str = ""
    detail: str = ""
    is_strong: bool = False
    below: str = ""


@dataclass(frozen=True, slots=True)
class Ticks:
    """Boxes to tick."""

    count: int
    ticked: int = 0
    per_line: int = 20
    label: str = ""


Cell = str | int | Named | Ticks


@dataclass(frozen=True, slots=True)
class Fields:
    """Labels and values, on one line."""

    items: Sequence[tuple[str, str]]
    shares: Sequence[float] = ()


@dataclass(frozen=True, slots=True)
class Figures:
    """Labels, figures and remarks. `flagged` holds the places of those that are at fault."""

    items: Sequence[tuple[str, str, str]]
    shares: Sequence[float] = ()
    flagged: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Entries:
    items: Sequence[str | Named]
    across: int = 2
    least: int = 0


@dataclass(frozen=True, slots=True)
class Rows:
    """A table. If it is `doubled`, its second half may stand beside its first.

    `details` has a text to go under each row. A small screen may show only the `main` row at first.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    shares: Sequence[float]
    align: str = ""
    least: int = 0
    doubled: bool = False
    framed: bool = False
    details: Sequence[str] = ()
    main: int | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """A framed table under a title. `remarks` holds the lines that go under each of its rows.

    `losses` has the boxes to tick for each row, where a page has room for them.
    """

    title: str
    aside: str
    table: Rows
    lead: Sequence[str] = ()
    remarks: Sequence[Sequence[str]] = ()
    losses: Sequence[Ticks] = ()


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    style: str = "body"


Part = Fields | Figures | Entries | Rows | Card | Prose | Ticks


class Section:
    """A part that is None is left out. A section with no part is left out whole."""

    def __init__(self, title: str, *parts: Part | None, is_private: bool = False) -> None:
        self.title, self.is_private = title, is_private
        self.parts = [each for each in parts if each is not None]


@dataclass(frozen=True, slots=True)
class Outline:
    """`sections` are in reading order, under keys by which a page may place some of them."""

    name: str
    subtitle: Sequence[str]
    sections: Mapping[str, Section]
    aside: Sequence[str] = ()
    footnote: str = ""
    portrait: bytes = b""

    def without(self, keys: Collection[str]) -> "Outline":
        """Those sections stay under their keys, with nothing in them."""
        kept = {key: Section("") if key in keys else each for key, each in self.sections.items()}
        return replace(self, sections=kept)


def notes(title: str, text: str, *, is_private: bool = False) -> Section:
    return Section(title, Prose(text) if text.strip() else None, is_private=is_private)
