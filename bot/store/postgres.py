"""What is particular to PostgreSQL. It sets nothing for a whole session, because PgBouncer shares sessions."""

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
    "target_session_attrs": "read-write",  # so that, after a failover, it connects to the new primary
}
_LASTING_CODES = ("28", "3D", "3F", "42501")  # login, database, schema, privileges


class PostgresServer(Backend):
    begin_reading = "BEGIN ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, url: URL, busy_seconds: float) -> None:
        if sys.platform == "win32":  # it can't work with the event loop that Python uses there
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
        """How long to wait for an answer: a little over the lock timeout, so that the server reports a lock first."""
        return math.inf if self.no_time_limit else self._busy_seconds + 1

    @property
    def begin_writing(self) -> str:
        # The idle timeout frees the locks of a process that died in the middle of a transaction.
        lock, idle = (0, 0) if self.no_time_limit else (int(self._busy_seconds * 1000), 60_000)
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
        async with cast(_Connection, self.connection).time_limit():
            return await super().execute(*args, **options)

    async def executemany(self, *args: Any, **options: Any) -> None:
        async with cast(_Connection, self.connection).time_limit():
            await super().executemany(*args, **options)


class _Connection(psycopg.AsyncConnection):
    """A connection that times out by itself. The server's own statement_timeout is no help if the server has frozen."""

    server: PostgresServer
    _hanging_up: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def time_limit(self) -> AsyncIterator[None]:
        seconds = self.server.answer_seconds
        timer = asyncio.get_running_loop().call_later(seconds, self._give_up)
        try:
            yield
        except psycopg.Error:
            if not self._hanging_up:
                raise
            raise psycopg.errors.ConnectionTimeout(f"the server didn't answer within {seconds:g} s") from None
        finally:
            timer.cancel()
            if self._hanging_up:
                await self._hanging_up
                await self.close()

    def _give_up(self) -> None:
        self._hanging_up = asyncio.create_task(self._hang_up())

    async def _hang_up(self) -> None:
        with suppress(psycopg.Error):  # or a statement that waits for a lock would outlive its connection
            await self.cancel_safe(timeout=_CANCEL_SECONDS)
        with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(self.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
