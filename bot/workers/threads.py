"""Runs one job in a thread of its own, in a way that leaves the event loop responsive and the process small."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")

# A much lower priority would backfire on a busy machine, where a thread may be set aside while it holds the GIL.
_NICENESS = 4
# Compiled searches release the GIL, but a review or a replay also runs Python. The event loop takes the GIL back dozens
# of times in one press, and each time it waits for Python's switch interval, which is 5 ms by default.
_USUAL_SWITCH_SECONDS, _QUICK_SWITCH_SECONDS = sys.getswitchinterval(), 0.0002

_running: set[object] = set()
_running_lock = threading.Lock()


def start_thread(job: Callable[[], T]) -> asyncio.Future[T]:
    """The thread is a daemon, unlike those of `asyncio.to_thread`, so the program can exit during a search."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            with _giving_way():
                result = job()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    threading.Thread(target=run, name="worker", daemon=True).start()
    return asyncio.wrap_future(outcome)


@contextmanager
def _giving_way() -> Iterator[None]:
    """Lets the event loop have the processor and the GIL ahead of this thread."""
    if sys.platform == "linux":  # elsewhere, a priority belongs to the whole process
        with suppress(OSError):
            os.nice(_NICENESS)
    with _running_lock:
        _running.add(threading.current_thread())
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
    try:
        yield
    finally:
        with _running_lock:
            _running.remove(threading.current_thread())
            if not _running:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
