"""What is particular to PostgreSQL. Nothing is set or prepared for a whole session, as a pooler shares sessions."""

import asyncio
import math
import os
import socket
import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Self, cast

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import URL

from bot.store.address import libpq_options
from bot.store.backend import Backend, pooled_engine
from bot.store.errors import StoreNeedsFixing, StoreUnavailable

CONNECTIONS = 6
_CANCEL_SECONDS = 1.0
_DEFAULTS = {
    "fallback_application_name": "canfield",
    "keepalives_idle": "30",  # or routers would drop an idle connection in silence
    "keepalives_interval": "5",
    "target_session_attrs": "read-write",  # a connection that opened read-only, as in a failover, would stay so
}
_LASTING_CODES = ("28", "3D", "3F", "42501")  # login, database, schema, privileges


class PostgresServer(Backend):
    begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, url: URL, busy_seconds: float) -> None:
        if sys.platform == "win32":  # it needs an event loop that can't start worker processes there
            raise StoreNeedsFixing("PostgreSQL's driver can't serve the bot on Windows. Run it under WSL or Docker")
        self._busy_seconds = busy_seconds
        self.readers = self.writers = pooled_engine(
            "postgresql+psycopg://", CONNECTIONS, busy_seconds, async_creator=self._connect, pool_pre_ping=True
        )
        defaults = _DEFAULTS | {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", str(math.ceil(busy_seconds)))}
        self._options = defaults | libpq_options(url) | {"client_encoding": "utf8"}
        # The driver brings its own OpenSSL, which doesn't know where this system keeps its certificates.
        if self._options.get("sslrootcert") == "system" and (roots := ssl.get_default_verify_paths().cafile):
            os.environ.setdefault("SSL_CERT_FILE", roots)

    @property
    def answer_seconds(self) -> float:
        """Long enough for the server to report a lock by itself."""
        return math.inf if self.patient else self._busy_seconds + 1

    @property
    def begin_writing(self) -> str:
        # The second limit frees the locks of a process that vanished half-way through.
        lock, idle = (0, 0) if self.patient else (int(self._busy_seconds * 1000), 60_000)
        return f"BEGIN; SET LOCAL lock_timeout = {lock}; SET LOCAL idle_in_transaction_session_timeout = {idle}"

    async def _connect(self) -> psycopg.AsyncConnection:
        conninfo = make_conninfo(**self._options)
        connection = await _Connection.connect(conninfo, prepare_threshold=None, cursor_factory=_Cursor)
        connection.server = self
        return connection

    def explain(self, error: BaseException) -> StoreUnavailable:
        """libpq gives no error code for a failed connection, so a wrong password counts as worth another try."""
        cause = " ".join(str(error).split()) or type(error).__name__
        if isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted):
            self.damage = cause
        if (getattr(error, "sqlstate", None) or "").startswith(_LASTING_CODES):
            return StoreNeedsFixing(f"PostgreSQL refused the address or its user ({cause}). Correct DATABASE_URL")
        return StoreUnavailable(cause.rstrip("."))

    def is_read_only(self, error: BaseException) -> bool:
        return isinstance(error, psycopg.errors.ReadOnlySqlTransaction)


class _Cursor(psycopg.AsyncCursor):
    async def execute(self, *args: Any, **options: Any) -> Self:
        async with cast(_Connection, self.connection).in_time():
            return await super().execute(*args, **options)

    async def executemany(self, *args: Any, **options: Any) -> None:
        async with cast(_Connection, self.connection).in_time():
            await super().executemany(*args, **options)


class _Connection(psycopg.AsyncConnection):
    """Gives up on a server that has stopped answering. A limit that the server keeps can't do that."""

    server: PostgresServer
    _leaving: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        seconds = self.server.answer_seconds
        timer = asyncio.get_running_loop().call_later(seconds, self._give_up)
        try:
            yield
        except psycopg.Error:
            if not self._leaving:
                raise
            raise psycopg.errors.ConnectionTimeout(f"the server didn't answer within {seconds:g} s") from None
        finally:
            timer.cancel()
            if self._leaving:
                await self._leaving
                await self.close()

    def _give_up(self) -> None:
        self._leaving = asyncio.create_task(self._leave())

    async def _leave(self) -> None:
        with suppress(psycopg.Error):  # or a statement that waits for a lock would outlive its connection
            await self.cancel_safe(timeout=_CANCEL_SECONDS)
        with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(self.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
