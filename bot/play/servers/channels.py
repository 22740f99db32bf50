"""Outside the channels that a server has chosen for play, every reply is private."""

from collections.abc import Iterable
from dataclasses import replace

from bot.play.context import Context
from bot.play.replies import Audience, Reply
from bot.text.messages import Message, msg


async def in_its_channel(context: Context) -> Context:
    request = context.request
    if request.guild is None:
        return context
    server = await context.store.servers.recent(request.guild, context.now)
    if server.plays_in(request.channel, request.venue.parent_channel):
        return replace(context, server=server)
    hushed = replace(request, before_reply=lambda audience, slow: request.before_reply(_private(audience), slow))
    return replace(context, request=hushed, server=server, in_private=True)


def fit_for_channel(context: Context, reply: Reply) -> Reply:
    return replace(reply, audience=_private(reply.audience)) if context.in_private else reply


def not_played_here(context: Context) -> Message:
    return msg(
        "This server keeps public play to {channels}. Here, slash commands answer privately.",
        channels=channel_list(context.server.play_channels),
    )


def channel_list(channels: Iterable[int]) -> str:
    return ", ".join(f"<#{channel}>" for channel in channels)


def _private(audience: Audience) -> Audience:
    return audience if audience is Audience.SEALED else Audience.PRIVATE
