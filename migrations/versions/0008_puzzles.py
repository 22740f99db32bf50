"""Puzzles, players' attempts at them, and the ratings of both."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _rating() -> list[sa.Column[float]]:
    return [sa.Column(name, sa.Double(), nullable=False) for name in ("value", "deviation", "volatility")]


def _belongs_to_player(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f(f"fk_{table}_player"), ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text(), nullable=False),
        *_rating(),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_puzzles")),
    )
    op.create_table(
        "puzzle_ratings",
        sa.Column("player", sa.BigInteger(), nullable=False),
        *_rating(),
        sa.Column("rated", sa.Integer(), nullable=False),
        _belongs_to_player("puzzle_ratings"),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_puzzle_ratings")),
    )
    op.create_table(
        "puzzle_attempts",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("puzzle", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("themes", sa.Text()),
        sa.Column("wish", sa.Text()),
        sa.Column("day", sa.Date()),
        sa.Column("given_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("solved_on", sa.Integer()),
        sa.Column("place", sa.Integer()),
        sa.Column("rating", sa.Integer()),
        sa.Column("change", sa.Integer()),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("own_text", sa.Text()),
        _belongs_to_player("puzzle_attempts"),
        sa.PrimaryKeyConstraint("player", "puzzle", name=op.f("pk_puzzle_attempts")),
    )
