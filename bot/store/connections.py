"""Lends connections, and keeps them open in between. A turn through SQLAlchemy's pool costs more than a query."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.errors import StoreUnavailable


class Turns:
    """A semaphore that is waited for only so long."""

    def __init__(self, at_once: int, seconds: float, problem: str) -> None:
        self._free, self._seconds, self._problem = asyncio.Semaphore(at_once), seconds, problem

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(self._seconds if self._free.locked() else None):
                await self._free.acquire()
        except TimeoutError:
            raise StoreUnavailable(self._problem) from None

    async def __aexit__(self, *_: object) -> None:
        self._free.release()


class Connections:
    def __init__(self, engine: AsyncEngine, most: int, busy_seconds: float) -> None:
        self._engine, self._turns = engine, Turns(most, busy_seconds, "every connection is busy")
        self._idle: list[AsyncConnection] = []

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[AsyncConnection]:
        async with self._turns:
            idle = self._idle
            connection = idle.pop() if idle else await self._engine.connect()
            try:
                yield connection
            finally:
                if idle is self._idle and not connection.invalidated:
                    idle.append(connection)
                else:
                    await connection.close()

    async def close(self) -> None:
        """Those that are out close when they come back. Later loans are of new ones."""
        idle, self._idle = self._idle, []
        while idle:
            await idle.pop().close()
