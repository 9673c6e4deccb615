"""SQLite's faults, in the user's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.files import system_fault

_FAULTS = {
    sqlite3.SQLITE_FULL: Message("The disk is full."),
    sqlite3.SQLITE_IOERR: Message("The disk could not be read or written. It may be full."),
    sqlite3.SQLITE_READONLY: Message("The library is read-only."),
    sqlite3.SQLITE_BUSY: Message("Another program is writing to the library. Try again."),
    sqlite3.SQLITE_CANTOPEN: Message(
        "The library cannot be opened: check the path and its rights."
    ),
}


class DamagedError(InputError):
    reason = Message("The library is damaged, or this file is not one.")

    def __init__(self, path: Path) -> None:
        super().__init__(self.reason, str(path))


class MissingError(DamagedError):
    reason = Message("The library is missing, but it has backups: restore one.")


class MovedError(InputError):
    """The open library's file is no longer at its path. Another may be there, if `is_replaced`."""

    def __init__(self, path: Path) -> None:
        self.is_replaced = path.exists()
        super().__init__(
            Message("Another file has taken the library's place since it was opened.")
            if self.is_replaced
            else Message("The library's file has been moved or deleted since it was opened."),
            str(path),
        )


def newer_version(path: Path) -> InputError:
    return InputError(
        Message("This library comes from a newer version. Update Escarmouche."), str(path)
    )


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) or "decode to UTF-8" in str(
            cause
        ):
            raise DamagedError(path) from error
        fallback = Message("The system refused: {reason}", reason=cause)
        raise InputError(_FAULTS.get(code, fallback), str(path)) from error
    except OSError as error:
        raise system_fault(error, path) from error
