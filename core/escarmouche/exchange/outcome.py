"""What one imported file gives, before anything is stored."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from escarmouche.alterrag.catalogue.updates import Revision
from escarmouche.alterrag.lists.army import Army
from escarmouche.common.errors import InputError
from escarmouche.common.language import labelled
from escarmouche.common.values import Document
from escarmouche.content.entries import Entry
from escarmouche.documents.merging import Merge
from escarmouche.exchange.sources import (
    Source,
)

if TYPE_CHECKING:
    from escarmouche.alterrag.lists.drafting import Draft


@dataclass(frozen=True, slots=True)
class AffectedList:
    """`gone` names the profiles that it uses and that the faction would no longer have."""

    id: str
    before: Army
    after: Army
    gone: tuple[str, ...]


@dataclass(slots=True)
class Outcome:
    """What one source gives. `documents` are by id, whether new or revised."""

    number: int
    source: Source
    documents: dict[str, Document] = field(default_factory=dict)
    revisions: list[Revision] = field(default_factory=list)
    entries: list[tuple[Entry | None, Entry]] = field(default_factory=list)
    lists: list[AffectedList] = field(default_factory=list)
    draft: "Draft | None" = None
    faction: str = ""
    warnings: list[str] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)
    # How it differs from the one document that it replaces or could replace, if there is one.
    differences: list[str] = field(default_factory=list)
    can_replace: bool = False
    # The ids of the documents whose place it takes, and what it only drops from them if it may.
    replaced: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    # The merge that it makes, or that it could make if asked.
    merge: Merge | None = None
    # The names in it that no table has.
    unmatched: list[str] = field(default_factory=list)

    @property
    def new_id(self) -> str:
        """The same at each planning, so that a list can name a faction that comes with it."""
        return f"new {self.number}.{len(self.documents)}"

    def add(self, document: Document) -> None:
        self.documents[self.new_id] = document

    @property
    def located_warnings(self) -> list[str]:
        origin = self.source.origin
        return [labelled(origin, text) if origin else text for text in self.warnings]
