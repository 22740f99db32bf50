"""Outside the channels that a server has chosen for play, every answer is private."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play.context import Context
from bot.text.messages import Message, joined, msg, verbatim
from bot.text.tokens import Channel


async def in_its_channel(context: Context) -> Context:
    place = context.place
    if place.guild is None:
        return context
    server = await context.store.servers.recent(place.guild, context.now)
    return replace(context, server=server, in_private=not server.plays_in(place.channel, place.parent_channel))


def not_played_here(context: Context) -> Message:
    return msg(
        "This server keeps public play to {channels}. Here, slash commands answer privately.",
        channels=channel_list(context.server.play_channels),
    )


def channel_list(channels: Iterable[int]) -> Message:
    return joined((verbatim(Channel(channel)) for channel in channels), ", ")
