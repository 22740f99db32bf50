"""Limits how many jobs run at once, which bounds their memory, and how many may wait."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from bot.workers.threads import start_thread

T = TypeVar("T")


class Busy(Exception):
    """The queue is full."""


class AlreadyWaiting(Exception):
    """The same owner has a job in the pool."""


class Runner(Protocol):
    async def run(
        self, job: Callable[[], T], owner: Hashable = None, accepted: Callable[[], None] = ..., *, urgent: bool = False
    ) -> T: ...


class Pool:
    """Urgent jobs have threads and a queue of their own, so a hint never waits for a review."""

    def __init__(self, threads: int, queue: int, urgent_threads: int = 1, *, long_jobs: bool = False) -> None:
        """`long_jobs` pause while commands are being answered. A job that is part of such an answer must not."""
        self._long_jobs = long_jobs
        self._free = {False: asyncio.Semaphore(threads), True: asyncio.Semaphore(urgent_threads)}
        self._room = {False: threads + queue, True: urgent_threads + queue}
        self._jobs: Counter[bool] = Counter()  # by urgency, like the two above
        self._owners: set[Hashable] = set()

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return self._jobs.total()

    async def run(
        self,
        job: Callable[[], T],
        owner: Hashable = None,
        accepted: Callable[[], None] = lambda: None,
        *,
        urgent: bool = False,
    ) -> T:
        """An owner has one job at a time. `accepted` is called as soon as the job has a place in the queue."""
        if owner is not None and owner in self._owners:
            raise AlreadyWaiting
        if self._jobs[urgent] >= self._room[urgent]:
            raise Busy
        accepted()
        self._jobs[urgent] += 1
        self._owners.add(owner)
        try:
            return await _run_when_free(self._free[urgent], job, self._long_jobs)
        finally:
            self._jobs[urgent] -= 1
            self._owners.discard(owner)


async def _run_when_free(free: asyncio.Semaphore, job: Callable[[], T], pauses: bool) -> T:
    await free.acquire()
    try:
        running = start_thread(job, pauses=pauses)
    except RuntimeError:  # the system allows no more threads
        free.release()
        raise Busy from None
    # A thread can't be stopped. If its caller is cancelled, it keeps its place until the job ends.
    running.add_done_callback(lambda _: free.release())
    return await asyncio.shield(running)
