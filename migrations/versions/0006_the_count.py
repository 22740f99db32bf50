"""Each game's count and par, and par's game. Accuracies that the old review inflated are dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_SEVERAL_DECKS = "variant IN ('double', 'triple', 'quadruple')"


def upgrade() -> None:
    op.add_column("games", sa.Column("counted", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("kept_draws", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("par", sa.Integer()))
    op.add_column("dailies", sa.Column("par_line", sa.Text()))
    op.drop_index("best_wins", "games")
    # An old par is in card moves, which are no longer the count where there are several decks.
    op.execute(f"""
        UPDATE games SET
            counted = CASE
                WHEN {_SEVERAL_DECKS} THEN moves
                ELSE coalesce(card_moves, (length(log) - length(replace(log, 'move ', ''))) / 5)
            END,
            par = (
                SELECT par FROM dailies
                WHERE dailies.day = games.day AND dailies.variant = games.variant AND NOT {_SEVERAL_DECKS}
            ),
            accuracy = CASE WHEN {_SEVERAL_DECKS} OR used_solver THEN NULL ELSE accuracy END,
            review = ''
    """)
    columns = "player variant counted moves active_ms ended_at used_undo used_solver origin day sealed_until number"
    won = sa.text("status = 'won'")
    op.create_index("best_wins", "games", [*columns.split(), "status"], sqlite_where=won, postgresql_where=won)
