"""Keeps each player's commands in the order they came. It is not what keeps games safe: the version check is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Ticket:
    """One command's place in its player's queue."""

    def __init__(self, lock: asyncio.Lock) -> None:
        self._lock = lock
        self._held = False
        self.stepped_aside = False

    async def __aenter__(self) -> "Ticket":
        self._held = await self._lock.acquire()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._held:
            self._held = False
            self._lock.release()

    @asynccontextmanager
    async def step_aside(self) -> AsyncIterator[None]:
        self.stepped_aside = True
        await self.__aexit__()
        yield
        await self.__aenter__()


class PlayerQueues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def join(self, player: int) -> Ticket:
        return Ticket(self._locks.setdefault(player, asyncio.Lock()))
