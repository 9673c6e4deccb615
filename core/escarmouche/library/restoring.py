"""The whole library as one file, and bringing back what such a file or a backup holds."""

import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.settings import Settings
from escarmouche.common.values import Document
from escarmouche.documents.comparison import compared, summary
from escarmouche.library.backup_pictures import mend_pictures
from escarmouche.library.backups import (
    Backup,
    backup_folder,
    backups_of,
    copy_database,
    keep_as_earlier,
    latest_good,
    move_database,
    set_aside,
)
from escarmouche.library.database import migrate
from escarmouche.library.faults import explaining_faults
from escarmouche.library.sql_schema import UNTOUCHED
from escarmouche.library.storage import Change, Entry, Library, Stored

SUFFIX = ".escarmouche"
_SETTINGS = "settings"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`unreadable` are the documents that are damaged in it. Those of `pictureless` lack one."""

    documents: dict[str, tuple[Entry, Stored]]
    settings: Settings | None
    unreadable: tuple[Entry, ...]
    dates: dict[str, float]
    pictureless: tuple[Entry, ...]

    @property
    def problems(self) -> list[str]:
        problems = [
            labelled(each.name, tr("The stored document is damaged.")) for each in self.unreadable
        ]
        if self.pictureless:
            problems.append(lost_pictures_text(self.pictureless))
        return problems

    @property
    def is_backup(self) -> bool:
        """Only a library file carries settings."""
        return self.settings is None


@dataclass(frozen=True, slots=True)
class Difference:
    """`missing` is deleted, binned or damaged now. A `newer` one goes to the bin if restored.

    A `placeholder` is an example or an empty table, never edited, whose namesake comes in.
    """

    state: Literal["missing", "changed", "newer", "placeholder"]
    entry: Entry
    change: Change
    is_later_here: bool = False

    # How the library's copy would change, in words.
    details: tuple[str, ...] = ()
    drops_play: bool = False

    def is_advised(self, *, going_back: bool) -> bool:
        """Only a backup is meant to take the place of later work."""
        return self.state != "newer" and (going_back or not self.holds_more)

    @property
    def holds_more(self) -> bool:
        """Whatever the clocks say, a copy with more rounds, turns or lines is not the older."""
        return self.is_later_here or self.drops_play


def lost_pictures_text(entries: Iterable[Entry]) -> str:
    return tr(
        "A picture is missing or damaged in: {names}. A dated backup needs the folder “pictures” "
        "beside it.",
        names=some_of([each.name for each in entries]),
    )


def is_library_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False


def save_whole(library: Path, target: Path, settings: Settings) -> None:
    if target.exists() and target.samefile(library):
        raise InputError(Message("This is the library itself. Choose another file."), str(target))
    row = _SETTINGS, msgspec.json.encode(settings).decode()
    copy_database(
        library, target, lambda copy: copy.execute("REPLACE INTO preferences VALUES (?, ?)", row)
    )


def read_snapshot(path: Path, lender: Path | None = None) -> Snapshot:
    """From a copy, which may be migrated while the file stays as it is.

    The `lender` is a library, which gives the pictures that the file lacks.
    """
    documents, unreadable = {}, []
    if not path.is_file() or not path.stat().st_size:
        raise InputError(Message("This is not an Escarmouche library."), str(path))
    with tempfile.TemporaryDirectory() as folder:
        mend = partial(mend_pictures, library=lender or path, backups=backup_folder(lender or path))
        copy_database(path, copy := Path(folder) / "copy.sqlite", mend)
        try:
            with closing(Library(copy)) as library:
                for entry in library.entries():
                    try:
                        documents[entry.id] = entry, library.load(entry.id)
                    except InputError:
                        unreadable.append(entry)
                saved, dates = library.preference(_SETTINGS), library.dates()
                pictureless = tuple(library.lacking_pictures())
        except InputError as error:
            raise InputError(error.message, str(path)) from None
    settings = None
    with suppress(msgspec.DecodeError):
        settings = msgspec.json.decode(saved or "", type=Settings)
    return Snapshot(documents, settings, tuple(unreadable), dates, pictureless)


def with_earlier_copies(snapshot: Snapshot, library: Library) -> Snapshot:
    """A document that was already damaged when the backup was made comes from an older one."""
    wanted = {each.id for each in snapshot.unreadable if _is_damaged(library, each.id)}
    for backup in backups_of(library.path) if wanted else ():
        with suppress(InputError):
            earlier = read_snapshot(backup.path, library.path)
            found = wanted & earlier.documents.keys()
            snapshot = replace(
                snapshot,
                documents=snapshot.documents | {key: earlier.documents[key] for key in found},
                dates=snapshot.dates | {key: earlier.dates[key] for key in found},
                unreadable=tuple(each for each in snapshot.unreadable if each.id not in found),
            )
            if not (wanted := wanted - found):
                break
    return snapshot


def _is_damaged(library: Library, key: str) -> bool:
    entries = [each for each in library.entries() if each.id == key]
    return bool(library.readable(entries)[1])


def _with_pictures_of(good: Document, lacking: Document) -> Document:
    """A picture that a backup has lost never erases the one that the library has."""
    names = (name for name in ("portrait", "backdrop") if hasattr(lacking, name))
    pictures = {name: getattr(lacking, name) or getattr(good, name) for name in names}
    return msgspec.structs.replace(lacking, **pictures)


def differences(library: Library, snapshot: Snapshot) -> list[Difference]:
    present: dict[str, tuple[Entry, Stored]] = {}
    for entry in library.entries():
        with suppress(InputError):
            present[entry.id] = entry, library.load(entry.id)
    found, dates = [], library.dates()
    for key, (entry, old) in snapshot.documents.items():
        new, date = present[key][1] if key in present else None, snapshot.dates[key]
        if new and entry in snapshot.pictureless:
            old = replace(old, document=_with_pictures_of(new.document, old.document))
        if new != old:
            is_missing = new is None or (new.binned and not old.binned)
            is_later = new is not None and dates[key] > max(0, date)
            change = Change(key, new, old, date, restores=True)
            changed = compared(new.document, old.document) if new else []
            found.append(
                Difference(
                    "missing" if is_missing else "changed",
                    entry,
                    change,
                    is_later,
                    tuple(summary(changed)),
                    any(each.drops_play for each in changed),
                )
            )
    coming = {(each.entry.kind, each.entry.name) for each in found if not each.entry.binned}
    in_use = {entry.campaign for entry, _ in present.values() if dates[entry.id] != UNTOUCHED}
    for key, (entry, new) in present.items():
        if key in snapshot.documents or new.binned:
            continue
        is_unused = dates[key] == UNTOUCHED and entry.campaign not in in_use - {""}
        if is_unused and (entry.kind, entry.name) in coming:
            found.append(Difference("placeholder", entry, Change(key, new, None)))
        else:
            found.append(Difference("newer", entry, Change(key, new, replace(new, binned=True))))
    return found


def changes_for(library: Library, chosen: Iterable[Difference]) -> list[Change]:
    """What they replace is backed up first, so that a restoration can itself be restored."""
    if changes := [each.change for each in chosen]:
        library.back_up("restore")
    return changes


def replace_damaged(library: Path, backup: Backup | None) -> Path | None:
    """Set the library aside, and put the backup or an empty one in its place.

    Gives the damaged file's new path, unless it was missing.
    """
    aside = set_aside(library)  # even if only its journal is left
    try:
        if backup:
            copy_database(
                backup.path,
                library,
                partial(mend_pictures, library=aside, backups=backup_folder(library)),
            )
        else:
            if last := latest_good(library):
                keep_as_earlier(last)
            with explaining_faults(library):
                migrate(library)
    except InputError:
        move_database(aside, library)
        raise
    return aside if aside.exists() else None
