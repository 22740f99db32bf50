"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import Executable, Row, Table, event, exc, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.address import describe, read_address, sqlite_path
from bot.store.errors import Conflict, StoreUnavailable

BUSY_SECONDS = 5.0
CONNECTIONS = 6

Values = Mapping[str, Any]


class Database:
    """A lone statement commits by itself, which saves two round trips on every move; `transaction` groups several."""

    def __init__(self, address: str, busy_seconds: float = BUSY_SECONDS) -> None:
        self.url = read_address(address)
        self.path = sqlite_path(self.url)
        self._busy_seconds = busy_seconds
        # Writers that wait for SQLite's lock must leave connections for readers.
        self._writers = asyncio.Semaphore(CONNECTIONS // 2 if self.path else CONNECTIONS)
        connect_args: dict[str, Any] = {"timeout": busy_seconds}
        if not self.path:
            connect_args["server_settings"] = {"lock_timeout": str(int(busy_seconds * 1000))}
        self.engine = create_async_engine(
            self.url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=2 * busy_seconds,
            pool_use_lifo=True,
            hide_parameters=True,
            connect_args=connect_args,
        )
        if self.path:
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)

    def __str__(self) -> str:
        return describe(self.url)

    async def close(self) -> None:
        await self.engine.dispose()

    async def ping(self) -> None:
        await self.rows(select(1))

    async def rows(self, query: Executable, values: Values | None = None) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.connection() as connection:
            return (await connection.execute(query, values)).all()

    async def write(self, statement: Executable, values: Values | None = None) -> int:
        """Run and commit one statement. Returns how many rows it changed."""
        async with self._writer() as connection:
            return (await connection.execute(statement, values)).rowcount

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writer() as connection, _between(connection, "BEGIN IMMEDIATE" if self.path else "BEGIN"):
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Reads that all see the same moment."""
        begin = "BEGIN" if self.path else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        async with self.connection() as connection, _between(connection, begin):
            yield connection

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return sqlite.insert(table) if self.path else postgresql.insert(table)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        connection = self.engine.connect()
        try:
            await connection.start()
        except Exception as error:  # each driver has its own family of errors for a failed login
            raise StoreUnavailable(_cause(error)) from error
        try:
            yield connection
        except exc.IntegrityError as error:
            raise Conflict from error
        except (exc.DBAPIError, OSError) as error:
            raise StoreUnavailable(_cause(error)) from error
        finally:
            await connection.close()

    @asynccontextmanager
    async def _writer(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with asyncio.timeout(self._busy_seconds):
                await self._writers.acquire()
        except TimeoutError:
            raise StoreUnavailable("database is locked") from None
        try:
            async with self.connection() as connection:
                yield connection
        finally:
            self._writers.release()


@asynccontextmanager
async def _between(connection: AsyncConnection, begin: str) -> AsyncIterator[None]:
    await connection.exec_driver_sql(begin)
    try:
        yield
        await connection.exec_driver_sql("COMMIT")
    except BaseException:
        with suppress(exc.SQLAlchemyError):  # a full disk or a lost connection has rolled back already
            await connection.exec_driver_sql("ROLLBACK")
        raise


def _cause(error: BaseException) -> str:
    return str(getattr(error, "orig", None) or error) or type(error).__name__


def _configure_sqlite(connection: Any, _: object) -> None:
    # Damaged text must spoil one game, not every query that reads it.
    connection.driver_connection.text_factory = lambda raw: raw.decode(errors="replace")
    cursor = connection.cursor()
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
