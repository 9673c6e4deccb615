"""An index that holds all that the library's list shows."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_index(
        "ix_documents_listing", "documents", ["id", "kind", "name", "binned", "campaign"]
    )
