"""The whole library as one file, and bringing back what such a file or a backup holds."""

import tempfile
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import msgspec

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message, labelled, some_of, tr
from escarmouche.common.settings import Settings
from escarmouche.library import journal
from escarmouche.library.backup_pictures import mend_pictures
from escarmouche.library.backups import (
    Backup,
    backup_folder,
    backups_of,
    copy_database,
    is_dated_backup,
    keep_as_earlier,
    latest_good,
    move_database,
    set_aside,
)
from escarmouche.library.changes import Entry, Stored
from escarmouche.library.database import migrate
from escarmouche.library.faults import explaining_faults
from escarmouche.library.journal import State
from escarmouche.library.past import states_of
from escarmouche.library.storage import Library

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
    states: dict[str, list[State]]
    # Only a dated backup is meant to take the place of later work. Any other library is merged.
    is_backup: bool

    @property
    def problems(self) -> list[str]:
        problems = [
            labelled(each.name, tr("The stored document is damaged.")) for each in self.unreadable
        ]
        if self.pictureless:
            problems.append(lost_pictures_text(self.pictureless))
        return problems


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


def save_whole(library: Library, target: Path, settings: Settings) -> None:
    if target.exists() and target.samefile(library.path):
        raise InputError(Message("This is the library itself. Choose another file."), str(target))
    row = _SETTINGS, msgspec.json.encode(settings).decode()
    with suppress(InputError), library.transaction(writes=True) as connection:
        journal.share(connection)
    copy_database(
        library.path,
        target,
        lambda copy: copy.execute("REPLACE INTO preferences VALUES (?, ?)", row),
    )


def read_snapshot(path: Path, lender: Path | None = None) -> Snapshot:
    """From a copy, which may be migrated while the file stays as it is.

    The `lender` is a library, which gives the pictures that the file lacks.
    """
    if not path.is_file() or not path.stat().st_size:
        raise InputError(Message("This is not an Escarmouche library."), str(path))
    with tempfile.TemporaryDirectory() as folder:
        mend = partial(mend_pictures, library=lender or path, backups=backup_folder(lender or path))
        copy_database(path, copy := Path(folder) / "copy.sqlite", mend)
        try:
            with closing(Library(copy)) as library:
                entries = library.entries()
                held = library.several([each.id for each in entries])
                documents = {each.id: (each, held[each.id]) for each in entries if each.id in held}
                unreadable = [each for each in entries if each.id not in held]
                saved, dates = library.preference(_SETTINGS), library.dates()
                pictureless, states = tuple(library.lacking_pictures()), states_of(library)
        except InputError as error:
            raise InputError(error.message, str(path)) from None
    settings = None
    with suppress(msgspec.DecodeError):
        settings = msgspec.json.decode(saved or "", type=Settings)
    is_backup = is_dated_backup(path) and settings is None
    return Snapshot(documents, settings, tuple(unreadable), dates, pictureless, states, is_backup)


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
