"""What a game provides for each of its kinds of document."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from escarmouche.common.chronicle import Chronicle, LogLine
from escarmouche.common.turns import Routine
from escarmouche.common.values import Document

D = TypeVar("D", bound=Document)
DocumentType = type[Document]


@dataclass(frozen=True)
class Sharing(Generic[D]):
    """`outlined` leaves out the long parts that a second, already checked document has too."""

    packed: Callable[[D], D]
    unpacked: Callable[[D], D]
    outlined: Callable[[D, D], D]


@dataclass(frozen=True)
class Registration(Generic[D]):
    type: type[D]
    # What `show` prints, as JSON and as text.
    facts: Callable[[D], dict[str, object]]
    lines: Callable[[D], Iterable[str]]
    # `upgrades[n]` turns the JSON of format n into that of n + 1, where new fields with defaults
    # are not enough. A step may meet data that needs nothing.
    upgrades: Mapping[int, Callable[[dict[str, Any]], None]] = field(default_factory=dict)
    # For a user's file: `respell` corrects its ids, then `vet` makes the slower checks.
    respell: Callable[[D], D] | None = None
    vet: Callable[[D], D] | None = None
    # For the library: a tuple that grows, to store item by item, and a copy of the document with
    # each picture passed through a function.
    long_field: str = ""
    with_pictures: Callable[[D, Callable[[bytes], bytes]], D] | None = None
    # For a kind whose parts share long rules: how it is written, and read back.
    sharing: Sharing[D] | None = None
    # The same two ways for its exchange file, if that shares more than the library's rows can.
    filing: tuple[Callable[[D], D], Callable[[D], D]] | None = None
    # The kind that holds this one's name, and what one of those becomes when this one is renamed.
    named_by: tuple[DocumentType, Callable[[Any, D, D], Document]] | None = None
    # For a search: the lines of those fields whose stored texts are not what the user reads.
    passages: Callable[[D], Mapping[str, Iterable[str]]] | None = None
    # For its campaign's journal: what an edit of a sheet has brought about.
    news: Callable[[D, D], Iterable[str]] | None = None
    # For a pack: those that come with the program, switched off.
    bundled: Callable[[], list[D]] = list
    # For a fight: its replay, how it plays on from a state, and its words if the replay's log
    # is not enough.
    chronicle: Callable[[D], Chronicle[Any]] | None = None
    routine: Callable[[Any, Random], Routine] | None = None
    log: Callable[[D], Iterable[LogLine]] | None = None
