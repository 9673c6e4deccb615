"""Dated backups share one folder of pictures, so that an unchanged one is kept only once."""

import hashlib
import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import cast

from escarmouche.exchange.files import write_file
from escarmouche.library.connections import connected

_FOLDER = "pictures"
_FILL = "UPDATE assets SET content = ? WHERE hash = ?"


def _hashes(connection: sqlite3.Connection, condition: str = "1") -> list[str]:
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'assets'").fetchone():
        return []
    rows = connection.execute(f"SELECT hash FROM assets WHERE {condition}")
    return [key for (key,) in rows if re.fullmatch("[0-9a-f]{64}", str(key))]


def _is_whole(key: str, content: object) -> bool:
    return isinstance(content, bytes) and hashlib.sha256(content).hexdigest() == key


def _content(connection: sqlite3.Connection, key: str) -> bytes | None:
    """The picture, if that library has it whole."""
    with suppress(sqlite3.Error):
        for (content,) in connection.execute("SELECT content FROM assets WHERE hash = ?", [key]):
            return cast(bytes, content) if _is_whole(key, content) else None
    return None


def _file_content(backups: Path, key: str) -> bytes | None:
    with suppress(OSError):
        content = (backups / _FOLDER / key).read_bytes()
        return content if _is_whole(key, content) else None
    return None


def move_pictures_out(copy: sqlite3.Connection, backups: Path) -> None:
    """A file that was cut off is written again, and a good one is never replaced."""
    if keys := _hashes(copy, "content IS NOT NULL"):
        (backups / _FOLDER).mkdir(exist_ok=True)
        for key in keys:
            if _file_content(backups, key) is None and (content := _content(copy, key)):
                write_file(backups / _FOLDER / key, content)
        copy.execute("UPDATE assets SET content = NULL")
        copy.commit()
        copy.execute("VACUUM")


def fill_pictures(connection: sqlite3.Connection, backups: Path) -> None:
    for key in _hashes(connection, "content IS NULL"):
        if content := _file_content(backups, key):
            connection.execute(_FILL, (content, key))
    connection.commit()


def mend_pictures(copy: sqlite3.Connection, library: Path, backups: Path) -> None:
    """One that fails its hash comes from that library or those backups, or else is lost."""
    for key in _hashes(copy):
        if _content(copy, key) is None:
            content = _file_content(backups, key)
            with suppress(sqlite3.Error, OSError), connected(library) as other:
                content = content or _content(other, key)
            copy.execute(_FILL, (content, key))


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
