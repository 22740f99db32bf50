"""Servers that installed the app's commands without its bot."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("servers", sa.Column("without_bot", sa.Boolean()))
