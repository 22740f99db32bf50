"""Decides whether a command may run, in chat and on the page alike.

A command is turned away if its player is sending too fast, if the bot is overloaded, or if it is shutting down.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.text.messages import Message, msg, plural
from bot.workers.threads import long_jobs_paused

BUSY = msg("I'm busy right now, so nothing was done. Try again in a moment.")
BURST_SECONDS = 4
MOST_AT_WORK = 100  # This is about a second's work, so an admitted command still meets Discord's deadline.
MOST_QUEUED = 4  # for one player
MOST_STARTING = 1000  # new games that may wait for their turn, such as the rush after a daily post
_MOST_SENDERS = 100_000


class RateLimit:
    """A token bucket for each sender: so many requests a second, with a few seconds' worth at once."""

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_second, self.burst, self._clock = per_second, per_second * BURST_SECONDS, clock
        self._buckets: TTLCache[Hashable, tuple[float, float]] = TTLCache(_MOST_SENDERS, BURST_SECONDS, clock)

    def allows(self, sender: Hashable) -> bool:
        now = self._clock()
        left, then = self._buckets.get(sender, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.per_second)
        self._buckets[sender] = (left - 1 if left >= 1 else left, now)
        return left >= 1


class Admission:
    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        """`per_second` is one player's pace; 0 means no limit."""
        self.closing = False
        # These players' commands are using this process now, and not waiting on a worker or on Discord.
        self.at_work: set[int] = set()
        self.queued: Counter[int] = Counter()  # how many commands each player has waiting or running
        self.starting = 0
        self._pace = RateLimit(per_second, clock)

    @property
    def overloaded(self) -> bool:
        return len(self.at_work) >= MOST_AT_WORK

    def objection(self, player: int, starts_game: bool = False) -> Message | None:
        """The reason why the command can't run, in words for the player. None if it may run."""
        if self.closing:
            return msg("I'm restarting, so nothing was done. Your game is safe: try again in a moment.")
        if self._pace.per_second and not self._pace.allows(player):
            return plural(
                "That was too fast, so nothing was done. The limit is {count} command a second, in bursts of {burst}. "
                "One `/move` can hold many steps.",
                "That was too fast, so nothing was done. The limit is {count} commands a second, in bursts of {burst}. "
                "One `/move` can hold many steps.",
                self._pace.per_second,
                burst=self._pace.burst,
            )
        if self.queued[player] >= MOST_QUEUED:
            return msg("I'm still working on your earlier commands, so that one was skipped. Try again in a moment.")
        return BUSY if self.overloaded or (starts_game and self.starting >= MOST_STARTING) else None

    @contextmanager
    def working_for(self, player: int, starts_game: bool) -> Iterator[None]:
        """Counts a command while it runs.

        New games are counted apart, so that a rush of them never turns a move away.
        """
        self.queued[player] += 1
        self.starting += starts_game
        if not starts_game:
            self.at_work.add(player)
        try:
            with long_jobs_paused():
                yield
        finally:
            self.starting -= starts_game
            self.queued[player] -= 1
            if not self.queued[player]:
                del self.queued[player]
                self.at_work.discard(player)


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
    """Keeps each player's commands in the order they came. The version check, not this, is what keeps games safe."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def join(self, player: int) -> Ticket:
        return Ticket(self._locks.setdefault(player, asyncio.Lock()))
