"""Telling another program's edits of the open library from another file copied over it."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import Connection

from escarmouche.library.backups import Backup, backups_of, latest_good, stamp_of
from escarmouche.library.connections import connected

_KEPT_STAMPS = 10_000


def signature(status: os.stat_result) -> tuple[int, int, int]:
    """It changes whenever anything writes to the file."""
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def stamp_commit(connection: Connection, stamp: int) -> int:
    """Gives the stamp that it replaces, which is recorded."""
    old = int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())
    connection.exec_driver_sql(f"PRAGMA user_version = {stamp}")
    place = connection.exec_driver_sql("INSERT INTO stamps (stamp) VALUES (?)", (old,)).lastrowid
    if place % 100 == 0:
        connection.exec_driver_sql("DELETE FROM stamps WHERE position < ?", (place - _KEPT_STAMPS,))
    return old


def stamp_after(path: Path, stamp: int) -> int | None:
    """The file's own stamp, or None unless it follows from the library that had this one.

    It opens the file anew, as SQLite may take another file's pages for those in its cache.
    """
    try:
        with connected(path) as connection:
            past = connection.execute("SELECT 1 FROM stamps WHERE stamp = ?", [stamp]).fetchall()
            own = int(connection.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR):
            raise
        return None
    return own if past or own == stamp else None


def own_backup(path: Path, stamps: list[int]) -> tuple[Backup | None, int]:
    """The latest backup of a library that had these stamps in turn, and the place of its own."""
    places = {stamp: place for place, stamp in enumerate(stamps)}
    for backup in backups_of(path):
        if (stamp := stamp_of(backup.path)) in places:
            return backup, places[stamp]
    return latest_good(path), -1
