"""A table that a whole channel plays."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "shared_tables",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("guild", sa.BigInteger()),
        sa.Column("played_in", sa.BigInteger(), nullable=False),
        sa.Column("locale", sa.Text(), nullable=False),
        *(sa.Column(name, sa.BigInteger()) for name in ("channel", "message", "shown", "due")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shared_tables")),
    )
    op.create_index("shared_tables_by_guild", "shared_tables", ["guild", "played_in"])
    op.create_index("shared_tables_by_due", "shared_tables", ["due"])
    op.create_table(
        "shared_players",
        sa.Column("game", sa.Integer(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("is_starter", sa.Boolean()),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        *_keys("shared_players", "CASCADE"),
        sa.PrimaryKeyConstraint("game", "player", name=op.f("pk_shared_players")),
    )
    op.create_index("shared_players_by_player", "shared_players", ["player"])
    op.create_table(
        "shared_turns",
        sa.Column("game", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player", sa.BigInteger()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("line", sa.Integer()),
        sa.Column("turned_up", sa.Integer(), nullable=False),
        sa.Column("sent_home", sa.Integer(), nullable=False),
        sa.Column("taken_at", sa.BigInteger(), nullable=False),
        *_keys("shared_turns", "SET NULL"),
        sa.PrimaryKeyConstraint("game", "number", name=op.f("pk_shared_turns")),
    )
    op.create_index("shared_turns_by_player", "shared_turns", ["player"])


def _keys(table: str, without_player: str) -> list[sa.ForeignKeyConstraint]:
    return [
        sa.ForeignKeyConstraint(["game"], ["shared_tables.id"], name=op.f(f"fk_{table}_game"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f(f"fk_{table}_player"), ondelete=without_player),
    ]
