import asyncio
import os
import subprocess
import sys
import threading
from functools import partial

import pytest

from bot.workers import threads
from bot.workers.pool import AlreadyWaiting, Busy, Pool
from bot.workers.threads import long_jobs_paused
from tests.rigs.wire import ROOT


@pytest.fixture
def release():
    """Its `wait` is a job that lasts until it is set."""
    event = threading.Event()
    yield event
    event.set()


async def started(*runs):
    tasks = [asyncio.create_task(run) for run in runs]
    await asyncio.sleep(0)
    return tasks


async def test_an_owner_has_one_job_and_a_full_queue_is_busy(release):
    pool, accepted = Pool(threads=1, queue=1), []
    jobs = await started(*(pool.run(release.wait, owner, partial(accepted.append, owner)) for owner in (1, 2)))
    with pytest.raises(AlreadyWaiting):
        await pool.run(int, 1)
    with pytest.raises(Busy):
        await pool.run(int, 3, partial(accepted.append, 3))
    assert (accepted, pool.jobs) == ([1, 2], 2)
    release.set()
    await asyncio.gather(*jobs)
    assert await pool.run(partial(abs, -3), 1) == 3


async def test_jobs_run_side_by_side():
    pool, meeting = Pool(threads=3, queue=0), threading.Barrier(3, timeout=30)
    assert sorted(await asyncio.gather(*(pool.run(meeting.wait) for _ in range(3)))) == [0, 1, 2]


async def test_a_failing_job_fails_alone():
    pool = Pool(threads=1, queue=0)
    with pytest.raises(ValueError, match="'x'"):
        await pool.run(partial(int, "x"))
    assert await pool.run(partial(abs, -3)) == 3


async def test_an_urgent_job_waits_for_no_other(release):
    pool = Pool(threads=1, queue=1)
    long_jobs = await started(pool.run(release.wait), pool.run(release.wait))
    assert await asyncio.wait_for(pool.run(partial(abs, -3), urgent=True), 30) == 3
    release.set()
    await asyncio.gather(*long_jobs)


async def test_a_cancelled_job_keeps_its_thread_until_it_ends(release):
    pool = Pool(threads=1, queue=1)
    cancelled, following = await started(pool.run(release.wait), pool.run(release.is_set))
    cancelled.cancel()
    await asyncio.wait([following], timeout=0.05)
    release.set()
    assert await following


async def test_a_job_gives_way_to_the_event_loop():
    assert await Pool(1, 0).run(sys.getswitchinterval) < 0.001
    if sys.platform == "linux" and (usual := os.nice(0)) < 19:
        assert await Pool(1, 0).run(partial(os.nice, 0)) > usual == os.nice(0)


async def test_a_long_job_pauses_while_a_command_is_answered_and_a_short_one_does_not(monkeypatch):
    monkeypatch.setattr(threads, "_LONGEST_PAUSE_SECONDS", 60)
    with long_jobs_paused():
        (long_job,) = await started(Pool(1, 0, long_jobs=True).run(lambda: "long"))
        assert await Pool(1, 0).run(lambda: "short") == "short"
        await asyncio.wait([long_job], timeout=0.05)
        assert not long_job.done()
    assert await asyncio.wait_for(long_job, 30) == "long"


async def test_a_long_job_ends_even_if_commands_never_do():
    with long_jobs_paused():
        job = Pool(1, 0, long_jobs=True).run(lambda: sum(number for number in range(1000)))
        assert await asyncio.wait_for(job, 30) == 499_500


def test_the_program_can_exit_in_the_middle_of_a_job():
    program = """
import asyncio, threading
from bot.workers.pool import Pool
async def main():
    await asyncio.wait([asyncio.create_task(Pool(1, 0).run(threading.Event().wait))], timeout=0.01)
asyncio.run(main())
"""
    done = subprocess.run((sys.executable, "-c", program), cwd=ROOT, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
