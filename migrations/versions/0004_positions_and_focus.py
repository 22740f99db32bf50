"""Games that start from a position, what each player is looking at, and a status for games that their race stopped."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("games", sa.Column("position", sa.Text()))
    op.execute("UPDATE games SET status = 'stopped' WHERE status = 'abandoned' AND race IS NOT NULL")
    op.create_table(
        "focus",
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Integer()),
        sa.Column("page", sa.Text()),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name=op.f("fk_focus_player"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player", name=op.f("pk_focus")),
    )
