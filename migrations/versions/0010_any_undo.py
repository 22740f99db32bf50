"""Whether a game had an undo of any kind. `used_undo` has only those that took back a turned-up reserve card."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("games", sa.Column("any_undo", sa.Boolean(), nullable=False, server_default=sa.false()))
