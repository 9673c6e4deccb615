"""The library's tables. Any change here needs a migration.

They are not mapped to classes: no row leaves this package, and the ORM is slow to import.
"""

from sqlalchemy import Boolean, Column, Float, Index, Integer, LargeBinary, MetaData, String, Table

UNTOUCHED = -1.0
# SQLite can only alter a constraint that has a name.
METADATA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

# `kind`, `name`, `campaign` and `npc` repeat the body's, so that listing reads only the index.
DOCUMENTS = Table(
    "documents",
    METADATA,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("binned", Boolean, nullable=False),
    Column("body", String, nullable=False),
    # A key that files carry, and no foreign key: the campaign may be in another library.
    Column("campaign", String, nullable=False, server_default=""),
    # In seconds since 1970. 0 is unknown, and `UNTOUCHED` is as the program made it.
    Column("modified", Float, nullable=False, server_default="0"),
    # Drawn anew at each write, since a change to its parts leaves the body as it is.
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("part_count", Integer, nullable=False, server_default="0"),
    Column("npc", Boolean, nullable=False, server_default="0"),
    Index("ix_documents_listing", "id", "kind", "name", "binned", "campaign", "npc"),
)

# The items of a document's long field, such as a fight's turns, so that an action writes one row.
PARTS = Table(
    "parts",
    METADATA,
    Column("document", String, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("body", String, nullable=False),
)

# Pictures, by their SHA-256. In a dated backup `content` is null, and the picture is in a file.
ASSETS = Table(
    "assets", METADATA, Column("hash", String, primary_key=True), Column("content", LargeBinary)
)
ASSET_USES = Table(
    "asset_uses",
    METADATA,
    Column("document", String, primary_key=True),
    Column("hash", String, primary_key=True),
)

# How the window was left: its tabs and its layout.
PREFERENCES = Table(
    "preferences",
    METADATA,
    Column("key", String, primary_key=True),
    Column("value", String, nullable=False),
)


# The stamps that the latest commits replaced. A file that lacks the one which a program last saw
# does not follow from what that program had open.
STAMPS = Table(
    "stamps",
    METADATA,
    Column("position", Integer, primary_key=True),
    Column("stamp", Integer, nullable=False),
)


# Every state that a document has had, in order. `journal.py` says what the columns mean.
STATES = Table(
    "states",
    METADATA,
    Column("position", Integer, primary_key=True),
    Column("document", String, nullable=False),
    Column("state", String, nullable=False),
    Column("date", Float, nullable=False),
    Column("place", String, nullable=False),
    Column("marks", Integer, nullable=False),
    Column("step", String, nullable=False),
    Column("action", String, nullable=False),
    Column("label", String, nullable=False),
    Column("owner", String, nullable=False),
    Column("ancestors", String, nullable=False),
    Column("delta", LargeBinary),
    Index("ix_states_document", "document"),
)
