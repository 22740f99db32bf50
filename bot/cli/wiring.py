"""Puts a service together from its parts, and takes it apart again."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.days import now_ms
from bot.play.dealer import Dealer
from bot.play.service import Service
from bot.store.store import open_store
from bot.workers.memory import share_one_heap
from bot.workers.pool import Pool

SEARCHES_QUEUED = 32
_OTHER_JOBS_QUEUED = 100
_LONG_SEARCHES_QUEUED = 8  # With a longer queue, an answer could come after Discord has stopped waiting for it.


class Running(NamedTuple):
    service: Service
    solvers: Pool


@asynccontextmanager
async def open_service(
    database: str, *, searches: int = 2, clock: Callable[[], int] = now_ms
) -> AsyncIterator[Running]:
    """Each kind of job has a pool of its own, so that `/new` and a move never wait behind other players' reviews."""
    share_one_heap()
    solvers = Pool(searches, SEARCHES_QUEUED, urgent_threads=searches, long_jobs=True)
    short_jobs, deals = (Pool(threads, _OTHER_JOBS_QUEUED) for threads in (2, 4))
    dealer = Dealer(deals, Pool(1, _LONG_SEARCHES_QUEUED, urgent_threads=2, long_jobs=True))
    async with open_store(database) as store:
        try:
            yield Running(Service(store, dealer, solvers, short_jobs, clock), solvers)
        finally:
            await dealer.close()
