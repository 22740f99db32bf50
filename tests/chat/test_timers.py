import asyncio


async def test_stopping_lets_timed_work_finish_and_starts_no_more(room, monkeypatch):
    unasked, began, events = room.env.bot.timers, asyncio.Event(), []

    async def slow_query():
        began.set()
        await asyncio.sleep(0.05)
        events.append("finished")
        return []

    monkeypatch.setattr(room.world.service, "known_servers", slow_query)
    catching_up = asyncio.create_task(unasked.catch_up(0))
    await began.wait()
    await unasked.stop()
    events.append("stopped")
    await asyncio.gather(catching_up, unasked.catch_up(0))
    assert events == ["finished", "stopped"]
