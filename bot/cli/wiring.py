"""Puts a service together from its parts, and takes it apart again."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

from bot.coach.daily import Daily, fair_daily
from bot.days import now_ms
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.play.dealer import Dealer
from bot.play.service import Service
from bot.search.dealing import Grade
from bot.store.store import open_store
from bot.workers.pool import Pool

SEARCHES_QUEUED_PER_WORKER = 8
DEALS_QUEUED = 100  # one of each kind at most
RUSH = 200  # deals kept ready for a plain `/new`: a newcomer's, and anyone else's
SHORT_JOBS_QUEUED = 100  # a player has one at a time
LONGEST_DAILY_SEARCH_SECONDS = 900


class Running(NamedTuple):
    service: Service
    solvers: Pool


@asynccontextmanager
async def open_service(
    database: str, *, workers: int = 1, deals_ready: int = 0, clock: Callable[[], int] = now_ms
) -> AsyncIterator[Running]:
    """Dealing and short jobs each have a worker, so that `/new` and a move never wait behind other players' hints."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(database))
        solvers = Pool(workers, workers * SEARCHES_QUEUED_PER_WORKER, spares=1)
        dealing, assistants = Pool(1, DEALS_QUEUED), Pool(1, SHORT_JOBS_QUEUED)
        dealer = Dealer(dealing, deals_ready, _find_daily)
        for part in (solvers, assistants, dealing, dealer):
            stack.push_async_callback(part.close)
        dealer.restock({(DEFAULT_VARIANT, Grade.GENTLE): RUSH, (DEFAULT_VARIANT, None): RUSH})
        dealer.restock(
            {(each, None): deals_ready for each in VARIANTS.values() if each.featured and each is not DEFAULT_VARIANT}
        )
        yield Running(Service(store, dealer, solvers, assistants, clock), solvers)


async def _find_daily(variant: Variant) -> Daily:
    """The coach plays whole games for this, so it gets a worker that nobody else waits for, just for that long."""
    pool = Pool(1, 0, LONGEST_DAILY_SEARCH_SECONDS)
    try:
        return await pool.run(partial(fair_daily, variant))
    finally:
        await pool.close()
