from bot.cli.demo import DemoClock
from bot.days import day_of
from bot.features.daily.jobs import DailyPosts
from tests.rigs.sender import Sender
from tests.rigs.world import GUILD


async def test_each_enter_skips_to_the_next_post_however_fast_they_come(world, player, monkeypatch):
    monkeypatch.setattr("bot.cli.demo.now_ms", lambda: world.now)
    world.service.clock, sender = (clock := DemoClock()), Sender()
    await player.say("configure hour 18", "configure post 5", manager=True)
    clock.skips_asked = 3
    for _ in range(5):
        await clock.skip_if_asked(world.service, GUILD)
        await DailyPosts(world.service.scheduler(sender)).run(5)
    assert (len(sender.messages), day_of(clock()).day) == (3, 13)
