"""Sprints, and the days on which each player solved the daily puzzle."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def _create(table: str, key: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("player", sa.BigInteger(), nullable=False),
        *columns,
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=f"fk_{table}_player", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", key, name=f"pk_{table}"),
    )


def upgrade() -> None:
    _create(
        "sprints",
        "started_at",
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("tried", sa.Integer(), nullable=False),
        sa.Column("solved", sa.Integer(), nullable=False),
    )
    _create(
        "solved_dailies",
        "day",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("solved_on", sa.Integer(), nullable=False),
        sa.Column("solved_at", sa.BigInteger(), nullable=False),
    )
    op.execute(
        "INSERT INTO solved_dailies (player, day, solved_on, solved_at) "
        "SELECT player, day, min(solved_on), min(coalesce(ended_at, given_at)) FROM puzzle_attempts "
        "WHERE day IS NOT NULL AND solved_on IS NOT NULL GROUP BY player, day"
    )
