"""The campaign that a document is, or belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("documents", sa.Column("campaign", sa.String, nullable=False, server_default=""))
