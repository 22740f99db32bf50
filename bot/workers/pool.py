"""A bounded pool of worker processes with a bounded queue.

The standard library's pools don't fit: one killed worker breaks them whole, and their workers outlive a killed parent.
"""

import asyncio
import logging
import os
import pickle
import sys
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from typing import Any, Protocol, TypeVar, cast

from bot.workers import worker

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_JOB_SECONDS = 120.0
_SECRET_SETTINGS = ("DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "DATABASE_URL")


class Busy(Exception):
    """The queue is full."""


class AlreadyWaiting(Exception):
    """The same owner has a job in the pool."""


class JobFailed(Exception):
    """The job raised, ran out of time, or lost its worker twice."""


class Runner(Protocol):
    async def run(
        self, job: Callable[[], T], owner: Hashable = None, accepted: Callable[[], None] = ..., *, urgent: bool = False
    ) -> T: ...


class _Worker:
    """A seat in the pool. Its process starts with the first job, and again after it has died."""

    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self.last_urgent: bool | None = None

    async def call(self, job: Callable[[], object]) -> tuple[bool, Any]:
        try:
            process = self.process = self.process or await self._start()
            assert process.stdin
            assert process.stdout
            process.stdin.write(worker.framed(job))
            await process.stdin.drain()
            (length,) = worker.LENGTH.unpack(await process.stdout.readexactly(worker.LENGTH.size))
            return cast(tuple[bool, Any], pickle.loads(await process.stdout.readexactly(length)))
        except BaseException:  # a cancelled job too: its answer must not reach the next caller
            await self.stop()
            raise

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            if process.stdin:
                process.stdin.close()
            await process.wait()

    @staticmethod
    async def _start() -> asyncio.subprocess.Process:
        environment = {name: value for name, value in os.environ.items() if name not in _SECRET_SETTINGS}
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        pipe = asyncio.subprocess.PIPE
        command = (sys.executable, "-P", "-m", worker.__name__)
        return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=environment)


class Pool:
    """`spares` more workers are held back for urgent jobs, which so never wait for one that isn't."""

    def __init__(
        self, workers: int, queue: int, longest_job_seconds: float = LONGEST_JOB_SECONDS, spares: int = 0
    ) -> None:
        self._room, self._longest_job_seconds = workers + queue, longest_job_seconds
        self._jobs: Counter[bool] = Counter()  # by urgency
        self._owners: set[Hashable] = set()
        self._workers = [_Worker() for _ in range(workers + spares)]
        self._idle = list(self._workers)
        self._free, self._unreserved = asyncio.Semaphore(workers + spares), asyncio.Semaphore(workers)
        self._closed = False

    @property
    def jobs(self) -> int:
        """Running or waiting."""
        return self._jobs.total()

    async def run(
        self,
        job: Callable[[], T],
        owner: Hashable = None,
        accepted: Callable[[], None] = lambda: None,
        *,
        urgent: bool = False,
    ) -> T:
        """Run a picklable job. An owner has one at a time. `accepted` is called once it has a place in the queue."""
        if owner is not None and owner in self._owners:
            raise AlreadyWaiting
        if self._jobs[urgent] >= self._room:
            raise Busy
        accepted()
        self._jobs[urgent] += 1
        self._owners.add(owner)
        try:
            async with nullcontext() if urgent else self._unreserved, self._free:
                # A quiet bot keeps to one process for each urgency, which stays warm, and never starts the others.
                chosen = max(self._idle, key=lambda each: (each.last_urgent is urgent, each.last_urgent is None))
                self._idle.remove(chosen)
                chosen.last_urgent = urgent
                try:
                    return cast(T, await self._call(chosen, job))
                finally:
                    self._idle.insert(0, chosen)
        finally:
            self._jobs[urgent] -= 1
            self._owners.discard(owner)

    async def _call(self, chosen: _Worker, job: Callable[[], object]) -> object:
        for _ in range(2):  # jobs change nothing, so a new worker can take over from a killed one
            if self._closed:
                raise Busy
            try:
                async with asyncio.timeout(self._longest_job_seconds):
                    succeeded, outcome = await chosen.call(job)
            except TimeoutError:
                raise JobFailed("the job ran out of time") from None
            except (ConnectionError, asyncio.IncompleteReadError):
                if not self._closed:
                    log.warning("A worker process died, and is being replaced")
                continue
            if not succeeded:
                raise JobFailed(outcome)
            return outcome
        raise JobFailed("two worker processes died on the same job")

    async def close(self) -> None:
        """Stop the workers. Jobs that were running or waiting raise Busy."""
        self._closed = True
        await asyncio.gather(*(each.stop() for each in self._workers))
