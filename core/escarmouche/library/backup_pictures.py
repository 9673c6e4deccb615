"""Dated backups share one folder of pictures, so that an unchanged one is kept only once."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from escarmouche.exchange.files import write_file
from escarmouche.library.connections import connected

_FOLDER = "pictures"


def _hashes(connection: sqlite3.Connection, condition: str = "1") -> list[str]:
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'assets'").fetchone():
        return []
    rows = connection.execute(f"SELECT hash FROM assets WHERE {condition}")
    return [key for (key,) in rows if re.fullmatch("[0-9a-f]{64}", str(key))]


def move_pictures_out(copy: sqlite3.Connection, backups: Path) -> None:
    if keys := _hashes(copy, "content IS NOT NULL"):
        (backups / _FOLDER).mkdir(exist_ok=True)
        for key in keys:
            if not (path := backups / _FOLDER / key).exists():
                (content,) = copy.execute(
                    "SELECT content FROM assets WHERE hash = ?", [key]
                ).fetchone()
                write_file(path, content)
        copy.execute("UPDATE assets SET content = NULL")
        copy.commit()
        copy.execute("VACUUM")


def fill_pictures(connection: sqlite3.Connection, backups: Path) -> None:
    for key in _hashes(connection, "content IS NULL"):
        with suppress(FileNotFoundError):
            content = (backups / _FOLDER / key).read_bytes()
            connection.execute("UPDATE assets SET content = ? WHERE hash = ?", (content, key))
    connection.commit()


def remove_unused_pictures(backups: Path, kept: Iterable[Path]) -> None:
    """If one backup cannot be read, every picture stays."""
    with suppress(OSError, sqlite3.Error):
        unused = {path.name: path for path in (backups / _FOLDER).iterdir()}
        for backup in kept:
            with connected(backup) as connection:
                for key in _hashes(connection):
                    unused.pop(key, None)
        for path in unused.values():
            path.unlink()
