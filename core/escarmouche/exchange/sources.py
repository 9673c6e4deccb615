"""What was recognised in a file or a paste, with the choices that the user may correct."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from escarmouche.alterrag.catalogue.profiles import Answers
from escarmouche.alterrag.lists.written import WrittenList
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.values import CampaignDocument, Document
from escarmouche.documents.ancestry import Arrival, Kinship

Values = dict[str, Any]
Subject = Literal["profiles", "creatures", "careers", "gear", "characters"]


@dataclass(frozen=True, slots=True)
class LineReading:
    """What a line of a typed text was taken for. A `doubtful` one was not wholly understood."""

    number: int
    text: str
    meaning: Message
    doubtful: bool = False


@dataclass(frozen=True, kw_only=True)
class Source:
    """`origin` is the file's name. `target_id` is the library's document to update or draw from.

    Only with `may_drop` does it take away players, rounds, journal lines, turns or a newer pack.
    A text whose `encoding` is in doubt has `read_in`, which reads it again in another.
    One that only serves other files says how in `purpose`.
    A typed text accounts for its `lines`, and a table for the `titles` above its headings.
    """

    origin: str = ""
    name: str = ""
    warnings: tuple[str, ...] = ()
    target_id: str | None = None
    keep_by_hand: bool = True
    remove_gone: bool = False
    replaces_namesake: bool = False
    may_drop: bool = False
    accepted_lists: frozenset[str] = frozenset()
    encoding: str = ""
    purpose: str = ""
    read_in: "Callable[[str], Source] | None" = field(default=None, compare=False)
    lines: tuple[LineReading, ...] = ()
    titles: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DocumentSource(Source):
    """With a `kinship`, the library has another state of it. `turned` is as `merged` takes it."""

    document: Document
    unknown_keys: tuple[str, ...] = ()
    arrival: Arrival | None = None
    kinship: Kinship | None = None
    merges: bool = False
    turned: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class AnswersSource(Source):
    """A club's answers on the profiles of the faction that `name` names."""

    answers: tuple[Answers, ...]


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
    # The one that its characters join.
    campaign: CampaignDocument | None = None
    lacks_files: bool = False


@dataclass(frozen=True, kw_only=True)
class ListSource(Source):
    """`text` is a typed list's own."""

    written: WrittenList
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class UnreadableSource(Source):
    """A member of an archive that does not stop the reading of the others."""

    error: InputError
