"""The real bot process on the stand-in for Discord, for tests and benchmarks."""

import socket
from contextlib import asynccontextmanager
from pathlib import Path

from tests.rigs.fake_discord import ACK_SECONDS

ROOT = Path(__file__).parents[2]
TOKEN = "the.secret.token"


def settings_for(database, **settings):
    given = {"discord_token": TOKEN, "database_url": database, "commands_per_second": 0, "solver_workers": 1} | settings
    return {name.upper(): str(value) for name, value in given.items()} | {"PYTHONPATH": str(ROOT)}


@asynccontextmanager
async def serving(fake, database, log, **settings):
    """Runs `canfield serve` in the log's folder, and yields the process once it is connected."""
    fake.think = 0
    with Path(log).open("ab") as file:
        options = {"env": settings_for(database, **settings), "cwd": Path(log).parent, "stderr": file}
        async with fake.bot("bot", "serve", **options) as process:
            yield process


async def answered(fake, exchange, seconds=60):
    """The exchange's message once it is complete, after a deferral too."""
    assert exchange.ack or await fake.wait(exchange, 1, ACK_SECONDS), "no answer in time"
    if exchange.ack.body["type"] in (5, 6):
        assert await fake.wait(exchange, exchange.calls.index(exchange.ack) + 2, seconds), "a deferral was never filled"
    return exchange.message


def custom_id(message, label):
    controls = (control for row in message["components"] for control in row["components"])
    return next(control["custom_id"] for control in controls if control.get("label", "").startswith(label))


def moves_shown(message):
    return int(message["content"].partition(" move")[0].split()[-1].replace(",", ""))


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Remote:
    """One player at the far end of the wire."""

    def __init__(self, fake, user, place="guild"):
        self.fake, self._who = fake, {"user": user, "place": place}

    async def slash(self, name, **options):
        return await answered(self.fake, await self.fake.slash(name, options, **self._who))

    async def push(self, message, label):
        """The exchange, answered or not."""
        return await self.fake.component(message, custom_id(message, label), **self._who)

    async def press(self, message, label):
        return await answered(self.fake, await self.push(message, label))
