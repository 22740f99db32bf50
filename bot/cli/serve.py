"""`canfield serve`: runs the Discord bot, with its backups, health checks and touch table."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager

from bot.chat.client import CanfieldBot, ChatOptions
from bot.chat.connecting import Rejected, Unreachable, run_until
from bot.cli.exits import FAILED, NEEDS_FIXING, TRY_AGAIN, explaining_database_errors, fail
from bot.cli.health import Monitor
from bot.cli.logs import start_logging
from bot.cli.settings import Settings, missing_token_advice
from bot.cli.web import is_activity, public_table
from bot.cli.wiring import open_service
from bot.store.automatic_backups import keep_backups
from bot.store.errors import StoreUnavailable, UnusableDatabase

log = logging.getLogger(__name__)

# New objects between two garbage collections. At Python's default of 700, one press sets off several collections.
YOUNG_OBJECTS = 10_000


def serve(settings: Settings) -> None:
    if not settings.discord_token:
        fail(missing_token_advice(), NEEDS_FIXING)
    start_logging(settings)
    with explaining_database_errors():
        try:
            asyncio.run(_serve(settings, settings.discord_token.get_secret_value()))
        except Rejected as error:
            fail(error, NEEDS_FIXING)
        except Unreachable as error:
            fail(error, TRY_AGAIN)
        except (StoreUnavailable, UnusableDatabase):
            raise
        except Exception:
            log.exception("The bot crashed")  # through the log, which hides secrets
            raise SystemExit(FAILED) from None
    log.info("Stopped")


async def _serve(settings: Settings, token: str) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        running = await stack.enter_async_context(open_service(settings.database, searches=settings.solver_workers))
        database = running.service.store.database
        log.info("Using the database %s", database)
        if database.path:
            await stack.enter_async_context(_in_background(keep_backups(database.path, settings.backups_kept)))
        options = ChatOptions(
            settings.message_content,
            settings.commands_per_second,
            settings.shard_count,
            settings.shard_ids,
            activity=is_activity(settings),
        )
        monitor = Monitor(running, lambda: bot.gateway_up, lambda: bot.command_sync.registered)
        bot: CanfieldBot = CanfieldBot(running.service, options, monitor.record_press)
        if settings.health_port:
            try:
                await stack.enter_async_context(monitor.listening(settings.health_host, settings.health_port))
            except OSError as error:
                raise Rejected(
                    f"Can't listen for health checks: {error.strerror}. Change HEALTH_PORT or HEALTH_HOST."
                ) from None
        if settings.public_url:
            table = public_table(settings, token, running.service, bot.admission, lambda: bot.application_id)
            try:
                await stack.enter_async_context(table)
            except OSError as error:
                raise Rejected(f"Can't serve the touch table: {error.strerror}. Change WEB_PORT or WEB_HOST.") from None
        gc.freeze()  # what is loaded by now is never freed, so the garbage collector can skip it
        # Full collections must be frequent: only they free discord.py's interactions, which hold reference cycles.
        gc.set_threshold(YOUNG_OBJECTS, 1, 1)
        await run_until(bot, token, stop)


@asynccontextmanager
async def _in_background(job: Coroutine[None, None, None]) -> AsyncIterator[None]:
    task = asyncio.create_task(job)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
