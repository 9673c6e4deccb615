"""When each document last changed, to tell which of two copies is the newer."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("documents", sa.Column("modified", sa.Float, nullable=False, server_default="0"))
