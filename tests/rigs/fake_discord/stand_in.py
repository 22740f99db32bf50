"""The whole stand-in: its socket, the bot processes that connect to it, and the servers that they are in."""

import asyncio
import itertools
import os
import signal
import sys
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from tests.rigs.fake_discord.payloads import Json, snowflake
from tests.rigs.fake_discord.servers import Channel, Server, shard_of
from tests.rigs.fake_discord.users import Users

LAUNCHER = Path(__file__).parents[1] / "launch.py"
_server_numbers = itertools.count(10**10)


class FakeDiscord(Users):
    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=32 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    # Processes.

    async def spawn(
        self, target: str, *args: str, env: Mapping[str, str] | None = None, python: str = sys.executable, **popen: Any
    ) -> asyncio.subprocess.Process:
        """Start a module or script without waiting for it."""
        command = (python, str(LAUNCHER), str(self.port), target, *args)
        return await asyncio.create_subprocess_exec(*command, env={**os.environ, **(env or {})}, **popen)

    @asynccontextmanager
    async def bot(
        self, target: str, *args: str, shards: Iterable[int] = (), **options: Any
    ) -> AsyncIterator[asyncio.subprocess.Process]:
        """Spawn a bot, wait until its shards (by default, all) have been sent READY, and stop it afterwards."""
        events = [self.gateway.ready[shard] for shard in shards or range(self.shards)]
        for event in events:
            event.clear()
        process = await self.spawn(target, *args, **options)
        ready, exited = asyncio.create_task(_all_set(events)), asyncio.create_task(process.wait())
        try:
            await asyncio.wait((ready, exited), timeout=60, return_when=asyncio.FIRST_COMPLETED)
            if not ready.done():
                raise RuntimeError(f"{target} never identified (exit status {process.returncode})")
            yield process
        finally:
            ready.cancel()
            if process.returncode is None:
                process.send_signal(signal.SIGINT)
                await asyncio.wait((exited,), timeout=20)
            if process.returncode is None:
                process.kill()
            await exited

    async def reconnect(self, shard: int = 0) -> None:
        """Ask a shard to reconnect, and wait until it has resumed."""
        await self.gateway.reconnect(shard)

    @property
    def identify(self) -> Json:
        return self.gateway.sessions[0].identify

    @property
    def close_code(self) -> int:
        """If set, the gateway answers IDENTIFY by closing with it."""
        return self.gateway.close_code

    @close_code.setter
    def close_code(self, code: int) -> None:
        self.gateway.close_code = code

    # Servers. A bot that is connected hears of each change; one that isn't finds it in READY.

    async def add_server(self, *, shard: int = 0, locale: str = "en-US") -> Server:
        """A server with one channel, `general`, on that shard of `shards`."""
        server = Server(str((next(_server_numbers) * self.shards + shard) << 22), locale)
        server.channels.append(Channel(server, snowflake(), "general"))
        self.servers[server.id], self.channels[server.general.id] = server, server.general
        joined = {key: value for key, value in server.payload().items() if key != "unavailable"}
        await self._announce(server, "GUILD_CREATE", joined)
        return server

    async def remove_server(self, server: Server) -> None:
        """Kick the bot."""
        del self.servers[server.id]
        await self._announce(server, "GUILD_DELETE", {"id": server.id})

    async def outage(self, server: Server) -> None:
        """The same event as a kick, but the bot is still in the server."""
        await self._announce(server, "GUILD_DELETE", {"id": server.id, "unavailable": True})

    async def add_channel(
        self, server: Server, name: str, *, denied: int = 0, parent: Channel | None = None
    ) -> Channel:
        channel = Channel(server, snowflake(), name, denied, parent)
        server.channels.append(channel)
        self.channels[channel.id] = channel
        await self._announce(server, "THREAD_CREATE" if parent else "CHANNEL_CREATE", channel.payload())
        return channel

    async def deny(self, channel: Channel, permissions: int) -> None:
        """Set what the bot may not do in a channel."""
        channel.denied = permissions
        await self._announce(channel.server, "CHANNEL_UPDATE", channel.payload())

    async def remove_channel(self, channel: Channel) -> None:
        channel.server.channels.remove(self.channels.pop(channel.id))
        await self._announce(channel.server, "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel.payload())

    async def _announce(self, server: Server, event: str, data: Json) -> None:
        session = self.gateway.sessions.get(shard_of(server.id, self.gateway.shard_count))
        if session and not session.socket.closed:
            await self.gateway.send(session, event, data)


async def _all_set(events: Iterable[asyncio.Event]) -> None:
    for event in events:
        await event.wait()
