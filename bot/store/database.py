"""Connections and transactions, the same on SQLite and PostgreSQL."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from sqlalchemy import CursorResult, Executable, Row, Table, exc, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.pool import NullPool

from bot.store.address import describe, read_address, sqlite_path
from bot.store.backend import Backend
from bot.store.connections import Connections, Turns
from bot.store.errors import Conflict, MaybeSaved
from bot.store.prepared import Prepared, Values
from bot.store.sqlite import SqliteFile

BUSY_SECONDS = 5.0
CONNECTIONS = 6

Result = CursorResult[*tuple[Any, ...]]


class Database:
    """`rows`, `first` and `write` run one statement, and `transaction` groups several. All raise StoreUnavailable."""

    def __init__(self, address: str, busy_seconds: float = BUSY_SECONDS) -> None:
        self.url = read_address(address)
        self.path = sqlite_path(self.url)
        self._backend: Backend
        if self.path:
            self._backend = SqliteFile(self.path, busy_seconds)
        else:
            from bot.store.postgres import PostgresServer  # its driver is optional

            self._backend = PostgresServer(self.url, busy_seconds)
        # Writers that wait for a lock must leave connections for readers.
        self._writers = Turns(CONNECTIONS // 2 if self.path else CONNECTIONS - 1, busy_seconds, "database is locked")
        self.engine = create_async_engine(
            f"{self._backend.dialect}://",
            async_creator=self._backend.connect,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            poolclass=NullPool,
            hide_parameters=True,
        )
        self._connections = Connections(self.engine, CONNECTIONS, busy_seconds)

    def __str__(self) -> str:
        return describe(self.url)

    @property
    def damage(self) -> str | None:
        """What a statement found to be corrupt, if any has."""
        return self._backend.damage

    async def close(self) -> None:
        await self._connections.close()

    async def ping(self) -> None:
        await self.rows(select(1))

    async def rows(self, query: Executable, values: Values | None = None) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await (self._change if query.is_dml else self._alone)(query, values)).all()

    async def first(self, query: Executable | Prepared, values: Values) -> Values | None:
        """The first row, by column name."""
        if not isinstance(query, Prepared):
            return next((row._asdict() for row in await self.rows(query, values)), None)
        if not self.path:
            return await self.first(query.statement, values)
        async with self.connection() as connection:
            _, rows = await query.run(connection, values)
        return rows[0] if rows else None

    async def write(self, statement: Executable | Prepared, values: Values | None = None) -> int:
        """Run and commit one statement. Returns how many rows it changed."""
        if not isinstance(statement, Prepared):
            return (await self._change(statement, values)).rowcount
        if not self.path:
            return await self.write(statement.statement, values)
        async with self._writers, self.connection() as connection:
            changed, _ = await statement.run(connection, values or {})
        return changed

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._writers, self._begun(self._backend.begin_writing) as connection:
            yield connection
            try:
                await connection.exec_driver_sql("COMMIT")
            except exc.DBAPIError as error:
                if error.connection_invalidated:
                    raise MaybeSaved("the connection was lost during a commit") from error
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Reads that all see the same moment."""
        async with self._begun(self._backend.begin_reading) as connection:
            yield connection
            await connection.exec_driver_sql("COMMIT")

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return sqlite.insert(table) if self.path else postgresql.insert(table)

    @contextmanager
    def patiently(self) -> Iterator[None]:
        """Lets a server take as long as it needs, for work that no player waits on."""
        self._backend.patient = True
        try:
            yield
        finally:
            self._backend.patient = False

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._connections.lend() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise Conflict from error
        except exc.DBAPIError as error:
            cause = error.orig or error
            if error.connection_invalidated or self._backend.needs_reopening(cause):
                await self._connections.close()
            raise self._backend.explain(cause) from error

    async def _change(self, statement: Executable, values: Values | None) -> Result:
        if self.path or not statement.is_dml:
            async with self._writers:
                return await self._alone(statement, values)
        # Sent alone, it could still be carried out by a server that wakes after it has been given up on.
        async with self.transaction() as connection:
            return await connection.execute(statement, values)

    async def _alone(self, statement: Executable, values: Values | None) -> Result:
        async with self.connection() as connection:
            return await self._run_first(connection, statement, values)

    async def _run_first(
        self, connection: AsyncConnection, statement: Executable, values: Values | None = None
    ) -> Result:
        """The first statement on a connection, which its server may have dropped while it was idle."""
        try:
            return await connection.execute(statement, values)
        except exc.DBAPIError as error:
            if not error.connection_invalidated or not self._backend.was_dropped(error.orig or error):
                raise
        await connection.rollback()
        return await connection.execute(statement, values)

    @asynccontextmanager
    async def _begun(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self.connection() as connection:
            try:
                await self._run_first(connection, text(begin))
                yield connection
            except BaseException:
                with suppress(exc.SQLAlchemyError):  # a full disk or a lost connection has rolled back already
                    await connection.exec_driver_sql("ROLLBACK")
                raise
