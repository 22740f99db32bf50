import asyncio
import os
import signal
import time
from functools import partial

import pytest

from bot.workers.pool import AlreadyWaiting, Busy, JobFailed, Pool

FOR_EVER = partial(time.sleep, 600)


@pytest.fixture
async def pool():
    pool = Pool(workers=1, queue=1)
    yield pool
    await pool.close()


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DISCORD_CLIENT_SECRET", "DATABASE_URL"])
async def test_jobs_run_in_another_process_that_has_no_secrets(pool, monkeypatch, name):
    monkeypatch.setenv(name, "secret")
    assert await pool.run(os.getpid) != os.getpid()
    assert await pool.run(partial(os.getenv, name)) is None


async def test_one_job_an_owner_and_a_full_queue_is_busy(pool):
    accepted = []
    jobs = [asyncio.create_task(pool.run(FOR_EVER, owner, partial(accepted.append, owner))) for owner in (1, 2)]
    await asyncio.sleep(0)
    with pytest.raises(AlreadyWaiting):
        await pool.run(os.getpid, 1)
    with pytest.raises(Busy):
        await pool.run(os.getpid, 3, partial(accepted.append, 3))
    assert accepted == [1, 2]
    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    assert await pool.run(partial(abs, -3), 1) == 3


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows can't pause a process with a signal")
async def test_a_killed_worker_is_replaced_and_its_job_still_answered(pool):
    killed = await pool.run(os.getpid)
    os.kill(killed, signal.SIGSTOP)
    job = asyncio.create_task(pool.run(os.getpid))
    await asyncio.sleep(0)
    os.kill(killed, signal.SIGKILL)
    assert await job not in (killed, os.getpid())


@pytest.mark.parametrize(("job", "cause"), [(partial(int, "x"), "ValueError"), (partial(os._exit, 1), "died")])
async def test_a_failing_job_fails_alone(pool, job, cause):
    with pytest.raises(JobFailed, match=cause):
        await pool.run(job)
    assert await pool.run(partial(abs, -3)) == 3


async def test_a_job_that_never_ends_is_stopped():
    pool = Pool(1, 0, longest_job_seconds=0.3)
    with pytest.raises(JobFailed, match="out of time"):
        await pool.run(FOR_EVER)
    assert [each.process for each in pool._workers] == [None]


async def test_an_urgent_job_waits_for_no_other_and_finds_its_worker_warm():
    pool = Pool(workers=1, queue=1, spares=1)
    warm = await pool.run(os.getpid, urgent=True)
    long_jobs = [asyncio.create_task(pool.run(FOR_EVER)) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(Busy):
        await pool.run(os.getpid)
    assert await asyncio.wait_for(pool.run(os.getpid, urgent=True), 30) == warm
    await pool.close()
    await asyncio.gather(*long_jobs, return_exceptions=True)


async def test_closing_turns_waiting_jobs_away(pool):
    await pool.run(os.getpid)
    jobs = [asyncio.create_task(pool.run(FOR_EVER)) for _ in range(2)]
    await asyncio.sleep(0)
    await pool.close()
    assert [type(outcome) for outcome in await asyncio.gather(*jobs, return_exceptions=True)] == [Busy, Busy]
