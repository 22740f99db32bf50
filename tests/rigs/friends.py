"""Players with names, in one channel of a server."""

from bot.play.scheduler import TICK_SECONDS
from bot.preferences import Names
from tests.rigs.world import GUILD, Player

CHANNEL = 600


class Friend(Player):
    def __init__(self, world, number, name):
        super().__init__(world, number, GUILD)
        self.name = name

    def request(self, **facts):
        return super().request(**{"channel": CHANNEL, "has_rivals": True, "names": Names(self.name, self.name)} | facts)


def friends_in(world):
    return [Friend(world, number, name) for number, name in enumerate(("Ann", "Bob", "Cy"), 7)]


async def run_jobs(world, sender, after_ms=0):
    """Moves the clock on, and runs each frequent job once."""
    world.now += after_ms
    for job in world.service.scheduler(sender).jobs:
        if job.seconds == TICK_SECONDS:
            await job.run(20)
