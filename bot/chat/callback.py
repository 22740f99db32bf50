"""A first response that asks for nothing back.

discord.py always has Discord return the whole message, and builds an object of it. Where the message is known already,
or isn't needed, that is a good part of the cost of a press.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_ONLY_FOR_THE_PLAYER = discord.MessageFlags(ephemeral=True)


async def update_message(interaction: discord.Interaction, **changes: Any) -> None:
    await _call_back(interaction, discord.InteractionResponseType.message_update, **changes)


async def whisper(interaction: discord.Interaction, **message: Any) -> None:
    await _call_back(
        interaction, discord.InteractionResponseType.channel_message, flags=_ONLY_FOR_THE_PLAYER, **message
    )


async def whisper_to_event(client: discord.Client, event: dict[str, Any], text: str) -> None:
    """Answers an interaction as it came from the gateway, before discord.py has made objects of it."""
    message = {"content": text, "flags": _ONLY_FOR_THE_PLAYER.value}
    payload = {"type": discord.InteractionResponseType.channel_message.value, "data": message}
    session = client.http._HTTPClient__session  # type: ignore[attr-defined]
    await async_context.get().request(_route(event["id"], event["token"]), session, payload=payload)


def _route(interaction: int | str, token: str) -> Route:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    return Route("POST", path, webhook_id=interaction, webhook_token=token)


async def _call_back(interaction: discord.Interaction, kind: discord.InteractionResponseType, **message: Any) -> None:
    route = _route(interaction.id, interaction.token)
    mentions = interaction.client.allowed_mentions
    body = interaction_message_response_params(type=kind.value, previous_allowed_mentions=mentions, **message)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )
