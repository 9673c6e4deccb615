"""The library: one way to read, and one way to write."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.text import sort_key
from escarmouche.common.values import Document, Gathering
from escarmouche.exchange.documents import decode, encode
from escarmouche.exchange.kinds import kind_of
from escarmouche.library.database import explaining_faults, open_database
from escarmouche.library.tables import DocumentRow, PreferenceRow

_RECENT_DOCUMENTS = 16


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the library's list."""

    id: str
    kind: str
    name: str
    binned: bool
    campaign: str = ""


@dataclass(frozen=True, slots=True)
class Stored:
    """A document, and where the library keeps it."""

    document: Document
    binned: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """None stands for a document that does not exist."""

    id: str
    before: Stored | None
    after: Stored | None

    @staticmethod
    def adding(document: Document) -> "Change":
        return Change(uuid.uuid4().hex, None, Stored(document))

    def reversed(self) -> "Change":
        return Change(self.id, self.after, self.before)


class ConflictError(InputError):
    """A document is no longer as the writer last saw it."""


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = open_database(path)
        self._writer = self._engine.execution_options(writes=True)
        # Bodies with what they decode to, so that each edit of a long fight decodes it only once.
        self._recent: dict[str, tuple[str, Document]] = {}

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _session(self, *, writes: bool = False) -> Iterator[Session]:
        engine = self._writer if writes else self._engine
        with explaining_faults(self.path), Session(engine) as session, session.begin():
            yield session

    def entries(self) -> list[Entry]:
        """Every document, binned ones too, in dictionary order."""
        table = DocumentRow
        query = select(table.id, table.kind, table.name, table.binned, table.campaign)
        with self._session() as session:
            entries = [Entry(*row) for row in session.execute(query)]
        return sorted(entries, key=lambda entry: sort_key(entry.name))

    def load(self, document_id: str) -> Stored:
        with self._session() as session:
            stored = self._stored(session.get(DocumentRow, document_id))
        if stored is None:
            raise InputError(Message("This document is no longer in the library."))
        return stored

    def additions(self, documents: Sequence[Document]) -> list[Change]:
        """The changes that add documents.

        A campaign that the library already has gets a new key, and the members that come with it
        follow, so that importing or duplicating it never merges two parties.
        """
        entries = self.entries()
        keys = {}
        for campaign in (each for each in documents if isinstance(each, Gathering)):
            same = (kind_of(campaign).id, campaign.key)
            if any((entry.kind, entry.campaign) == same for entry in entries):
                keys[campaign.key] = uuid.uuid4().hex

        def rekeyed(document: Document) -> Document:
            field = "key" if isinstance(document, Gathering) else "campaign"
            key = keys.get(document.campaign_key)
            return replace(document, **{field: key}) if key else document

        return [Change.adding(rekeyed(document)) for document in documents]

    def commit(self, changes: Sequence[Change]) -> None:
        """Store all the changes or none, and never over an edit that the caller has not seen."""
        with self._session(writes=True) as session:
            for change in changes:
                row = session.get(DocumentRow, change.id)
                if self._stored(row) != change.before:
                    message = Message("It has been changed or removed since.")
                    raise ConflictError(message, row.name if row else "")
                if change.after is not None:
                    session.add(self._filled(row or DocumentRow(id=change.id), change.after))
                elif row is not None:
                    session.delete(row)

    def preference(self, key: str) -> str | None:
        with self._session() as session:
            return session.scalar(select(PreferenceRow.value).where(PreferenceRow.key == key))

    def set_preference(self, key: str, value: str) -> None:
        with self._session(writes=True) as session:
            session.merge(PreferenceRow(key=key, value=value))

    def _remember(self, document_id: str, body: str, document: Document) -> None:
        self._recent.pop(document_id, None)
        self._recent[document_id] = body, document
        if len(self._recent) > _RECENT_DOCUMENTS:
            del self._recent[next(iter(self._recent))]

    def _stored(self, row: DocumentRow | None) -> Stored | None:
        if row is None:
            return None
        body, document = self._recent.get(row.id, ("", None))
        if document is None or body != row.body:
            try:
                document = decode(row.body)
            except InputError as error:
                raise error.within(row.name) from None
            self._remember(row.id, row.body, document)
        return Stored(document, row.binned)

    def _filled(self, row: DocumentRow, stored: Stored) -> DocumentRow:
        body = encode(stored.document)
        decode(body)  # nothing is stored that could not be opened again
        row.kind = kind_of(stored.document).id
        row.name = stored.document.name
        row.campaign = stored.document.campaign_key
        row.binned = stored.binned
        row.body = body.decode()
        self._remember(row.id, row.body, stored.document)
        return row
