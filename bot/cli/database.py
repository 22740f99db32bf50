"""`canfield db`: backup, restore and copy."""

import re
from contextlib import AsyncExitStack
from pathlib import Path

from bot.store.address import read_address, sqlite_path
from bot.store.copy import copy_database
from bot.store.database import Database
from bot.store.errors import UnusableDatabase


def sqlite_file(address: str) -> Path:
    if path := sqlite_path(read_address(address)):
        return path
    raise UnusableDatabase("This command is for SQLite. For PostgreSQL, use pg_dump and pg_restore.")


def named_file(path: Path) -> Path:
    """Refuses a database address where a file was wanted. As a file's name, it would give its password away."""
    if re.search(r":.*@|password=|^(postgres|sqlite)[\w+]*:", str(path.relative_to(path.anchor))):
        raise UnusableDatabase("This command takes a file, not an address. `canfield db copy` takes addresses.")
    return path


async def copy(source_address: str, target_address: str) -> None:
    async with AsyncExitStack() as stack:
        source, target = Database(source_address), Database(target_address)
        for database in (source, target):
            stack.push_async_callback(database.close)
        counts = await copy_database(source, target)
    rows = ", ".join(f"{count:,} {table}" for table, count in counts.items())
    print(f"Copied and verified: {rows}.\nSet DATABASE_URL to {target} (with its password), and start the bot.")
