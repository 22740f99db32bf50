"""The daily backup, and the deletion of old backups. Only files with the names that the bot gives are deleted."""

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
_AUTOMATIC = r"(daily|before-\w+)\.db"  # "before-" backups are taken before an upgrade or a restore
_CHECK_EVERY = timedelta(hours=1)


async def keep_backups(database: Path, days: int) -> None:
    """Runs until it is cancelled. If `days` is 0, it takes no daily backups, and keeps the others for DAYS_KEPT."""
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
        await asyncio.sleep(_CHECK_EVERY.total_seconds())


def back_up_if_due(database: Path) -> Path | None:
    """Takes a backup, unless today's (in UTC) has been taken."""
    days = {taken.date() for taken, _ in _backups(database, r"daily\.db")}
    return None if datetime.now(UTC).date() in days else back_up(database, label="daily")


def expire_backups(database: Path, days: int) -> None:
    """Deletes the backups that would be over `days` old at the next check. The newest backup always stays."""
    now, newest = datetime.now(UTC), last_backup_time(database)
    for taken, path in _backups(database, _AUTOMATIC):
        if taken != newest and now + _CHECK_EVERY - taken > timedelta(days):
            path.unlink(missing_ok=True)
    for taken, cut_short in _backups(database, r"[\w-]+\.db\.partial(-journal|-wal|-shm)?"):
        if taken < now - _CHECK_EVERY:  # another process may still be writing a newer file
            cut_short.unlink(missing_ok=True)


def last_backup_time(database: Path) -> datetime | None:
    """When the newest backup in the default folder was taken, by the bot or by the host."""
    return max((taken for taken, _ in _backups(database, r"[\w-]+\.db")), default=None)


def _backups(database: Path, ending: str) -> list[tuple[datetime, Path]]:
    """The time and path of each backup whose name ends with the pattern `ending`."""
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}}-\d{{6}})-{ending}")
    found = []
    for path in backup_folder(database).glob("*"):
        if match := name.fullmatch(path.name):
            with suppress(ValueError):
                found.append((datetime.strptime(match[1], STAMP).replace(tzinfo=UTC), path))
    return found
