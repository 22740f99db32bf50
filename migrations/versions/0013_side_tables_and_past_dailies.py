"""Whether a game is in its player's record, and which past daily it plays."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("games", sa.Column("on_record", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("games", sa.Column("past_day", sa.Date()))
    # Until now, only its number told that a game was a side table.
    op.execute("UPDATE games SET on_record = false WHERE number >= 1000000000")
    op.execute("UPDATE games SET slot = replace(slot, ' daily ', ' sealed ') WHERE slot LIKE '% daily %'")
