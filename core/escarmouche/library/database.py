"""Opening the SQLite file, and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.exchange.files import blaming

# Compared at each start, so that Alembic is only imported when there is something to migrate.
LATEST_REVISION = "0002"
MIGRATIONS = Path(__file__).with_name("migrations")

_FAULTS = {
    sqlite3.SQLITE_FULL: Message("The disk is full."),
    sqlite3.SQLITE_READONLY: Message("The library is read-only."),
    sqlite3.SQLITE_BUSY: Message("Another program is writing to the library. Try again."),
    sqlite3.SQLITE_CANTOPEN: Message(
        "The library cannot be opened: check the path and its rights."
    ),
    sqlite3.SQLITE_NOTADB: Message("This is not an Escarmouche library."),
    sqlite3.SQLITE_CORRUPT: Message("The library is damaged."),
}


@contextmanager
def explaining_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        fallback = Message("The system refused: {reason}", reason=error.orig)
        raise InputError(_FAULTS.get(code, fallback), str(path)) from error


def _engine(path: Path, *, foreign_keys: bool) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Left to itself, the driver opens no transaction for a schema change.
        connection.isolation_level = None
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _revision(connection: Connection) -> str | None:
    """The schema's revision, or None for an empty file."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if "alembic_version" not in tables or "documents" not in tables:
        raise InputError(Message("This is not an Escarmouche library."))
    revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if revision > LATEST_REVISION:
        raise InputError(Message("This library comes from a newer version. Update Escarmouche."))
    return revision


def migrate(path: Path, revision: str = "head") -> None:
    """All or nothing. Keys are off, as rebuilding a table would otherwise empty its children."""
    from alembic import command
    from alembic.config import Config

    engine = _engine(path, foreign_keys=False)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, revision)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise InputError(Message("The library is damaged."))
    finally:
        engine.dispose()


def open_database(path: Path) -> Engine:
    engine = _engine(path, foreign_keys=True)
    try:
        with explaining_faults(path), blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with engine.connect() as connection:
                revision = _revision(connection)
            if revision != LATEST_REVISION:
                migrate(path)
    except InputError:
        engine.dispose()
        raise
    return engine
