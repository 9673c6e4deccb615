"""Opening the SQLite file, and bringing its schema up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, Engine, create_engine, event

from escarmouche.common.errors import InputError
from escarmouche.common.language import Message
from escarmouche.library.backup_pictures import fill_pictures
from escarmouche.library.backups import backup_folder, backups_of, is_sound, make_backup
from escarmouche.library.connections import make_durable
from escarmouche.library.faults import DamagedError, MissingError, explaining_faults, newer_version

# Compared at each start, so that Alembic is only imported when there is something to migrate.
LATEST_REVISION = "0008"
MIGRATIONS = Path(__file__).with_name("migrations")


def _engine(path: Path, *, foreign_keys: bool) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Left to itself, the driver opens no transaction for a schema change.
        connection.isolation_level = None
        make_durable(connection)
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _revision(connection: Connection, path: Path) -> str | None:
    """The schema's revision, or None for an empty file."""
    tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
    if not tables:
        # An empty file is a library that was cut off, if there ever was one.
        if backups_of(path):
            raise DamagedError(path)
        return None
    if "alembic_version" not in tables or "documents" not in tables:
        raise InputError(Message("This is not an Escarmouche library."), str(path))
    revision = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if revision > LATEST_REVISION:
        raise newer_version(path)
    if not is_sound(cast(sqlite3.Connection, connection.connection.driver_connection)):
        raise DamagedError(path)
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
                raise DamagedError(path)
    finally:
        engine.dispose()


def open_database(path: Path) -> Engine:
    engine = _engine(path, foreign_keys=True)
    try:
        with explaining_faults(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            revision = None
            if path.exists():
                with engine.connect() as connection:
                    revision = _revision(connection, path)
            elif backups_of(path):
                raise MissingError(path)
            if revision != LATEST_REVISION:
                if revision:
                    make_backup(path, "migration")
                migrate(path)
            with closing(engine.raw_connection()) as raw:  # in case a backup was copied by hand
                fill_pictures(cast(sqlite3.Connection, raw.driver_connection), backup_folder(path))
    except InputError:
        engine.dispose()
        raise
    return engine
