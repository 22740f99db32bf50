"""Tells which schema a database has, and whether it is Canfield's at all."""

import re
from collections.abc import Collection
from pathlib import Path

from bot.store.errors import UnusableDatabase

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has migrations/, deploy/ and .env.example inside the package. A checkout has them beside it.
PROJECT_FILES = _PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent
MIGRATIONS = PROJECT_FILES / "migrations"
_ALWAYS_THERE = {"games", "players", "dailies"}


def known_revisions() -> list[str]:
    """Oldest first. Reading the file names keeps Alembic out of memory when there is nothing to do."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_ours(tables: Collection[str], revision: str | None) -> bool:
    return _ALWAYS_THERE.issubset(tables) and bool(re.fullmatch("[0-9]{4}", revision or ""))


def check_revision(name: object, tables: Collection[str], revision: str | None) -> None:
    """Raises unless this release can open the database, or can add its tables to it."""
    if not is_ours(tables, revision) and (revision or _ALWAYS_THERE.intersection(tables)):
        raise UnusableDatabase(f"The database {name} holds another program's tables. Give Canfield its own.")
    if revision and revision not in known_revisions():
        raise UnusableDatabase(
            f"The database {name} is from a newer release of Canfield (schema {revision}), and was left "
            "untouched. Upgrade Canfield, or restore a backup made by this release."
        )
