"""`canfield demo`: the real bot in a simulated Discord, served to a browser on this machine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.chat.client import CanfieldBot, ChatOptions
from bot.play.wiring import open_service

_PATIENCE_SECONDS = 60  # the simulator waits for the bot to fall idle, searches included


@asynccontextmanager
async def simulated_channel(port: int = 0, deal: str | None = None) -> AsyncIterator[str]:
    """Yields the address of a channel in which a game has just been dealt. Its games are not kept."""
    with TemporaryDirectory() as folder:
        async with (
            open_service(str(Path(folder, "demo.db"))) as running,
            simcord.run(
                CanfieldBot(running.service, ChatOptions(shard_count=1)), settle_timeout=_PATIENCE_SECONDS
            ) as env,
        ):
            guild = env.create_guild("Card room")
            channel = guild.create_text_channel("canfield")
            player, onlooker = (guild.add_member(env.create_user(name)) for name in ("player", "onlooker"))
            await player.slash(channel, "new", **({"deal": deal} if deal else {}))
            async with env.preview(channel, viewers=[player, onlooker], layout="channel", port=port) as preview:
                yield preview.url


async def demo(port: int) -> None:
    async with simulated_channel(port) as address:
        print(f"Open this simulation of Discord in a browser. Ctrl-C stops it.\n{address}", flush=True)
        await asyncio.Event().wait()
