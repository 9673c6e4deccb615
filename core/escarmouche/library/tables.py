"""The library's tables. Any change here needs a migration."""

from sqlalchemy import MetaData
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )


class DocumentRow(Base):
    """`kind`, `name` and `campaign` repeat the body's, so that listing decodes nothing."""

    __tablename__ = "documents"

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    name: Mapped[str]
    binned: Mapped[bool]
    body: Mapped[str]
    # A key that files carry, and no foreign key: the campaign may be in another library.
    campaign: Mapped[str] = mapped_column(server_default="")


class PreferenceRow(Base):
    """How the window was left: its tabs and its layout."""

    __tablename__ = "preferences"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
