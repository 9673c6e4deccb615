"""Long lists item by item, and pictures by hash. Each document moves at its next edit."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("revision", "part_count"):
        op.add_column("documents", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "parts",
        sa.Column("document", sa.String, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("document", "position", name="pk_parts"),
    )
    op.create_table(
        "assets",
        sa.Column("hash", sa.String, nullable=False),
        sa.Column("content", sa.LargeBinary),
        sa.PrimaryKeyConstraint("hash", name="pk_assets"),
    )
    op.create_table(
        "asset_uses",
        sa.Column("document", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("document", "hash", name="pk_asset_uses"),
    )
