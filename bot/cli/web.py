"""`canfield web`, and the touch table's part of `canfield serve`."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bot.cli.exits import NEEDS_FIXING, explaining_database_errors, fail
from bot.cli.logs import start_logging
from bot.cli.settings import USUAL_WEB_PORT, Settings
from bot.cli.wiring import open_service
from bot.play.admission import Admission
from bot.play.service import Service
from bot.web.activity import NO_SDK, SDK, Activity
from bot.web.auth import LocalAuth
from bot.web.listener import LOOPBACK, listening
from bot.web.server import local_app, public_app

log = logging.getLogger(__name__)


def web(settings: Settings, port: int | None) -> None:
    start_logging(settings, "warning")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with explaining_database_errors(), suppress(KeyboardInterrupt):
        asyncio.run(_serve_locally(settings, port))


async def _serve_locally(settings: Settings, wanted: int | None) -> None:
    async with AsyncExitStack() as stack:
        running = await stack.enter_async_context(open_service(settings.database))
        auth = LocalAuth()
        # The usual port comes first, because a browser keeps the page's options and waiting moves for each port.
        for port in (USUAL_WEB_PORT, 0) if wanted is None else (wanted,):
            app = local_app(running.service, Admission(settings.commands_per_second), auth)
            try:
                port = await stack.enter_async_context(listening(app, LOOPBACK, port))
            except OSError as error:
                why = error.strerror
                continue
            print(f"http://{LOOPBACK}:{port}/#{auth.secret}", flush=True)
            print("Open that in a browser, and keep it to yourself. Ctrl-C stops it.", file=sys.stderr)
            await asyncio.Event().wait()
        fail(f"Can't listen on port {port}: {why}. Choose another with --port.", NEEDS_FIXING)


def is_activity(settings: Settings) -> bool:
    return bool(settings.public_url and settings.discord_client_secret and SDK.is_dir())


@asynccontextmanager
async def public_table(
    settings: Settings, token: str, service: Service, admission: Admission, application: Callable[[], int | None]
) -> AsyncIterator[None]:
    """Raises OSError if its port can't be had."""
    secret, activity = settings.discord_client_secret, None
    if secret and is_activity(settings):
        activity = Activity(application, secret.get_secret_value(), token, settings.public_url)
    elif secret:
        log.warning("Touch table gives only a link. %s", NO_SDK)
    app = public_app(service, admission, settings.public_url, activity)
    async with listening(app, settings.web_host, settings.page_port) as port:
        log.info("Serving the touch table on %s:%d, for %s", settings.web_host, port, settings.public_url)
        yield
