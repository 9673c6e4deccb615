"""What a game provides for each of its kinds of document."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from escarmouche.common.chronicle import Chronicle, LogLine
from escarmouche.common.values import Document

D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Registration(Generic[D]):
    type: type[D]
    # What `show` prints, as JSON and as text.
    facts: Callable[[D], dict[str, object]]
    lines: Callable[[D], Iterable[str]]
    # For a user's file: `respell` corrects its ids, then `vet` makes the slower checks.
    respell: Callable[[D], D] | None = None
    vet: Callable[[D], D] | None = None
    # For a fight: its replay, and its words if the replay's log is not enough.
    chronicle: Callable[[D], Chronicle[Any]] | None = None
    log: Callable[[D], Iterable[LogLine]] | None = None
