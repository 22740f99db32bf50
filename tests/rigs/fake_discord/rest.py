"""The REST API on a socket: requests are recorded, and faults can be put in their way."""

import asyncio
import json
import re
import time
from collections.abc import Callable
from typing import Any, TypeVar

from aiohttp import web

from tests.rigs.fake_discord.exchanges import Call, Exchange
from tests.rigs.fake_discord.payloads import Reply
from tests.rigs.fake_discord.routes import Routes

T = TypeVar("T")


class Rest(Routes):
    def __init__(self) -> None:
        super().__init__()
        self.keeps_calls = True  # False for long runs, which would otherwise hold every picture
        self.calls: list[Call] = []
        self._exchanges: dict[str, Exchange] = {}
        self._faults: list[tuple[str, Reply]] = []
        self._drops: list[tuple[str, bool]] = []
        self._changed = asyncio.Event()

    def fail_once(self, pattern: str, status: int, code: int = 0, **extra: Any) -> None:
        """Refuse the next request whose "METHOD path" matches; a 429 needs retry_after=."""
        self._faults.append((pattern, (status, {"code": code, "message": "injected"} | extra)))

    def drop_once(self, pattern: str, *, after_handling: bool = False) -> None:
        """Reset the connection of the next request that matches, in place of an answer."""
        self._drops.append((pattern, after_handling))

    def calls_to(self, pattern: str) -> list[Call]:
        return [call for call in self.calls if _matches(pattern, call)]

    async def wait(self, exchange: Exchange, calls: int, seconds: float = 5) -> bool:
        """Wait until the exchange holds this many requests; False if it does not in time."""
        try:
            return await _when(exchange.changed, lambda: len(exchange.calls) >= calls, seconds)
        except TimeoutError:
            return False

    async def until(self, condition: Callable[[], T], seconds: float = 30) -> T:
        """The condition's first true value. It is tried after each of the bot's requests."""
        return await _when(self._changed, condition, seconds)

    def forget(self, exchange: Exchange) -> None:
        del self._exchanges[exchange.payload["token"]]

    async def _rest(self, request: web.Request) -> web.Response:
        try:
            call = await _read(request)
        except ConnectionResetError:  # the bot was killed half-way through an upload
            return web.Response(status=400)
        exchange = next((self._exchanges[p] for p in call.path.split("/") if p in self._exchanges), None)
        drop = next((each for each in self._drops if _matches(each[0], call)), None)
        call.status, reply = self._answer(call, exchange) if not drop or drop[1] else (503, None)
        if drop and request.transport:
            self._drops.remove(drop)
            request.transport.abort()
        if self.keeps_calls:
            self.calls.append(call)
        if exchange:
            exchange.calls.append(call)
            exchange.changed.set()
        self._changed.set()
        # discord.py parses JSON only without a charset suffix, and retries a 429 only with Via.
        headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
        if reply is None:
            return web.Response(status=call.status)
        return web.Response(status=call.status, body=json.dumps(reply).encode(), headers=headers)

    def _answer(self, call: Call, exchange: Exchange | None) -> Reply:
        for fault in self._faults:
            if _matches(fault[0], call):
                self._faults.remove(fault)
                return fault[1]
        return self._route(call, exchange)


def _matches(pattern: str, call: Call) -> bool:
    return bool(re.search(pattern, f"{call.method} {call.path}"))


async def _when(changed: asyncio.Event, condition: Callable[[], T], seconds: float) -> T:
    async with asyncio.timeout(seconds):
        while not (value := condition()):
            changed.clear()
            await changed.wait()
    return value


async def _read(request: web.Request) -> Call:
    body, files = None, {}
    if request.content_type == "application/json":
        body = await request.json()
    elif request.can_read_body:
        for name, part in (await request.post()).items():
            if isinstance(part, web.FileField):
                with part.file:
                    files[part.filename] = part.file.read()
            elif name == "payload_json":
                body = json.loads(part)
    return Call(time.monotonic(), request.method, request.match_info["path"], body, files, query=dict(request.query))
