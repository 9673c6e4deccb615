"""Each document's history, which starts from the state that it is in.

That state is named after its content, so two libraries that hold it agree on an ancestor.
"""

import hashlib
import time

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"
_DOCUMENTS = sa.text("SELECT id, binned, modified, CAST(body AS BLOB) FROM documents")
_PARTS = sa.text("SELECT CAST(body AS BLOB) FROM parts WHERE document = :key ORDER BY position")
_SHARED = 1


def upgrade() -> None:
    states = op.create_table(
        "states",
        sa.Column("position", sa.Integer, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("document", "state")),
        sa.Column("date", sa.Float, nullable=False),
        sa.Column("place", sa.String, nullable=False),
        sa.Column("marks", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.String, nullable=False)
            for name in ("step", "action", "label", "owner", "ancestors")
        ),
        sa.Column("delta", sa.LargeBinary),
        sa.PrimaryKeyConstraint("position", name="pk_states"),
    )
    op.create_index("ix_states_document", "states", ["document"])
    connection, rows = op.get_bind(), []
    for key, binned, modified, body in connection.execute(_DOCUMENTS).all():
        parts = connection.scalars(_PARTS, {"key": key})
        content = b"\n".join((f"{key} {binned}".encode(), body, *parts))
        rows.append(
            {
                **dict.fromkeys(("step", "label", "owner", "ancestors"), ""),
                "document": key,
                "state": hashlib.sha256(content).hexdigest()[:16],
                "date": modified if modified > 0 else time.time(),
                "place": "bin" if binned else "library",
                "marks": _SHARED,
                "action": "start",
            }
        )
    op.bulk_insert(states, rows)
