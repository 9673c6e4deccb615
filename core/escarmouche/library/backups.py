"""Dated copies of a library, made with SQLite's backup API and thinned over time."""

import datetime
import re
import sqlite3
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, cast, get_args

from escarmouche.library.backup_pictures import (
    fill_pictures,
    move_pictures_out,
    remove_unused_pictures,
)
from escarmouche.library.connections import connected, journal_of
from escarmouche.library.faults import DamagedError, explaining_faults

Reason = Literal["daily", "working", "closing", "migration", "restore", "earlier"]
WHILE_WORKING = datetime.timedelta(minutes=20)
# The window makes one this much early, in idle time.
AHEAD = datetime.timedelta(minutes=1)
# Six digits or more number the backups. Fewer only told apart two of the same second.
_NAME = re.compile(
    rf"(?P<made>[\d-]{{10}}_\d{{6}})(?:_(?P<number>\d{{6,}})|_\d+)?"
    rf"_(?P<reason>{'|'.join(get_args(Reason))})\.sqlite"
)
_WIDEST_ZONE_GAP_SECONDS = 26 * 3_600
_TIME = "%Y-%m-%d_%H%M%S"
_KEPT_OF_EACH_OTHER_REASON = 5


@dataclass(frozen=True, slots=True, order=True)
class Backup:
    """`number` gives the order, as a clock can be wrong. It is 0 in the oldest folders."""

    made: datetime.datetime
    path: Path
    reason: Reason
    number: int = 0


def now() -> datetime.datetime:
    return datetime.datetime.now().replace(microsecond=0)


def backup_folder(library: Path) -> Path:
    return library.with_name(f"{library.name}.backups")


def _rank(backup: Backup) -> tuple[int, float]:
    """Without a number, the file's own time knows no time zone, unless a copy has reset it."""
    if backup.number:
        return backup.number, 0
    named, written = backup.made.timestamp(), backup.path.stat().st_mtime
    return 0, written if abs(written - named) <= _WIDEST_ZONE_GAP_SECONDS else named


def backups_of(library: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in backup_folder(library).iterdir():
            with suppress(ValueError, OSError):
                if name := _NAME.fullmatch(path.name):
                    made = datetime.datetime.strptime(name["made"], _TIME)
                    reason, number = cast(Reason, name["reason"]), int(name["number"] or 0)
                    backup = Backup(made, path, reason, number)
                    found.append((_rank(backup), backup))
    return [backup for _, backup in sorted(found, reverse=True)]


def stamp_of(path: Path) -> int | None:
    """Each commit of documents draws a new one, so equal stamps mean equal documents."""
    with suppress(sqlite3.Error, OSError), connected(path) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])
    return None


def is_sound(connection: sqlite3.Connection) -> bool:
    """The quick check would pass an index that disagrees with its table."""
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")


def latest_good(library: Path) -> Backup | None:
    for backup in backups_of(library):
        with suppress(sqlite3.Error, OSError), connected(backup.path) as connection:
            if is_sound(connection) and connection.execute("SELECT count(*) FROM documents"):
                return backup
    return None


def copy_database(
    source: Path,
    target: Path,
    finish: Callable[[sqlite3.Connection], object] | None = None,
    *,
    opened: sqlite3.Connection | None = None,
) -> None:
    """The copy gets its name only once it is whole and sound.

    A source that is `opened` already can be copied even if its file has gone.
    """
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with (
            explaining_faults(source),
            nullcontext(opened) if opened else connected(source) as original,
        ):
            original.execute("SELECT count(*) FROM sqlite_master")
            with explaining_faults(target), connected(temporary, create=True) as copy:
                original.backup(copy)
                if is_whole := is_sound(copy):
                    fill_pictures(copy, source.parent)  # if the source is a dated backup
                if is_whole and finish:
                    finish(copy)
                    copy.commit()
        if not is_whole:
            raise DamagedError(source)
        with explaining_faults(target):
            journal_of(target).unlink(missing_ok=True)  # SQLite would replay it onto the copy
            temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def make_backup(library: Path, reason: Reason, opened: sqlite3.Connection | None = None) -> Backup:
    """Other writers wait, if they can be held. So does another backup, and a kill frees them."""
    with ExitStack() as stack:
        with suppress(sqlite3.Error, OSError):
            stack.enter_context(connected(library)).execute("BEGIN IMMEDIATE")
            # With the lock held, these can only be what a kill left of a backup.
            for path in backup_folder(library).glob(".*.tmp*"):
                path.unlink()
        return _made_and_thinned(library, reason, opened)


def _made_and_thinned(library: Path, reason: Reason, opened: sqlite3.Connection | None) -> Backup:
    made, folder = now(), backup_folder(library)
    with explaining_faults(folder):
        folder.mkdir(parents=True, exist_ok=True)
    earlier = backups_of(library)
    number = earlier[0].number + 1 if earlier else 1
    backup = Backup(made, folder / f"{made:{_TIME}}_{number:06}_{reason}.sqlite", reason, number)
    copy_database(library, backup.path, partial(move_pictures_out, backups=folder), opened=opened)
    # So that a clock that has just jumped ahead does not make every backup look old.
    today = min(each.made.date() for each in (backup, *earlier[:2]))
    for old in surplus([backup, *earlier], today):
        with suppress(OSError):
            old.path.unlink()
    remove_unused_pictures(folder, (each.path for each in backups_of(library)))
    return backup


def is_due(library: Path, reason: Reason) -> bool:
    """If the documents differ from the latest backup's. A daily one is only the day's first."""
    backups = backups_of(library)
    if reason == "daily" and any(each.made.date() == now().date() for each in backups):
        return False
    stamp = stamp_of(library)
    return not backups or stamp_of(backups[0].path) != stamp


def period_of(day: datetime.date, today: datetime.date) -> object:
    """The day, week, month or year that a backup of that age stands for."""
    age = (today - day).days
    if age < 7:
        return day
    if age < 62:
        return day.isocalendar()[:2]
    return f"{day:%Y-%m}" if age < 366 else day.year


def surplus(backups: Sequence[Backup], today: datetime.date) -> list[Backup]:
    """Of backups listed newest first, those that thinning removes.

    It keeps the first and last of each day for a week, then the last of each week for two months,
    of each month for a year, and of each year. The three newest always stay.
    """
    kept = set(backups[:3])
    for reason in ("migration", "restore", "earlier"):
        kept.update(
            [each for each in backups if each.reason == reason][:_KEPT_OF_EACH_OTHER_REASON]
        )
    periods: dict[object, list[Backup]] = {}
    for backup in backups:
        periods.setdefault(period_of(backup.made.date(), today), []).append(backup)
    for key, members in periods.items():
        kept.update((members[0], members[-1]) if isinstance(key, datetime.date) else members[:1])
    return [backup for backup in backups if backup not in kept]


def keep_as_earlier(backup: Backup) -> None:
    """Spare it from thinning, as the last trace of a library that a new one replaces."""
    stem = backup.path.stem.removesuffix(backup.reason)
    with explaining_faults(backup.path):
        backup.path.rename(backup.path.with_stem(f"{stem}earlier"))


def move_database(source: Path, target: Path) -> None:
    """With its journal. Either of the two may be missing."""
    with explaining_faults(source):
        for old, new in ((source, target), (journal_of(source), journal_of(target))):
            with suppress(FileNotFoundError):
                old.replace(new)


def set_aside(library: Path, why: str = "damaged") -> Path:
    """Rename a library, so that nothing writes to it again."""
    names = (f"{library.name}.{why}-{now():{_TIME}}{f'-{n}' if n else ''}" for n in range(1_000))
    target = next(path for path in map(library.with_name, names) if not path.exists())
    move_database(library, target)
    return target


def is_dated_backup(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None
