"""The bot takes a backup each day, and lets its own expire. It knows its own by their names, and deletes no others."""

import asyncio
import logging
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.backup import STAMP, back_up, backup_folder
from bot.store.errors import UnusableDatabase

log = logging.getLogger(__name__)

DAYS_KEPT = 7
_AUTOMATIC = r"(daily|before-\w+)\.db"  # before an upgrade or a restore
_LOOK_EVERY = timedelta(hours=1)


async def keep_backups(database: Path, days: int) -> None:
    """Runs until it is cancelled. With 0 days it takes none, and the others last as long as by default."""
    while True:
        try:
            if days and (backup := await asyncio.to_thread(back_up_if_due, database)):
                log.info("Backed the database up to %s", backup)
        except (UnusableDatabase, OSError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        try:
            await asyncio.to_thread(expire_backups, database, days or DAYS_KEPT)
        except OSError as error:
            log.error("An old backup can't be deleted: %s", error)
        await asyncio.sleep(_LOOK_EVERY.total_seconds())


def back_up_if_due(database: Path) -> Path | None:
    """One for each day in UTC."""
    days = {taken.date() for taken, _ in _backups(database, r"daily\.db")}
    return None if datetime.now(UTC).date() in days else back_up(database, label="daily")


def expire_backups(database: Path, days: int) -> None:
    """Delete those that would be older than that by the next look. The newest stays, however old."""
    now, newest = datetime.now(UTC), last_backup_time(database)
    for taken, path in _backups(database, _AUTOMATIC):
        if taken != newest and now + _LOOK_EVERY - taken > timedelta(days):
            path.unlink(missing_ok=True)
    for taken, cut_short in _backups(database, r"[\w-]+\.db\.partial(-journal|-wal|-shm)?"):
        if taken < now - _LOOK_EVERY:  # a newer one may be another process's work in progress
            cut_short.unlink(missing_ok=True)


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
