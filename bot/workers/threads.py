"""Runs one job in a thread of its own, in a way that leaves the event loop responsive.

Compiled searches release the GIL, but a review or a replay also runs much Python. Python has no priorities for its GIL,
and one press takes it about a hundred times. So a long job pauses while any command is being answered.
"""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import TypeVar

from bot.workers.memory import give_back_free_memory

T = TypeVar("T")

# A much lower priority would backfire on a busy machine, where a thread may be set aside while it holds the GIL.
_NICENESS = 4
# How long a thread waits before it asks for the GIL. Python's default is 5 ms, which the event loop would pay often.
_USUAL_SWITCH_SECONDS, _QUICK_SWITCH_SECONDS = sys.getswitchinterval(), 0.0005
# However many commands come, a job runs for a moment after each pause, so that it always ends.
_LONGEST_PAUSE_SECONDS, _SHORTEST_RUN_SECONDS = 0.1, 0.004
_LONG_JOB_SECONDS = 0.05

_running: set[threading.Thread] = set()
_running_lock = threading.Lock()
_commands: set[object] = set()
_no_commands = threading.Event()


def start_thread(job: Callable[[], T], *, pauses: bool) -> asyncio.Future[T]:
    """The thread is a daemon, unlike those of `asyncio.to_thread`, so the program can exit during a search."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with _giving_way(pauses):
                result = job()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)
        if time.thread_time() > _LONG_JOB_SECONDS:
            give_back_free_memory()

    threading.Thread(target=run, name="worker", daemon=True).start()
    return asyncio.wrap_future(outcome)


@contextmanager
def long_jobs_paused() -> Iterator[None]:
    """For the event loop, while it answers a command."""
    _commands.add(command := object())
    _no_commands.clear()
    try:
        yield
    finally:
        _commands.remove(command)
        if not _commands:
            _no_commands.set()


@contextmanager
def _giving_way(pauses: bool) -> Iterator[None]:
    if sys.platform == "linux":  # elsewhere, a priority belongs to the whole process
        with suppress(OSError):
            os.nice(_NICENESS)
    with _running_lock:
        _running.add(threading.current_thread())
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
    if pauses:
        sys.settrace(_pause_for_commands())
    try:
        yield
    finally:
        sys.settrace(None)
        with _running_lock:
            _running.remove(threading.current_thread())
            if not _running:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


def _pause_for_commands() -> Callable[..., None]:
    """A trace function, which Python calls whenever this thread enters a function. So jobs need no code for pausing."""
    runs_until = 0.0

    def pause(*_: object) -> None:
        nonlocal runs_until
        if _commands and time.monotonic() > runs_until and not _no_commands.wait(_LONGEST_PAUSE_SECONDS):
            runs_until = time.monotonic() + _SHORTEST_RUN_SECONDS

    return pause
