"""The stamps of past commits. The pictures that no document uses any more are cleared."""

import base64

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_IS_USED = sa.text(
    "SELECT 1 FROM documents WHERE id = :document AND instr(body, :reference) "
    "UNION ALL SELECT 1 FROM parts WHERE document = :document AND instr(body, :reference)"
)
_FORGET = sa.text("DELETE FROM asset_uses WHERE document = :document AND hash = :hash")


def upgrade() -> None:
    op.create_table(
        "stamps",
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("stamp", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("position", name="pk_stamps"),
    )
    connection = op.get_bind()
    for document, key in connection.execute(sa.text("SELECT document, hash FROM asset_uses")).all():
        reference = base64.b64encode(f"sha256:{key}".encode()).decode()
        if not connection.execute(_IS_USED, {"document": document, "reference": reference}).first():
            connection.execute(_FORGET, {"document": document, "hash": key})
    op.execute("DELETE FROM assets WHERE hash NOT IN (SELECT hash FROM asset_uses)")
