"""Plain names for some columns and tables, and the time at which an unfinished game stops by itself."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_FIGURES = {"used_solver": "helped", "used_undo": "peeked", "counted": "scored_moves"}
_NEW_NAMES = {
    "games": {"origin": "mode", **_FIGURES},
    "nameless_rows": _FIGURES,
    "daily_marks": {"mark": "hash"},
    "strike_marks": {"mark": "hash"},
}


def upgrade() -> None:
    for table, columns in _NEW_NAMES.items():
        for old, new in columns.items():
            op.alter_column(table, old, new_column_name=new)
    op.rename_table("daily_marks", "used_today")
    op.rename_table("strike_marks", "strike_hashes")
    op.add_column("games", sa.Column("deadline", sa.BigInteger()))
    op.execute(
        "UPDATE games SET deadline = sealed_until WHERE slot IS NOT NULL AND (day IS NOT NULL OR race IS NOT NULL)"
    )
