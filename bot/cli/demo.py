"""`canfield demo`: the real bot in a simulated Discord, served to a browser on this machine."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from aiohttp.test_utils import unused_port
from simcord.preview import Preview

from bot.chat.client import CanfieldBot, ChatOptions
from bot.chat.slash import MANAGER_PERMISSIONS, definitions
from bot.cli.wiring import open_service
from bot.days import DAY_MS, now_ms
from bot.play.scheduler import TICK_SECONDS
from bot.play.service import Service
from bot.web.listener import LOOPBACK, listening
from bot.web.server import public_app

_PATIENCE_SECONDS = 60  # the simulator waits for the bot to fall idle, searches included


class DemoClock:
    """The real time, plus whatever has been skipped. Skips are made one at a time, so that each post is seen."""

    def __init__(self) -> None:
        self.skips_asked = 0
        self._skips_made = self._skipped_ms = 0

    def __call__(self) -> int:
        return now_ms() + self._skipped_ms

    async def skip_if_asked(self, service: Service, guild: int) -> None:
        """Move on to the server's next daily post, or by a day if it has none."""
        if self._skips_made < self.skips_asked:
            next_post = (await service.store.servers.load(guild)).post_due
            self._skipped_ms += max(0, next_post - self()) if next_post else DAY_MS
            self._skips_made += 1
            print(f"It is now {datetime.fromtimestamp(self() // 1000, UTC):%A %d %B, %H:%M} UTC.", flush=True)


@asynccontextmanager
async def simulated_channel(
    port: int = 0, deal: str | None = None, clock: DemoClock | None = None
) -> AsyncIterator[str]:
    """Yields the address of a channel in which a game has just been dealt. Its games are not kept."""
    clock = clock or DemoClock()
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        running = await stack.enter_async_context(open_service(str(Path(folder, "demo.db")), clock=clock))
        bot = CanfieldBot(running.service, ChatOptions(shard_count=1, syncs_commands=False))
        touch_port = unused_port()
        page = public_app(running.service, bot.admission, f"http://{LOOPBACK}:{touch_port}/")
        await stack.enter_async_context(listening(page, LOOPBACK, touch_port))
        env = await stack.enter_async_context(simcord.run(bot, settle_timeout=_PATIENCE_SECONDS))
        env.backend.register_commands(None, definitions())
        guild = env.create_guild("Card room")
        channel, _ = (guild.create_text_channel(name) for name in ("canfield", "general"))
        managers = guild.create_role("managers", permissions=MANAGER_PERMISSIONS)
        player = guild.add_member(env.create_user("player"), roles=[managers])
        onlooker = guild.add_member(env.create_user("onlooker"))
        await player.slash(channel, "new", **({"deal": deal} if deal else {}))
        showing = env.preview(
            channel, viewers=[player, onlooker], layout="channel", port=port, presentation_time=datetime.now(UTC)
        )
        preview = await stack.enter_async_context(showing)
        timer = asyncio.create_task(
            _keep_time(bot, env, preview, partial(clock.skip_if_asked, running.service, guild.id))
        )
        try:
            yield preview.url
        finally:
            timer.cancel()
            await asyncio.wait([timer])


async def _keep_time(bot: CanfieldBot, env: simcord.Env, preview: Preview, skip: Callable[[], Awaitable[None]]) -> None:
    """The simulator stops the bot's own timers, so posts and races are kept going from here."""
    unseen = False
    while True:
        await asyncio.sleep(TICK_SECONDS)
        requests = len(env.http_requests)
        await bot.timers.tick()
        await skip()
        await bot.timers.tick()
        if unseen := unseen or len(env.http_requests) > requests:
            with suppress(simcord.SetupError):  # it does one thing at a time, and a press came first
                await preview.refresh()
                unseen = False


async def demo(port: int) -> None:
    clock = DemoClock()

    def read_enters() -> None:
        # Not through sys.stdin, whose lock this thread would still hold when the program ends.
        while typed := os.read(0, 100):
            clock.skips_asked += typed.count(b"\n")

    async with simulated_channel(port, clock=clock) as address:
        print(f"Open this simulation of Discord in a browser. Ctrl-C stops it.\n{address}")
        print("Touch table, under the game, opens the same game with cards to tap and drag.")
        print("player can use /setup. To skip to the next daily post, press Enter here.", flush=True)
        threading.Thread(target=read_enters, daemon=True).start()
        await asyncio.Event().wait()
