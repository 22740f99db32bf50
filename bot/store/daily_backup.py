"""The backup that the bot takes each day. It knows its own by their names, and deletes no others."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.backup import STAMP, back_up, backup_folder
from bot.store.errors import UnusableDatabase

log = logging.getLogger(__name__)

_LABEL = "daily"
_LOOK_EVERY = timedelta(hours=1)


async def back_up_daily(database: Path, keep: int) -> None:
    """Runs until it is cancelled."""
    while True:
        try:
            if backup := await asyncio.to_thread(back_up_if_due, database, keep):
                log.info("Backed the database up to %s", backup)
        except (UnusableDatabase, OSError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        await asyncio.sleep(_LOOK_EVERY.total_seconds())


def back_up_if_due(database: Path, keep: int) -> Path | None:
    """One for each day in UTC. Old ones go only once a sound new one exists."""
    now = datetime.now(UTC)
    for taken, cut_short in _backups(database, rf"{_LABEL}\.db\.partial(-journal|-wal|-shm)?"):
        if taken < now - _LOOK_EVERY:  # a newer one may be another process's work in progress
            cut_short.unlink(missing_ok=True)
    earlier = _backups(database, rf"{_LABEL}\.db")
    if any(taken.date() == now.date() for taken, _ in earlier):
        return None
    backup = back_up(database, label=_LABEL)
    # Counted in days, as processes that start together may each take one.
    days_kept = sorted({taken.date() for taken, _ in earlier}, reverse=True)[: keep - 1]
    for taken, path in earlier:
        if taken.date() not in days_kept:
            path.unlink(missing_ok=True)
    return backup


def last_backup_time(database: Path) -> datetime | None:
    """Of any kind, in the usual folder."""
    return max((taken for taken, _ in _backups(database, r"[\w-]+\.db")), default=None)


def _backups(database: Path, ending: str) -> list[tuple[datetime, Path]]:
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}}-\d{{6}})-{ending}")
    found = []
    for path in backup_folder(database).glob("*"):
        if match := name.fullmatch(path.name):
            with suppress(ValueError):
                found.append((datetime.strptime(match[1], STAMP).replace(tzinfo=UTC), path))
    return found
