"""The gateway: a socket for each shard, whichever process opened it."""

import asyncio
import itertools
import json
from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web

from tests.rigs.fake_discord.payloads import APPLICATION, BOT, Json
from tests.rigs.fake_discord.servers import Server, shard_of

_HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _HELLO, _HEARTBEAT_ACK = 1, 2, 6, 7, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    identify: Json


class Gateway:
    def __init__(self, servers: dict[str, Server]) -> None:
        self.close_code = 0
        self.shard_count = 1  # as the latest IDENTIFY gave it
        self.sessions: dict[int, Session] = {}  # by shard; a new one replaces the old
        self.ready: dict[int, asyncio.Event] = defaultdict(asyncio.Event)
        self._servers = servers
        self._sequence = itertools.count(1)

    def session_for(self, server: str | None) -> Session:
        shard = shard_of(server, self.shard_count)
        assert shard in self.sessions, f"no bot is connected as shard {shard}"
        return self.sessions[shard]

    async def send(self, session: Session, event: str, data: Json) -> None:
        """As a text frame: discord.py decompresses only binary ones."""
        await session.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def reconnect(self, shard: int) -> None:
        self.ready[shard].clear()
        await self.sessions[shard].socket.send_json({"op": _RECONNECT, "d": None})
        await asyncio.wait_for(self.ready[shard].wait(), 30)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = json.loads(frame.data)
            if packet["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif packet["op"] == _RESUME:
                await self._resume(socket, int(packet["d"]["session_id"]))
            elif packet["op"] == _IDENTIFY and self.close_code:
                await socket.close(code=self.close_code)
            elif packet["op"] == _IDENTIFY:
                await self._greet(Session(socket, packet["d"]), f"ws://{request.host}/gateway")
        return socket

    async def _resume(self, socket: web.WebSocketResponse, shard: int) -> None:
        self.sessions[shard].socket = socket
        await self.send(self.sessions[shard], "RESUMED", {})
        self.ready[shard].set()

    async def _greet(self, session: Session, address: str) -> None:
        shard, self.shard_count = session.identify.get("shard", (0, 1))
        self.sessions[shard] = session
        servers = [server for server in self._servers.values() if shard_of(server.id, self.shard_count) == shard]
        ready = {
            "session_id": str(shard), "resume_gateway_url": address, "shard": [shard, self.shard_count], "user": BOT,
            "application": APPLICATION, "guilds": [{"id": server.id, "unavailable": True} for server in servers],
        }  # fmt: skip
        await self.send(session, "READY", ready)
        for server in servers:
            await self.send(session, "GUILD_CREATE", server.payload())
        self.ready[shard].set()
