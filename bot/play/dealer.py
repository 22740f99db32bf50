"""Deals games. Winnable deals take a search, so some are kept ready."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Mapping
from contextlib import nullcontext
from datetime import date
from functools import partial

from bot.coach.daily import Daily
from bot.engine.deals import Deal
from bot.engine.variants import Variant
from bot.search.dealing import Grade, winnable_deal
from bot.workers.pool import Busy, JobFailed, Runner

log = logging.getLogger(__name__)

SEATED_AT_ONCE = 2

_Kind = tuple[Variant, Grade | None]
FindDaily = Callable[[Variant], Coroutine[None, None, Daily]]


class Dealer:
    def __init__(self, runner: Runner, kept_ready: int = 0, find_daily: FindDaily | None = None) -> None:
        """Without `find_daily`, a daily is any winnable deal, and has no par."""
        self._find_daily = find_daily
        self._dailies: dict[tuple[Variant, date], asyncio.Task[Daily]] = {}
        self.line = asyncio.Semaphore(SEATED_AT_ONCE)  # a rush of new games waits here, and not ahead of moves
        self._runner = runner
        self._kept_ready = kept_ready
        self._shelves: defaultdict[_Kind, list[Deal]] = defaultdict(list)
        self._wanted: dict[_Kind, int] = {}
        # One search of each kind is in the worker's queue, so a crowd that wants one kind holds up no other.
        self._searching: defaultdict[_Kind, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._restocking: asyncio.Task[None] | None = None

    def random(self, variant: Variant) -> Deal:
        return Deal.random(variant)

    def must_wait(self, variant: Variant, grade: Grade | None = None) -> bool:
        """Whether a run on the shelves has left none of this kind ready."""
        return bool(self._kept_ready) and not self._shelves[variant, grade]

    async def winnable(self, variant: Variant, grade: Grade | None = None) -> Deal:
        shelf = self._shelves[kind := (variant, grade)]
        async with nullcontext() if shelf else self._searching[kind]:
            deal = shelf.pop() if shelf else await self._runner.run(partial(winnable_deal, *kind))
        self.restock({kind: self._wanted.get(kind, self._kept_ready)})
        return deal

    async def daily(self, variant: Variant, day: date) -> Daily:
        """A deal for that day, and par's game. Everyone who asks meanwhile waits for the same search."""
        if not self._find_daily:
            return Daily(await self.winnable(variant), ())
        if not (search := self._dailies.get((variant, day))):
            search = self._dailies[variant, day] = asyncio.create_task(self._find_daily(variant))
            search.add_done_callback(lambda _: self._dailies.pop((variant, day)))
        return await asyncio.shield(search)

    def restock(self, wanted: Mapping[_Kind, int]) -> None:
        """From now on, keep so many of these kinds ready."""
        self._wanted |= wanted
        if self._kept_ready and (not self._restocking or self._restocking.done()):
            self._restocking = asyncio.create_task(self._fill_shelves())

    async def close(self) -> None:
        for task in filter(None, (self._restocking, *self._dailies.values())):
            task.cancel()
            await asyncio.wait([task])

    async def _fill_shelves(self) -> None:
        # One job at a time, so that a player who finds an empty shelf waits behind one at most.
        while short := [kind for kind, wanted in self._wanted.items() if len(self._shelves[kind]) < wanted]:
            kind = min(short, key=lambda kind: len(self._shelves[kind]))
            try:
                self._shelves[kind].append(await self._runner.run(partial(winnable_deal, *kind)))
            except Busy:
                return
            except JobFailed:
                log.exception("Dealing ahead failed")
                return
