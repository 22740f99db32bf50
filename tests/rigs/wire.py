"""The real bot process on the stand-in for Discord, for tests and benchmarks."""

import socket
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.chat.custom_ids import read_custom_id
from tests.rigs.fake_discord import ACK_SECONDS

ROOT = Path(__file__).parents[2]
TOKEN = "the.secret.token"


def settings_for(database, **settings):
    given = {"discord_token": TOKEN, "database_url": database, "commands_per_second": 0, "solver_workers": 1} | settings
    return {"PYTHONPATH": str(ROOT)} | {name.upper(): str(value) for name, value in given.items()}


@asynccontextmanager
async def serving(fake, database, log, shards=(), **settings):
    """Runs `canfield serve` in the log's folder, as those of `fake.shards` or all, and yields it once connected."""
    fake.think = 0
    if shards:
        settings |= {"shard_count": fake.shards, "shard_ids": ",".join(map(str, shards))}
    with Path(log).open("ab") as file:
        options = {"env": settings_for(database, **settings), "cwd": Path(log).parent, "stderr": file}
        async with fake.bot("bot", "serve", shards=shards, **options) as process:
            yield process


async def answered(fake, exchange, seconds=60):
    """The exchange's message once it is complete, after a deferral too."""
    while not exchange.ack:
        assert await fake.wait(exchange, len(exchange.calls) + 1, ACK_SECONDS), "no answer in time"
    while _says_wait(exchange.calls[-1]):
        assert await fake.wait(exchange, len(exchange.calls) + 1, seconds), "a deferral was never filled"
    return exchange.message


def _says_wait(call):
    """A deferral, or a note of progress."""
    body = call.body or {}
    return body.get("type") in (5, 6) or "⏳" in ((body.get("data") or body).get("content") or "")


def custom_id(message, label):
    controls = (control for row in message["components"] for control in row["components"])
    return next(control["custom_id"] for control in controls if control.get("label", "").startswith(label))


async def set_up_post(fake, server, manager=7):
    """Chooses the server's first channel for its daily post, which then falls due. Returns the screen."""
    server.managers.add(manager)
    remote = Remote(fake, manager, channel=server.general)
    # The bot's clock is the real one, and late in the day a post that was due at midnight would wait for the next deal.
    screen = await remote.slash("move", moves=f"configure hour {datetime.now(UTC).hour}")
    menus = (row["components"][0]["custom_id"] for row in screen["components"])
    return await remote.choose(
        screen, next(each for each in menus if each.endswith("configure post")), server.general.id
    )


def moves_shown(message):
    """The count on a table. It takes in draws only in a game of several decks."""
    return int(message["content"].partition(" move")[0].removesuffix(" card").split()[-1].replace(",", ""))


def version_shown(message):
    """It goes up by one with every line that is saved."""
    return read_custom_id(custom_id(message, "Draw")).game_version.version


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Remote:
    """One player at the far end of the wire."""

    def __init__(self, fake, user, place="guild", **where):
        """`where` may hold a channel, a locale, a guild_locale and the member's permissions."""
        self.fake, self._who = fake, {"user": user, "place": place, **where}

    async def slash(self, name, **options):
        return await answered(self.fake, await self.fake.slash(name, options, **self._who))

    async def push(self, message, label):
        """The exchange, answered or not."""
        return await self.fake.component(message, custom_id(message, label), **self._who)

    async def press(self, message, label):
        return await answered(self.fake, await self.push(message, label))

    async def choose(self, message, menu, *values):
        """`menu` is the custom id of a menu or a picker."""
        return await answered(self.fake, await self.fake.component(message, menu, list(values), **self._who))

    async def say(self, text):
        """The bot's answer to an ordinary message."""
        where = {key: self._who[key] for key in self._who.keys() & {"user", "place", "channel"}}
        return await self.fake.answer_to(await self.fake.say(text, **where))
