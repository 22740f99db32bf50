"""A loopback stand-in for Discord's REST API and gateway, to drive bot processes.

    async with FakeDiscord() as fake, fake.bot("mybot", env={"DISCORD_TOKEN": "x"}):
        dealt = await fake.slash("play", user=7)
        await fake.component(dealt.message, "draw", user=7)

It enforces the interaction life cycle (3 s, one callback, 15 min), the routing of servers to shards, and the bot's
permission to post in a channel, but no payload limits. Routes it does not know answer 501 and land in `unhandled`.
"""

from tests.rigs.fake_discord.exchanges import ACK_SECONDS, TOKEN_SECONDS, Call, Exchange
from tests.rigs.fake_discord.payloads import (
    APP,
    APPLICATION,
    ATTACH,
    BOT,
    CHANNEL,
    EPHEMERAL,
    GUILD,
    LOADING,
    MANAGE_SERVER,
    PERMISSIONS,
    READ_HISTORY,
    SEND,
    VIEW,
    Json,
    Place,
    Reply,
    error,
    person,
)
from tests.rigs.fake_discord.servers import Channel, Server
from tests.rigs.fake_discord.stand_in import FakeDiscord

__all__ = [
    "ACK_SECONDS", "APP", "APPLICATION", "ATTACH", "BOT", "CHANNEL", "EPHEMERAL", "GUILD", "LOADING", "MANAGE_SERVER",
    "PERMISSIONS", "READ_HISTORY", "SEND", "TOKEN_SECONDS", "VIEW", "Call", "Channel", "Exchange", "FakeDiscord",
    "Json", "Place", "Reply", "Server", "error", "person",
]  # fmt: skip
