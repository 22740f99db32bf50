"""Players, their games, daily deals and what leaderboards need."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dailies",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", "variant", name=op.f("pk_dailies")),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("tables", sa.Text(), nullable=True),
        sa.Column("deck", sa.Text(), nullable=True),
        sa.Column("contrast", sa.Text(), nullable=True),
        sa.Column("display", sa.Text(), nullable=True),
        sa.Column("deals", sa.Text(), nullable=True),
        sa.Column("leaderboards", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_players")),
    )
    op.create_table(
        "games",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("grade", sa.Text(), nullable=True),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("recency", sa.BigInteger(), nullable=True),
        sa.Column("day", sa.Date(), nullable=True),
        sa.Column("sealed_until", sa.BigInteger(), nullable=True),
        sa.Column("guild", sa.BigInteger(), nullable=True),
        sa.Column("dealt_at", sa.BigInteger(), nullable=False),
        sa.Column("played_at", sa.BigInteger(), nullable=True),
        sa.Column("ended_at", sa.BigInteger(), nullable=True),
        sa.Column("active_ms", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("used_undo", sa.Boolean(), nullable=False),
        sa.Column("used_solver", sa.Boolean(), nullable=False),
        sa.Column("code", sa.Text(), nullable=True),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("plan", sa.Text(), nullable=False),
        sa.Column("cache", sa.Text(), nullable=False),
        sa.Column("undone", sa.Text(), nullable=False),
        sa.Column("log", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_games_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", "number", name=op.f("pk_games")),
    )
    op.create_index("games_by_recency", "games", ["player", "recency"], unique=False)
    op.create_index("games_by_result", "games", ["player", "variant", "status"], unique=False)
    op.create_index("one_daily_attempt", "games", ["player", "variant", "day"], unique=True)
    op.create_index("one_unfinished_game", "games", ["player", "slot"], unique=True)
    op.create_table(
        "live_tables",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("channel", sa.BigInteger(), nullable=False),
        sa.Column("message", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Integer(), nullable=False),
        sa.Column("ephemeral", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_live_tables_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", "channel", name=op.f("pk_live_tables")),
    )
    op.create_table(
        "members",
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_members_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild", "player", name=op.f("pk_members")),
    )
    op.create_index("members_by_player", "members", ["player"], unique=False)
    op.create_table(
        "questions",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("game", sa.Integer(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_questions_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_questions")),
    )
    op.create_table(
        "challenges",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("rival", sa.BigInteger(), nullable=False),
        sa.Column("rival_number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player", "number"],
            ["games.player", "games.number"],
            name=op.f("fk_challenges_player"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["rival", "rival_number"],
            ["games.player", "games.number"],
            name=op.f("fk_challenges_rival"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player", "number", name=op.f("pk_challenges")),
    )
    op.create_index("challenges_by_rival", "challenges", ["rival", "rival_number"], unique=False)
