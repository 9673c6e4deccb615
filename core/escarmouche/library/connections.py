"""How every connection to a library, a backup or a library file is opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


def make_durable(connection: sqlite3.Connection) -> None:
    """On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing."""
    connection.execute("PRAGMA fullfsync = ON")


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Not read-only, as a write that was cut short must be rolled back.

    By its plain path, since SQLite refuses the URI of a network share.
    """
    if not create:
        path.stat()
    with closing(sqlite3.connect(path)) as connection:
        make_durable(connection)
        yield connection


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
