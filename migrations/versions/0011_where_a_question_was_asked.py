"""Where a question was asked, so that only a typed answer from the same place counts."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table in ("questions", "earlier_questions"):
        op.add_column(table, sa.Column("asked_in", sa.Text()))
