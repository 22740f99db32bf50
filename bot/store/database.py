"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from sqlalchemy import Executable, Row, Table, exc, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.address import describe, read_address, sqlite_path
from bot.store.backend import Backend
from bot.store.errors import Conflict, MaybeSaved, StoreUnavailable
from bot.store.sqlite import SqliteFile

BUSY_SECONDS = 5.0
_ERASING_SECONDS = 0.5  # how long a command waits for `erase_traces`

Values = Mapping[str, Any]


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
        self._busy_seconds = busy_seconds
        self._upserts: dict[tuple[Table, tuple[str, ...]], Executable] = {}
        self._erasing: set[asyncio.Task[None]] = set()

    def __str__(self) -> str:
        return describe(self.url)

    @property
    def damage(self) -> str | None:
        """A description of the corruption, if any statement has met some."""
        return self._backend.damage

    async def close(self) -> None:
        for task in list(self._erasing):
            task.cancel()
            await asyncio.wait([task])
        await self._backend.readers.dispose()
        await self._backend.writers.dispose()

    async def ping(self) -> None:
        await self.rows(select(1))

    async def rows(self, query: Executable, values: Values | None = None) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self._connection(self._backend.readers) as connection:
            return (await connection.execute(query, values)).all()

    async def first(self, query: Executable, values: Values) -> Values | None:
        """The first row, by column name."""
        return next((row._asdict() for row in await self.rows(query, values)), None)

    async def write(self, statement: Executable, values: Values | None = None) -> int:
        """Runs and commits one statement. Returns how many rows it changed."""
        # PostgreSQL gets a transaction even for one change. A frozen server could otherwise wake up and apply a change
        # after the player had been told that it wasn't saved.
        alone = self.path or not statement.is_dml
        async with self._connection(self._backend.writers) if alone else self.transaction() as connection:
            return (await connection.execute(statement, values)).rowcount

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        async with self._begun(self._backend.writers, self._backend.begin_writing) as connection:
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
        async with self._begun(self._backend.readers, self._backend.begin_reading) as connection:
            yield connection
            await connection.exec_driver_sql("COMMIT")

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can take an ON CONFLICT clause."""
        return sqlite.insert(table) if self.path else postgresql.insert(table)

    def upsert(self, table: Table, *updated: str) -> Executable:
        """An INSERT that sets only the `updated` columns if a row with that primary key exists. It is built once."""
        if (table, updated) not in self._upserts:
            insert = self.insert(table)
            changes = {name: insert.excluded[name] for name in updated}
            self._upserts[table, updated] = (
                insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
                if updated
                else insert.on_conflict_do_nothing()
            )
        return self._upserts[table, updated]

    @contextmanager
    def without_time_limit(self) -> Iterator[None]:
        """Lifts PostgreSQL's time limits, for work that no player waits for."""
        self._backend.no_time_limit = True
        try:
            yield
        finally:
            self._backend.no_time_limit = False

    async def erase_traces(self) -> None:
        """Empties SQLite's -wal file, which still holds deleted rows. If a reader blocks that, a task keeps trying."""
        if self.path and not await self._empty_the_log():
            self._erasing.add(task := asyncio.create_task(self._keep_erasing()))
            task.add_done_callback(self._erasing.discard)
            await asyncio.wait([task], timeout=_ERASING_SECONDS)

    async def _keep_erasing(self) -> None:
        pause = 0.01
        while not await self._empty_the_log():  # noqa: ASYNC110  # a reader in another process sets no event
            await asyncio.sleep(pause := min(2 * pause, BUSY_SECONDS))

    async def _empty_the_log(self) -> bool:
        with suppress(StoreUnavailable):
            async with self._connection(self._backend.writers) as connection:
                await connection.exec_driver_sql("PRAGMA busy_timeout = 0")  # no move may wait behind a backup
                try:
                    return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).one().busy
                finally:
                    if not connection.invalidated:
                        await connection.exec_driver_sql(f"PRAGMA busy_timeout = {self._busy_seconds * 1000:.0f}")
        return False

    @asynccontextmanager
    async def _begun(self, engine: AsyncEngine, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self._connection(engine) as connection:
            try:
                await connection.exec_driver_sql(begin)
                yield connection
            except BaseException:
                with suppress(exc.SQLAlchemyError):  # a full disk or a lost connection has rolled back already
                    await connection.exec_driver_sql("ROLLBACK")
                raise

    @asynccontextmanager
    async def _connection(self, engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
        try:
            async with engine.connect() as connection:
                try:
                    yield connection
                except exc.DBAPIError as error:
                    if self._backend.is_read_only(error.orig or error):
                        await connection.invalidate()
                        await self._backend.readers.dispose()
                    raise
        except exc.IntegrityError as error:
            raise Conflict from error
        except exc.DBAPIError as error:
            raise self._backend.explain(error.orig or error) from error
        except exc.TimeoutError:
            raise StoreUnavailable("every connection is busy, or waiting for a lock") from None
