"""Deals games. A winnable deal takes a search of a few milliseconds, and a daily deal takes a much longer one."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from datetime import date
from functools import partial

from bot.coach.daily import Daily
from bot.engine.deals import Deal
from bot.engine.variants import Variant
from bot.search.dealing import Grade, winnable_deal
from bot.search.native import COMPILED
from bot.workers.pool import Runner

SAVED_AT_ONCE = 2

FindDaily = Callable[[Variant], Coroutine[None, None, Daily]]


class Dealer:
    def __init__(self, runner: Runner, find_daily: FindDaily | None = None) -> None:
        """Without `find_daily`, a daily is any winnable deal, and has no par."""
        self.line = asyncio.Semaphore(SAVED_AT_ONCE)  # a rush of new games waits here, so that moves are saved first
        self._runner, self._find_daily = runner, find_daily
        self._dailies: dict[tuple[Variant, date], asyncio.Task[Daily]] = {}
        # Requests for the same game and grade take turns, so a crowd that wants hard deals uses only one thread.
        self._turns: defaultdict[tuple[Variant, Grade | None], asyncio.Lock] = defaultdict(asyncio.Lock)

    def random(self, variant: Variant) -> Deal:
        return Deal.random(variant)

    def must_wait(self, variant: Variant, grade: Grade | None = None) -> bool:
        """Whether the search is likely to take seconds."""
        return bool(grade) and not COMPILED

    async def winnable(self, variant: Variant, grade: Grade | None = None) -> Deal:
        async with self._turns[variant, grade]:
            return await self._runner.run(partial(winnable_deal, variant, grade))

    async def daily(self, variant: Variant, day: date) -> Daily:
        """A deal for that day, and par's game. Everyone who asks meanwhile waits for the same search."""
        if not self._find_daily:
            return Daily(await self.winnable(variant), ())
        if not (search := self._dailies.get((variant, day))):
            search = self._dailies[variant, day] = asyncio.create_task(self._find_daily(variant))
            search.add_done_callback(lambda _: self._dailies.pop((variant, day)))
        return await asyncio.shield(search)

    async def close(self) -> None:
        for search in list(self._dailies.values()):
            search.cancel()
            await asyncio.wait([search])
