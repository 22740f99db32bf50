"""`canfield doctor`: checks a host's set-up, and changes nothing. Only `--online` contacts Discord."""

import asyncio
import errno
import io
import re
import shutil
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.env_file import BadSettings
from bot.cli.exits import database_advice
from bot.cli.settings import Settings, load_settings, missing_token_advice
from bot.cli.wiring import open_service
from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.engine.variants import DEFAULT_VARIANT
from bot.play.requests import Request
from bot.search.dealing import winnable_deal
from bot.search.native import COMPILED, NOT_COMPILED
from bot.search.solver import solve
from bot.store.address import read_address, sqlite_path
from bot.store.automatic_backups import last_backup_time
from bot.store.backup import LEAST_FREE_BYTES, check_intact
from bot.store.database import Database
from bot.store.errors import StoreUnavailable, UnusableDatabase
from bot.store.files import side_files, unwritable
from bot.store.migrate import read_revision
from bot.store.revisions import known_revisions
from bot.store.sqlite import VERSION as SQLITE_VERSION

_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{4,}\.[\w-]{20,}")
_SOLVE_SECONDS = 5
_TRIAL_COMMANDS = ("new random", "draw", "lesson", "puzzle", "stats")


class Fault(Exception):
    """What is wrong, and how to mend it."""


async def examine(*, online: bool = False) -> bool:
    """Prints a line for each check. Returns whether all passed."""
    of_program = {"sqlite": _sqlite, "renderer": _renderer, "solver": _solver}
    try:
        settings = load_settings()
    except BadSettings as error:
        _report("settings", False, f"{error} Mend that, and run this again to check the database.")
        await _run(of_program)
        return False
    _report("settings", True, "all readable")
    of_host = {"token": _token, "database": _database, "schema": _schema, "touch": _touch_table}
    passed = await _run({name: partial(check, settings) for name, check in of_host.items()} | of_program)
    if COMPILED:
        _print("ok", "compiled", "the searches run as machine code")
    else:
        _print("WARN", "compiled", NOT_COMPILED)
    _note_storage(settings)
    return (not online or await ask_discord(settings)) and passed


async def _run(checks: Mapping[str, Callable[[], Awaitable[str]]]) -> bool:
    verdicts = []
    for name, check in checks.items():
        try:
            verdicts.append(_report(name, True, await check()))
        except Fault as error:
            verdicts.append(_report(name, False, str(error)))
        except (UnusableDatabase, StoreUnavailable) as error:
            verdicts.append(_report(name, False, database_advice(error)))
    return all(verdicts)


def _report(name: str, sound: bool, text: str) -> bool:
    _print("ok" if sound else "FAIL", name, text)
    return sound


def _print(verdict: str, name: str, text: str) -> None:
    print(f"{verdict:<5}{name:<10}{text}")


async def ask_discord(settings: Settings) -> bool:
    from bot.chat.connecting import Rejected, Unreachable
    from bot.chat.inspecting import inspect_application

    if not settings.discord_token:
        return _report("discord", False, "It can't be asked without a token.")
    try:
        token = settings.discord_token.get_secret_value()
        activity = bool(settings.discord_client_secret)
        findings = await inspect_application(token, message_content=settings.message_content, activity=activity)
    except (Rejected, Unreachable) as error:
        return _report("discord", False, str(error))
    verdicts = [_report(*finding) for finding in findings]
    return all(verdicts)


def _note_storage(settings: Settings) -> None:
    """Prints the free disk space and the last backup's age. Neither can fail the check-up."""
    with suppress(UnusableDatabase, OSError):  # reported already
        if not (path := sqlite_path(read_address(settings.database))):
            _print("note", "backups", "the bot takes none of PostgreSQL: use pg_dump, or your provider's")
            return
        _print("note", "disk", f"{shutil.disk_usage(_nearest_folder(path)).free // 10**6:,} MB free")
        taken, days = last_backup_time(path), settings.backups_kept
        last = f"the last was taken {_in_words(datetime.now(UTC) - taken)} ago" if taken else "none yet"
        plan = f"keeps its own for {_in_words(timedelta(days))}" if days else "takes no daily one (BACKUPS_KEPT=0)"
        _print("note", "backups", f"{last}; the bot {plan}")


def _in_words(age: timedelta) -> str:
    unit = "days" if age.days >= 2 else "hours" if age >= timedelta(hours=2) else "minutes"
    count = age // timedelta(**{unit: 1})
    return f"{count} {unit.removesuffix('s') if count == 1 else unit}"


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


def _nearest_folder(path: Path) -> Path:
    return next(parent for parent in path.parents if parent.exists())


def _check_file(path: Path) -> bool:
    """Whether the database's file exists. Raises Fault if it can't be used."""
    folder = _nearest_folder(path)
    if not folder.is_dir():
        raise Fault(f"{folder} is a file, not a folder. Change DATABASE_URL.")
    if files := ", ".join(map(str, unwritable(folder, path, *side_files(path)))):
        raise Fault(f"This user can't write to {files}. Change the owner or mode, or change DATABASE_URL.")
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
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


async def _touch_table(settings: Settings) -> str:
    from bot.web.activity import NO_SDK, SDK

    if not settings.public_url:
        if settings.discord_client_secret or settings.web_port:
            raise Fault("DISCORD_CLIENT_SECRET and WEB_PORT do nothing without PUBLIC_URL. Set that, or remove them.")
        return "off, so no port is opened; PUBLIC_URL switches it on"
    where = f"{settings.web_host}:{settings.page_port}"
    if settings.page_port == settings.health_port:
        raise Fault("WEB_PORT is the same as HEALTH_PORT. Change one.")
    try:
        (
            await asyncio.start_server(lambda *_: None, settings.web_host, settings.page_port, start_serving=False)
        ).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Fault(f"Can't listen on {where}: {error.strerror}. Change WEB_HOST or WEB_PORT.") from None
        where += " (in use: by the bot, if it is running)"
    if not settings.discord_client_secret:
        return f"links to {settings.public_url}, served on {where}; no Activity without DISCORD_CLIENT_SECRET"
    if not re.fullmatch(r"[\w-]{20,}", secret := settings.discord_client_secret.get_secret_value()) or secret.isdigit():
        raise Fault(
            "DISCORD_CLIENT_SECRET isn't shaped like one. Copy the Client Secret from the portal's OAuth2 page."
        )
    if not SDK.is_dir():
        raise Fault(NO_SDK)
    return f"an Activity, and links to {settings.public_url}, served on {where}"


async def _sqlite() -> str:
    """Plays on a scratch database, because a SQLite library that answers may still lack something that the bot uses."""
    with TemporaryDirectory() as folder:
        async with open_service(str(Path(folder, "trial.db"))) as running:
            for command in _TRIAL_COMMANDS:
                if not (screen := await running.service.run(Request(1), command)).ok:
                    raise Fault(
                        f"`{command}` failed on a scratch database with SQLite {SQLITE_VERSION} ({screen.text}) "
                        "Canfield needs SQLite 3.34 or later, and room in the temporary folder."
                    )
    return f"version {SQLITE_VERSION} saved a game, a lesson and a puzzle in a scratch database"


async def _renderer() -> str:
    try:
        from PIL import Image

        from bot.render.marks import Marks
        from bot.render.table import table_png
        from bot.render.theme import theme_for

        picture = table_png(Table.deal(DEFAULT_VARIANT, Deal.random(DEFAULT_VARIANT).deck).view(), Marks(), theme_for())
        width, height = Image.open(io.BytesIO(picture)).size
    except Exception as error:
        advice = (
            "Pillow needs its FreeType and zlib parts: run `pip install --force-reinstall --only-binary :all: pillow`"
        )
        raise Fault(f"Drawing a table failed ({error}). {advice}.") from None
    return f"drew a {width} x {height} table in {len(picture) // 1000} KB"


async def _solver() -> str:
    table = Table.deal(DEFAULT_VARIANT, winnable_deal(DEFAULT_VARIANT).deck)
    solution = solve(table, _SOLVE_SECONDS)
    if not table.play_all(solution.line).won:
        raise Fault("The solver couldn't win a deal that it had proven winnable. Reinstall Canfield.")
    return "dealt a winnable game and won it"
