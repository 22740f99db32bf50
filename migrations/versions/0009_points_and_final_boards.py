"""Saved points, what keeps closed boards as they were, strikes' marks, ties in races, and the post's time zone."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_GONE_AFTER_MS = 60 * 86_400_000


def upgrade() -> None:
    op.add_column("games", sa.Column("points", sa.Integer()))
    op.add_column("games", sa.Column("aid", sa.Text()))
    op.add_column("dailies", sa.Column("old_rule", sa.Boolean()))
    op.add_column("servers", sa.Column("post_zone", sa.Text()))
    op.add_column("races", sa.Column("tied", sa.Text()))
    op.add_column("races", sa.Column("by_count", sa.Boolean()))
    _create_tables()
    now = datetime.now(UTC)
    op.drop_index("finished_dailies", "games")
    _save_points()
    _mark_old_dailies(now)
    _save_absences(int(now.timestamp() * 1000))
    columns = "player variant day points status home counted card_moves moves active_ms used_undo used_solver"
    scored = sa.text("points IS NOT NULL")
    op.create_index(
        "scored_dailies",
        "games",
        [*columns.split(), "sealed_until", "number"],
        sqlite_where=scored,
        postgresql_where=scored,
    )


def _create_tables() -> None:
    op.create_table(
        "absences",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("began_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_absences_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", "guild", "began_at", name=op.f("pk_absences")),
    )
    op.create_table(
        "nameless_rows",
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text()),
        *(sa.Column(name, sa.Integer()) for name in ("points", "home", "counted", "card_moves", "moves")),
        sa.Column("active_ms", sa.BigInteger()),
        *(sa.Column(name, sa.Boolean()) for name in ("used_undo", "used_solver")),
        sa.PrimaryKeyConstraint("guild", "period", "variant", "day", "id", name=op.f("pk_nameless_rows")),
    )
    op.create_table(
        "strike_marks",
        sa.Column("guild", sa.BigInteger(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild", "mark", name=op.f("pk_strike_marks")),
    )


def _save_points() -> None:
    """By the rule that they were played under. A daily without a par had 78, or 312 in Quadruple."""
    under_par = """(
        coalesce(
            (SELECT par FROM dailies WHERE dailies.day = games.day AND dailies.variant = games.variant),
            CASE variant WHEN 'quadruple' THEN 312 ELSE 78 END
        ) - coalesce(card_moves, moves)
    )"""
    op.execute(f"""
        UPDATE games SET points = home + CASE
            WHEN status <> 'won' OR used_undo OR used_solver THEN 0
            WHEN {under_par} > 25 THEN 75
            WHEN {under_par} < -25 THEN 25
            ELSE 50 + {under_par}
        END
        WHERE day IS NOT NULL AND played_at IS NOT NULL AND status IN ('won', 'resigned', 'restarted', 'abandoned')
            AND (sealed_until IS NULL OR ended_at < sealed_until)
    """)


def _mark_old_dailies(now: datetime) -> None:
    """Tomorrow's, which nobody has seen, is found anew. On a Sunday it would hold a whole week to the old rule."""
    dailies = sa.table(
        "dailies", sa.column("day", sa.Date()), sa.column("par_line"), sa.column("old_rule", sa.Boolean())
    )
    old = dailies.c.par_line.is_(None)
    op.execute(dailies.delete().where(old, dailies.c.day > now.date()))
    op.execute(dailies.update().where(old).values(old_rule=True))


def _save_absences(now: int) -> None:
    """Closed boards take back those who dropped off after they closed, and nobody else."""
    op.execute("INSERT INTO absences (player, guild, began_at) SELECT id, 0, 0 FROM players WHERE leaderboards = 'off'")
    here = "games.player = members.player AND games.guild = members.guild"
    op.execute(f"""
        INSERT INTO absences (player, guild, began_at)
        SELECT player, guild, played_at + {_GONE_AFTER_MS} FROM members
        WHERE played_at < {now - _GONE_AFTER_MS}
            AND NOT EXISTS (SELECT 1 FROM games WHERE {here} AND games.played_at >= {now - _GONE_AFTER_MS})
    """)
    # Someone who came back had been joined anew. Their games there still show when they had first come, and gone.
    earlier = f"FROM games WHERE {here} AND games.played_at < members.joined_at - {_GONE_AFTER_MS}"
    op.execute(f"""
        INSERT INTO absences (player, guild, began_at, ended_at)
        SELECT player, guild, (SELECT max(games.played_at) {earlier}) + {_GONE_AFTER_MS}, joined_at FROM members
        WHERE EXISTS (SELECT 1 {earlier})
    """)
    op.execute(
        f"UPDATE members SET joined_at = (SELECT min(games.played_at) {earlier}) WHERE EXISTS (SELECT 1 {earlier})"
    )
