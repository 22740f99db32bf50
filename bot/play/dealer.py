"""Deals games. A winnable deal takes a search of a few milliseconds, and a feature may ask for a longer one."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from bot.engine.deals import Deal
from bot.engine.variants import Variant
from bot.search.dealing import Grade, winnable_deal
from bot.workers.pool import Runner

SAVED_AT_ONCE = 2

T = TypeVar("T")


class Dealer:
    def __init__(self, runner: Runner, long_searches: Runner) -> None:
        self.line = asyncio.Semaphore(SAVED_AT_ONCE)  # a rush of new games waits here, so that moves are saved first
        self._runner, self._long_searches = runner, long_searches
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}
        # Requests for the same game and grade take turns, so a crowd that wants hard deals uses only one thread.
        self._turns: defaultdict[tuple[Variant, Grade | None], asyncio.Lock] = defaultdict(asyncio.Lock)

    def random(self, variant: Variant) -> Deal:
        return Deal.random(variant)

    async def winnable(self, variant: Variant, grade: Grade | None = None) -> Deal:
        async with self._turns[variant, grade]:
            return await self._runner.run(partial(winnable_deal, variant, grade))

    async def search(self, job: Callable[[Variant], T], variant: Variant, key: Hashable, *, urgent: bool) -> T:
        """Run a long search for a deal. Everyone who asks meanwhile with the same variant and key shares it."""
        if not (search := self._under_way.get((variant, key))):
            running = self._long_searches.run(partial(job, variant), urgent=urgent)
            search = self._under_way[variant, key] = asyncio.create_task(running)
            search.add_done_callback(lambda _: self._under_way.pop((variant, key)))
        found: T = await asyncio.shield(search)
        return found

    async def close(self) -> None:
        for search in list(self._under_way.values()):
            search.cancel()
            await asyncio.wait([search])
