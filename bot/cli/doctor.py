"""`canfield doctor`: checks a host's set-up without contacting Discord, and changes nothing."""

import io
import os
import re
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.cli.exits import database_advice
from bot.cli.settings import BadSettings, Settings, load_settings, missing_token_advice
from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import CANFIELD
from bot.solver.dealing import winnable_deal
from bot.solver.search import solve
from bot.store.backup import check_intact
from bot.store.database import Database
from bot.store.errors import StoreUnavailable, UnusableDatabase
from bot.store.migrate import known_revisions, read_revision
from bot.workers.pool import JobFailed, Pool

_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}")
_LEAST_FREE_BYTES = 20 * 2**20
_SOLVE_SECONDS = 5


class Fault(Exception):
    """What is wrong, and how to mend it."""


async def examine() -> bool:
    """Prints a line for each check. Returns whether all passed."""
    checks: dict[str, Callable[[], Awaitable[str]]] = {"renderer": _renderer, "solver": _solver}
    try:
        settings = load_settings()
    except BadSettings as error:
        _report("FAIL", "settings", f"{error} Mend that, and run this again to check the database.")
        passed = False
    else:
        _report("ok", "settings", "all readable")
        of_host = {"token": _token, "database": _database, "schema": _schema}
        checks, passed = {name: partial(check, settings) for name, check in of_host.items()} | checks, True
    for name, check in checks.items():
        try:
            _report("ok", name, await check())
        except (Fault, UnusableDatabase, StoreUnavailable) as error:
            _report("FAIL", name, database_advice(error) if isinstance(error, StoreUnavailable) else str(error))
            passed = False
    return passed


def _report(verdict: str, name: str, text: str) -> None:
    print(f"{verdict:<5}{name:<10}{text}")


async def _token(settings: Settings) -> str:
    if not settings.discord_token:
        raise Fault(missing_token_advice())
    if not _TOKEN_SHAPE.fullmatch(settings.discord_token.get_secret_value()):
        return "set, but a bot token has three parts joined by dots: check that it came from the portal's Bot page"
    return "set, and shaped like a bot token; only Discord can say whether it is valid"


async def _database(settings: Settings) -> str:
    database = Database(settings.database)
    try:
        if database.path and not _check_file(database.path):
            return f"{database} will be created at the first start"
        await database.ping()
        return f"{database} answers"
    finally:
        await database.close()


def _check_file(path: Path) -> bool:
    """Whether it exists. Raises if it can't be used."""
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise Fault(f"{folder} is a file, not a folder. Change DATABASE_URL.")
    for needed in (folder, path) if path.exists() else (folder,):
        if not os.access(needed, os.R_OK | os.W_OK):
            raise Fault(f"This user can't write to {needed}. Change its owner or mode, or change DATABASE_URL.")
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        raise Fault(f"The disk that holds {folder} is nearly full. Free some space.")
    try:
        if path.exists():
            check_intact(path)
    except UnusableDatabase as error:
        raise Fault(f"{error} Put a backup in its place with `canfield db restore`.") from None
    return path.exists()


async def _schema(settings: Settings) -> str:
    database, latest = Database(settings.database), known_revisions()[-1]
    try:
        revision = None if database.path and not database.path.exists() else await read_revision(database)
    finally:
        await database.close()
    if revision == latest:
        return f"revision {latest}, the latest"
    return f"{f'revision {revision}' if revision else 'empty'}; the next start brings it to revision {latest}"


async def _renderer() -> str:
    try:
        from PIL import Image

        from bot.render.marks import Marks
        from bot.render.table import table_png
        from bot.render.theme import theme_for

        picture = table_png(Table.deal(CANFIELD, Deal.random(CANFIELD).deck).view(), Marks(), theme_for())
        width, height = Image.open(io.BytesIO(picture)).size
    except Exception as error:
        advice = (
            "Pillow needs its FreeType and zlib parts: run `pip install --force-reinstall --only-binary :all: pillow`"
        )
        raise Fault(f"Drawing a table failed ({error}). {advice}.") from None
    return f"drew a {width} x {height} table in {len(picture) // 1000} KB"


async def _solver() -> str:
    pool = Pool(1, 0)
    try:
        table = Table.deal(CANFIELD, (await pool.run(partial(winnable_deal, CANFIELD))).deck)
        solution = await pool.run(partial(solve, table, _SOLVE_SECONDS))
    except (JobFailed, OSError) as error:
        cause = str(error).strip().splitlines()[-1]
        raise Fault(f"A worker process failed ({cause}). Let this user start processes, and reinstall.") from None
    finally:
        await pool.close()
    if not table.play_all(solution.line).won:
        raise Fault("The solver couldn't win a deal that it had proven winnable. Reinstall Canfield.")
    return "a worker process dealt a winnable game and won it"
