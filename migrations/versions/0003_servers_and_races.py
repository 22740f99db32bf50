"""Servers' settings and posts, strikes, pars, races, earlier questions, and the indexes that the boards read."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("race", sa.BigInteger()))
    op.add_column("dailies", sa.Column("par", sa.Integer()))
    op.add_column("members", sa.Column("joined_at", sa.BigInteger()))
    op.add_column("challenges", sa.Column("told", sa.Boolean()))
    _index_some_games("one_race_game", "race player", "race IS NOT NULL", unique=True)
    _index_some_games(
        "best_wins",
        "player variant moves active_ms ended_at used_undo used_solver origin day sealed_until number status",
        "status = 'won'",
    )
    _index_some_games(
        "finished_dailies",
        "player variant day ended_at status home card_moves moves used_undo used_solver played_at active_ms number",
        "day IS NOT NULL AND ended_at IS NOT NULL",
    )
    op.create_table(
        "daily_marks",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", "mark", name=op.f("pk_daily_marks")),
    )
    op.create_table(
        "servers",
        sa.Column("guild", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("locale", sa.Text()),
        sa.Column("play_channels", sa.Text()),
        sa.Column("post_channel", sa.BigInteger()),
        sa.Column("post_hour", sa.Integer()),
        sa.Column("post_due", sa.BigInteger()),
        sa.Column("post_unsure", sa.Boolean()),
        sa.Column("post_refusals", sa.Integer()),
        sa.Column("posted_day", sa.Date()),
        sa.Column("posted_in", sa.BigInteger()),
        sa.Column("posted_message", sa.BigInteger()),
        sa.Column("posted_at", sa.BigInteger()),
        sa.Column("posted_played", sa.Integer()),
        sa.Column("posted_won", sa.Integer()),
        sa.PrimaryKeyConstraint("guild", name=op.f("pk_servers")),
    )
    op.create_index("servers_by_post_due", "servers", ["post_due"])
    op.create_table(
        "strikes",
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_strikes_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("guild", "player", "number", name=op.f("pk_strikes")),
    )
    op.create_index("strikes_by_player", "strikes", ["player"])
    op.create_table(
        "races",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild", sa.BigInteger()),
        sa.Column("locale", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("code", sa.Text()),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.BigInteger()),
        sa.Column("deadline", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("winner", sa.Integer()),
        sa.Column("channel", sa.BigInteger()),
        sa.Column("message", sa.BigInteger()),
        sa.Column("shown", sa.BigInteger()),
        sa.Column("due", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_races")),
    )
    op.create_index("races_by_due", "races", ["due"])
    op.create_table(
        "racers",
        sa.Column("race", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["race"], ["races.id"], name=op.f("fk_racers_race"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_racers_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("race", "player", name=op.f("pk_racers")),
    )
    op.create_index("racers_by_player", "racers", ["player"])
    op.create_table(
        "earlier_questions",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("game", sa.Integer()),
        sa.Column("version", sa.Integer()),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player"], ["players.id"], name=op.f("fk_earlier_questions_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player", "id", name=op.f("pk_earlier_questions")),
    )


def _index_some_games(name: str, columns: str, condition: str, unique: bool = False) -> None:
    where = sa.text(condition)
    op.create_index(name, "games", columns.split(), unique=unique, sqlite_where=where, postgresql_where=where)
