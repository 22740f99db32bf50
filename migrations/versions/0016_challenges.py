"""Challenges between two players, and the tries at a friend's deal that outlast a deletion."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("players", sa.Column("challenges", sa.Text()))
    op.add_column("races", sa.Column("is_challenge", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("races", sa.Column("called_off_by", sa.Integer()))
    op.add_column("races", sa.Column("announced", sa.Boolean()))
    op.create_table(
        "deleted_tries",
        sa.Column("rival", sa.BigInteger(), nullable=False),
        sa.Column("rival_number", sa.Integer(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["rival", "rival_number"],
            ["games.player", "games.number"],
            name=op.f("fk_deleted_tries_rival"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("rival", "rival_number", "hash", name=op.f("pk_deleted_tries")),
    )
