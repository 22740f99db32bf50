"""Display names, languages, the stock setting, and what the coach and the review keep with a game."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("stock", "language", "name", "locale"):
        op.add_column("players", sa.Column(name, sa.Text()))
    op.add_column("players", sa.Column("knows_corner", sa.Boolean()))
    op.add_column("members", sa.Column("name", sa.Text()))
    op.add_column("members", sa.Column("played_at", sa.BigInteger()))
    op.add_column("games", sa.Column("card_moves", sa.Integer()))
    op.add_column("games", sa.Column("accuracy", sa.Integer()))
    op.add_column("games", sa.Column("shared_in", sa.Text()))
    op.add_column("games", sa.Column("unanswered", sa.Text()))
    for name in ("advice", "review"):
        op.add_column("games", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.execute(
        "UPDATE games SET card_moves = (length(log) - length(replace(log, 'move ', ''))) / 5 WHERE day IS NOT NULL"
    )
    op.execute("UPDATE members SET played_at = (SELECT max(played_at) FROM games WHERE games.player = members.player)")
