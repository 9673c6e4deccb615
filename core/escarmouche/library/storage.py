"""The library: one way to read, and one way to write."""

import datetime
import os
import tempfile
import time
import uuid
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import (
    Connection,
    LargeBinary,
    Row,
    bindparam,
    cast,
    delete,
    insert,
    select,
    update,
)

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.common.progress import Progress, counted, unwatched
from escarmouche.common.text import sort_key
from escarmouche.common.values import Document
from escarmouche.documents.kinds import KINDS
from escarmouche.library import backups, journal, lineage, thinning
from escarmouche.library.assets import lacking_pictures
from escarmouche.library.backup_schedule import Schedule
from escarmouche.library.bodies import RECENT_DOCUMENTS, Bodies, Decoded
from escarmouche.library.changes import Change, Entry, Gesture, Stored, entry_of
from escarmouche.library.damaged import Damaged, read_damaged, write_damaged
from escarmouche.library.database import open_database
from escarmouche.library.faults import MovedError, explaining_faults, newer_version
from escarmouche.library.memo import Memo, stamp_in
from escarmouche.library.sql_schema import DOCUMENTS, PREFERENCES

_NO_GESTURE = Gesture()
_READ_TOGETHER = 50
_MOST_RELISTED = 100  # past which sorting anew is quicker
# Built once, since every edit waits for them.
_IS_IT = DOCUMENTS.c.id == bindparam("key")
_ROWS = select(*(cast(each, LargeBinary) if each.name == "body" else each for each in DOCUMENTS.c))
_READ = _ROWS.where(_IS_IT)
_READ_SEVERAL = _ROWS.where(DOCUMENTS.c.id.in_(bindparam("keys", expanding=True)))
_INSERT = insert(DOCUMENTS)
_UPDATE = update(DOCUMENTS).where(_IS_IT)
_DELETE = delete(DOCUMENTS).where(_IS_IT)


def _refuse_if_frozen(change: Change) -> None:
    if change.before and change.after and not change.restores:
        old = change.before.document
        if old.frozen_reason and change.after.document != old:
            raise InputError(old.frozen_reason, old.name)


def listing_order(entry: Entry) -> tuple[str, str]:
    return sort_key(entry.name), entry.id


def _relisted(
    entries: list[Entry], lines: Sequence[tuple[Entry | None, Entry | None]]
) -> list[Entry]:
    """The same list if no line changed, else a copy with each at its new place."""
    changed = [(old, new) for old, new in lines if old != new]
    entries = list(entries) if changed else entries
    for old, new in changed:
        if old:
            del entries[bisect_left(entries, listing_order(old), key=listing_order)]
        if new:
            insort(entries, new, key=listing_order)
    return entries


@contextmanager
def _naming(row: Row[Any]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.within(row.name) from None


class ConflictError(InputError):
    """A document is no longer as the writer last saw it."""


class Library:
    """Any thread may use it. They take turns, a transaction at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = RLock()
        # Holds a copy of the open library, once another file has been written over it.
        self._refuge: tempfile.TemporaryDirectory[str] | None = None
        self._open()
        self._listed: tuple[object, list[Entry]] = None, []
        self.memo = Memo()
        self._has_written = False
        self._schedule = Schedule(path, lambda: not self.entries())
        # Why the latest dated backup failed, if it did. That never holds back an edit.
        self.backup_fault: InputError | None = None
        try:
            self.entries()  # which refuses a kind from a newer version before anything is written
        except InputError:
            self.close()
            raise

    def _open(self) -> None:
        self._engine = open_database(self.path)
        self._writer = self._engine.execution_options(writes=True)
        self._bodies = Bodies()
        with explaining_faults(self.path), self._engine.connect() as connection:
            self._file = self.path.stat()
            # Each stamp seen since, and each document written, after how many of those stamps.
            self._stamps = [stamp_in(connection)]
        self._written: dict[str, tuple[int, Stored | None]] = {}

    def close(self) -> None:
        with self._schedule.busy:  # one that another thread is making
            pass
        if self._has_written:
            self._has_written = False
            with suppress(InputError):  # it is done again at the next closing
                self.thin_history(backups.now().date())
            self._back_up_if_due("earlier" if self.move_fault else "closing")
        with self._turn:
            self._engine.dispose()
        self._leave_refuge()

    def thin_history(self, today: datetime.date) -> None:
        with self.transaction(writes=True) as connection:
            thinning.thin(connection, today, partial(self.present, connection))

    def present(self, connection: Connection, document_id: str) -> Document | None:
        """None if it is deleted or damaged."""
        stored = self._readable(connection, connection.execute(_READ, {"key": document_id}).first())
        return stored.document if stored else None

    def _leave_refuge(self) -> None:
        if self._refuge:
            self._refuge.cleanup()
            self._refuge = None

    def _watch_file(self) -> None:
        """A file that is copied over the library keeps its place on the disk, so it is read."""
        try:
            status = self.path.stat()
        except OSError:
            return
        is_in_place = os.path.samestat(self._file, status) and not self._refuge
        if not is_in_place or lineage.signature(status) == lineage.signature(self._file):
            return
        with explaining_faults(self.path):
            stamp = lineage.stamp_after(self.path, self._stamps[-1])
        self._engine.dispose()
        if stamp is None:
            self._rebuild()
            return
        self._file = status
        if stamp != self._stamps[-1]:
            self._stamps.append(stamp)

    def _rebuild(self) -> None:
        """What was overwritten is made again from its latest backup and the edits made since."""
        backup, place = lineage.own_backup(self.path, self._stamps)
        refuge = tempfile.TemporaryDirectory()
        path = Path(refuge.name) / self.path.name
        if backup:
            backups.copy_database(backup.path, path)
        with closing(Library(path)) as copy:
            held = {each.id for each in copy.entries()}
            copy.commit(
                [
                    Change(
                        key, copy.load_anyway(key) if key in held else None, after, restores=True
                    )
                    for key, (count, after) in self._written.items()
                    if count > place
                ]
            )
        self._refuge, self._engine, self._bodies = refuge, open_database(path), Bodies()
        self._back_up_if_due("earlier")

    @property
    def move_fault(self) -> MovedError | None:
        """Reading then goes on from the open file, but SQLite refuses to write."""
        with self._turn, suppress(InputError):
            self._watch_file()
        if self._refuge:
            return MovedError(self.path)
        if os.name == "nt":  # where an open file cannot be moved
            return None
        with suppress(OSError):
            if os.path.samestat(self._file, self.path.stat()):
                return None
        return MovedError(self.path)

    def recover_from_move(self, *, keep_open_one: bool) -> None:
        """Write the open library at its path again, or else take the file that is now there.

        Neither is lost: the open one is backed up, and a file in the way is set aside.
        """
        backup, old = self.back_up("earlier"), self._engine
        if keep_open_one:
            backups.set_aside(self.path, "replaced")
            backups.copy_database(backup.path, self.path)
        else:
            Library(self.path).close()  # which refuses a damaged or a newer one
        self._open()
        old.dispose()
        self._leave_refuge()

    def back_up(self, reason: backups.Reason) -> backups.Backup:
        with (
            self._turn,
            explaining_faults(self.path),
            closing(self._engine.raw_connection()) as connection,
        ):
            return backups.make_backup(self.path, reason, connection.driver_connection)

    def _back_up_if_due(self, reason: backups.Reason) -> None:
        self.backup_fault = None
        try:
            if reason == "earlier" or backups.is_due(self.path, reason):
                self.back_up(reason)
        except InputError as error:
            self.backup_fault = error

    def _back_up_before_a_change(self) -> None:
        with self._schedule.busy:
            for reason in self._schedule.to_check():
                self._back_up_if_due(reason)
                if self.backup_fault:
                    return

    def backup_ahead(self) -> Callable[[], None] | None:
        """What a change would soon have to wait for, as a job that any thread must then run."""
        if not self._turn.acquire(blocking=False):  # another thread is busy with the library
            return None
        try:
            return None if self.move_fault else self._schedule.job_ahead()
        finally:
            self._turn.release()

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[Connection]:
        with self._turn:
            self._watch_file()
            if writes and (fault := self.move_fault):
                raise fault
            engine = self._writer if writes else self._engine
            with explaining_faults(self.path), engine.begin() as connection:
                yield connection
            if writes:
                with suppress(OSError):
                    if os.path.samestat(self._file, status := self.path.stat()):
                        self._file = status

    def entries(self) -> list[Entry]:
        """Every document, binned ones too, in dictionary order."""
        with self.transaction() as connection:
            stamp = stamp_in(connection)
            if stamp == self._listed[0]:
                return self._listed[1]
            rows = connection.execute(
                select(*(DOCUMENTS.c[name] for name in Entry.__struct_fields__))
            )
            entries = [Entry(*row) for row in rows.all()]
        if not {entry.kind for entry in entries} <= KINDS.keys():
            raise newer_version(self.path)
        self._listed = stamp, sorted(entries, key=listing_order)
        return self._listed[1]

    def dates(self) -> dict[str, float]:
        """When each document last changed."""
        with self.transaction() as connection:
            rows = connection.execute(select(DOCUMENTS.c.id, DOCUMENTS.c.modified))
            return {row.id: row.modified for row in rows}

    def decoder(self, document_id: str) -> Callable[[], Decoded]:
        """The long part of `load`, as a job that any thread can run."""
        with self.transaction() as connection:
            row = self._row(connection, document_id)
            with _naming(row):
                return _naming(row)(self._bodies.decoder(connection, row))

    def load(self, document_id: str, ahead: Decoded | None = None) -> Stored:
        """`ahead` is what its `decoder` gave."""
        with self.transaction() as connection:
            return self._stored(connection, self._row(connection, document_id), ahead)

    @staticmethod
    def _row(connection: Connection, document_id: str) -> Row[Any]:
        if (row := connection.execute(_READ, {"key": document_id}).first()) is None:
            raise InputError(Message("This document is no longer in the library."))
        return row

    def load_anyway(self, document_id: str) -> Stored:
        """A damaged one comes as `Damaged`, which can be moved or deleted but not shown."""
        with self.transaction() as connection:
            row = connection.execute(_READ, {"key": document_id}).first()
            if row and self._readable(connection, row) is None:
                return Stored(read_damaged(connection, row), row.binned)
        return self.load(document_id)

    def lacking_pictures(self) -> list[Entry]:
        """Those whose picture is lost, as when a dated backup was copied without its folder."""
        with self.transaction() as connection:
            ids = lacking_pictures(connection)
        return [each for each in self.entries() if each.id in ids]

    def readable(self, entries: Iterable[Entry]) -> tuple[list[Document], list[InputError]]:
        """Their documents, and the fault of each damaged one, which holds back no other."""
        documents, faults = [], []
        for entry in entries:
            try:
                documents.append(self.load(entry.id).document)
            except InputError as error:
                faults.append(error)
        return documents, faults

    def documents(
        self, *kinds: type[Document], progress: Progress = unwatched
    ) -> dict[str, Stored]:
        """Those outside the bin, by id. A damaged one is left out."""
        tags = {kind.__struct_config__.tag for kind in kinds}
        return self.several(
            [e.id for e in self.entries() if e.kind in tags and not e.binned], progress
        )

    def several(self, ids: Sequence[str], progress: Progress = unwatched) -> dict[str, Stored]:
        """By id, in that order. One that is damaged or gone is left out."""
        found = {}
        # So many would only push out the documents that are being edited.
        keeps = len(ids) <= RECENT_DOCUMENTS
        for start in counted(range(0, len(ids), _READ_TOGETHER), progress):
            with self.transaction() as connection:
                keys = {"keys": ids[start : start + _READ_TOGETHER]}
                rows, decoders = connection.execute(_READ_SEVERAL, keys).all(), []
                for row in rows:
                    with suppress(InputError):
                        decoders.append((row, self._bodies.decoder(connection, row)))
            decoded = []
            for row, decode in decoders:  # while other threads may use the library
                with suppress(InputError):
                    decoded.append((row, decode()))
            with self.transaction() as connection:
                for row, ahead in decoded:
                    document = self._bodies.read(connection, row, ahead, keeps=keeps)
                    found[row.id] = Stored(document, row.binned)
        return {key: found[key] for key in ids if key in found}

    def commit(self, changes: Sequence[Change], gesture: Gesture = _NO_GESTURE) -> None:
        """Store all the changes or none, and never over an edit that the caller has not seen."""
        if changes:
            with self._turn:
                self._commit(changes, gesture)

    def _commit(self, changes: Sequence[Change], gesture: Gesture) -> None:
        if not self.move_fault:
            self._back_up_before_a_change()
        with self.transaction(writes=True) as connection:
            old_stamp = lineage.stamp_commit(connection, stamp := uuid.uuid4().int % 2**31)
            lines = [self._write(connection, change, gesture) for change in changes]
        self._has_written = True
        self._written |= {each.id: (len(self._stamps), each.after) for each in changes}
        self._stamps.append(stamp)
        self.memo.follow(old_stamp, stamp, {each.kind for line in lines for each in line if each})
        if old_stamp == self._listed[0] and len(lines) <= _MOST_RELISTED:
            self._listed = stamp, _relisted(self._listed[1], lines)

    def _write(
        self, connection: Connection, change: Change, gesture: Gesture
    ) -> tuple[Entry | None, Entry | None]:
        """Gives the document's line of the list, before and after."""
        key = {"key": change.id}
        row = connection.execute(_READ, key).first()
        held = self._readable(connection, row)
        if row and change.before and isinstance(change.before.document, Damaged):
            held = Stored(read_damaged(connection, row), row.binned)
        if held != change.before:
            message = Message(
                "It has been changed or removed since, perhaps by another window or a "
                "command. Check it, then try again."
            )
            raise ConflictError(message, row.name if row else "")
        _refuse_if_frozen(change)
        # First, so that the past holds on to a picture before the document lets go of it.
        journal.record(connection, change, gesture)
        old = Entry(row.id, row.kind, row.name, row.binned, row.campaign, row.npc) if row else None
        if change.after is None:
            connection.execute(_DELETE, key)
            self._bodies.delete(connection, change.id)
            return old, None
        document = change.after.document
        new = entry_of(change.id, change.after)
        if isinstance(document, Damaged):
            write_damaged(connection, document, binned=change.after.binned)
            return old, new
        in_parts = change.before.document if change.before and row and row.part_count else None
        columns = asdict(new) | self._bodies.write(connection, change.id, document, in_parts)
        # Later than the version that it replaces, even if that one's clock was ahead.
        now = max(time.time(), row.modified + 0.001 if row else 0)
        columns["modified"] = now if change.modified is None else change.modified
        if row is None:
            connection.execute(_INSERT, columns)
        else:
            del columns["id"]
            connection.execute(_UPDATE, {**key, **columns})
        return old, new

    def preference(self, key: str) -> str | None:
        with self.transaction() as connection:
            value = connection.scalar(select(PREFERENCES.c.value).where(PREFERENCES.c.key == key))
        return None if value is None else str(value)

    def set_preference(self, key: str, value: str) -> None:
        with self.transaction(writes=True) as connection:
            connection.execute(
                insert(PREFERENCES).prefix_with("OR REPLACE"), {"key": key, "value": value}
            )

    def _readable(self, connection: Connection, row: Row[Any] | None) -> Stored | None:
        """A damaged document counts as absent, so that a backup can bring it back."""
        with suppress(InputError):
            return self._stored(connection, row) if row else None
        return None

    def _stored(
        self, connection: Connection, row: Row[Any], ahead: Decoded | None = None
    ) -> Stored:
        with _naming(row):
            return Stored(self._bodies.read(connection, row, ahead), row.binned)
