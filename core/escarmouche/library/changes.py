"""A change to one document, and what the journal says of the gesture that it belongs to."""

import uuid
from dataclasses import dataclass, replace
from typing import Literal

from escarmouche.common.references import keeping_key
from escarmouche.common.values import Document, Value
from escarmouche.documents.ancestry import Arrival
from escarmouche.documents.kinds import kind_of
from escarmouche.library.damaged import Damaged
from escarmouche.library.sql_schema import UNTOUCHED


class Entry(Value, frozen=True):
    """A line of the library's list."""

    id: str
    kind: str
    name: str
    binned: bool
    campaign: str = ""
    npc: bool = False


@dataclass(frozen=True, slots=True)
class Stored:
    """A document, and where the library keeps it."""

    document: Document
    binned: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """None stands for a document that does not exist. `modified` is its date, if not now.

    A frozen document refuses any change, except one that `restores` an earlier copy of it.
    `arrival` is the state from another library that the change takes into account.
    """

    id: str
    before: Stored | None
    after: Stored | None
    modified: float | None = None
    restores: bool = False
    arrival: Arrival | None = None

    @staticmethod
    def adding(document: Document) -> "Change":
        return Change(uuid.uuid4().hex, None, Stored(document))

    @staticmethod
    def seeding(document: Document) -> "Change":
        """Adding what the program makes unasked, which another library's copy may replace."""
        return Change(uuid.uuid4().hex, None, Stored(document), UNTOUCHED)

    def keeping_references(self) -> "Change":
        """So that renaming a document does not unlink those that refer to it."""
        if self.before is None or self.after is None or self.restores:
            return self
        after = Stored(keeping_key(self.before.document, self.after.document), self.after.binned)
        return replace(self, after=after)

    @property
    def changes_the_list(self) -> bool:
        """Whether the document's line in the library's list differs."""
        before, after = (each and entry_of(self.id, each) for each in (self.before, self.after))
        return before != after

    def reversed(self) -> "Change":
        return Change(self.id, self.after, self.before, restores=self.restores)


def entry_of(document_id: str, stored: Stored) -> Entry:
    document = stored.document
    if isinstance(document, Damaged):
        columns = {**document.columns, "id": document_id, "binned": stored.binned}
        return Entry(*(columns[name] for name in Entry.__struct_fields__))
    return Entry(
        document_id,
        kind_of(document).id,
        document.name,
        stored.binned,
        document.campaign_key,
        getattr(document, "npc", False),
    )


@dataclass(frozen=True, slots=True)
class Gesture:
    """`step` names it, if it can be undone. `owner` is the document whose editor made it."""

    label: object = ""
    step: str = ""
    owner: str = ""
    action: Literal["do", "undo", "redo"] = "do"
