"""Listens for HTTP in such a way that no number of idle, slow or malformed connections can harm the rest of the bot.

Each connection is an open file, and a process that runs out of files can't reach Discord or its database either.
"""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import TTLCache

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
WAIT_SECONDS = 20.0  # that a connection has for taking an answer and sending the whole of its next request
_MOST_FILES = 8192  # that are counted on, however many the system allows
_recent_warnings: TTLCache[str, bool] = TTLCache(100, ttl=3600)


def warn_once(text: str, *values: object) -> None:
    """Logs each text at most once an hour, so that strangers can't fill the log."""
    if text not in _recent_warnings:
        _recent_warnings[text] = True
        log.warning(f"{text} (This is logged at most once an hour.)", *values)


def most_connections() -> int:
    """A quarter of the files that this process may open: 256 under the usual limit."""
    limit = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1  # Windows has no such limit
    return (limit if 0 < limit < _MOST_FILES else _MOST_FILES) // 4


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, most: int | None = None, wait_seconds: float = WAIT_SECONDS
) -> AsyncIterator[int]:
    """Serves the app on at most `most` connections, and yields its port. Raises OSError if the port can't be had."""
    connections = _Connections(most or most_connections(), wait_seconds)
    app.middlewares.append(connections.while_answering)
    runner = web.AppRunner(app, access_log=None, logger=_parser_log, shutdown_timeout=2, auto_decompress=False)
    await runner.setup()
    try:
        new_handler = runner.server
        assert new_handler
        # asyncio accepts a whole backlog at once, and those connections hold files until they have been counted.
        backlog = min(128, max(8, connections.most // 4))
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: _Counted(new_handler(), connections), host, port, backlog=backlog)
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            server.close()
    finally:
        await runner.cleanup()


class _Connections:
    """A connection is either being answered, or waiting: for its request to arrive, or for its answer to be read."""

    def __init__(self, most: int, wait_seconds: float) -> None:
        self.most, self._wait_seconds = most, wait_seconds
        self._open: set[asyncio.Transport] = set()
        self._waiting: dict[asyncio.Transport, asyncio.TimerHandle] = {}  # the longest wait comes first

    def add(self, transport: asyncio.Transport) -> None:
        self._open.add(transport)
        self._start_waiting(transport)
        if len(self._open) > self.most:
            # Refusing the new connection instead would let a flood of idle ones keep every player out.
            warn_once("Over %d HTTP connections are open, so the longest idle are being closed.", self.most)
            self.close(next(iter(self._waiting)))

    def close(self, transport: asyncio.Transport) -> None:
        self.forget(transport)
        transport.abort()

    def forget(self, transport: asyncio.Transport) -> None:
        self._open.discard(transport)
        self._stop_waiting(transport)

    @web.middleware
    async def while_answering(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        transport = request.transport
        try:
            await request.read()  # a body that trickles in is still a wait
        except (web.RequestPayloadError, ConnectionError):
            raise web.HTTPBadRequest from None
        if transport not in self._open:
            raise web.HTTPBadRequest
        self._stop_waiting(transport)
        try:
            return await handler(request)
        finally:
            if transport in self._open:
                self._start_waiting(transport)

    def _start_waiting(self, transport: asyncio.Transport) -> None:
        self._waiting[transport] = asyncio.get_running_loop().call_later(self._wait_seconds, self.close, transport)

    def _stop_waiting(self, transport: asyncio.Transport) -> None:
        if timer := self._waiting.pop(transport, None):
            timer.cancel()


class _Counted(asyncio.Protocol):
    """Passes a connection's events on to aiohttp, which has no limit of its own, and counts the connection."""

    def __init__(self, handler: asyncio.Protocol, connections: _Connections) -> None:
        self._handler, self._connections = handler, connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._handler.connection_made(transport)
        self._connections.add(self._transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._handler.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        try:
            self._handler.data_received(data)
        except ValueError as error:  # an address that can't be parsed
            _warn_of(error)
            self._connections.close(self._transport)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()


def _warn_of(error: BaseException | None) -> None:
    """Only the error's type is logged. Its text quotes the request, which may hold a session."""
    warn_once("An HTTP request couldn't be read: %s.", type(error).__name__)


def _shorten(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        _warn_of(record.exc_info[1] if record.exc_info else None)
    return False


_parser_log = log.getChild("aiohttp")
_parser_log.addFilter(_shorten)
