"""What Discord says of the server and channel that a command came from."""

from functools import partial

import discord

from bot.chat.responder import only_a_guest
from bot.play.replies import NOWHERE, Venue
from bot.text.messages import Message, msg_as

_NEEDED_TO_POST = {
    # Translators: use Discord's own names for its permissions.
    "view_channel": msg_as("permission", "View Channel"),
    "send_messages": msg_as("permission", "Send Messages"),
}


def venue_of_interaction(interaction: discord.Interaction) -> Venue:
    guest = only_a_guest(interaction)
    if not interaction.guild_id:
        return Venue(has_bot=not guest, group_chat=interaction.context.private_channel)
    permissions = interaction.permissions
    return Venue(
        locale=interaction.guild_locale.value if interaction.guild_locale else "",
        parent_channel=_parent_of(interaction.channel),
        manager=permissions.manage_guild or permissions.administrator,
        has_bot=not guest,
        forces_private=guest and not permissions.use_external_apps,
        lacking=partial(_lacking, interaction.client, interaction.guild_id),
    )


def venue_of_message(client: discord.Client, message: discord.Message) -> Venue:
    if not message.guild:
        return NOWHERE
    return Venue(
        locale=message.guild.preferred_locale.value,
        parent_channel=_parent_of(message.channel),
        manager=isinstance(message.author, discord.Member) and message.author.guild_permissions.manage_guild,
        lacking=partial(_lacking, client, message.guild.id),
    )


def _parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def _lacking(client: discord.Client, guild_id: int, channel_id: int) -> list[Message] | None:
    guild = client.get_guild(guild_id)
    channel = guild.get_channel(channel_id) if guild else None
    if not guild or not channel:
        return None
    held = channel.permissions_for(guild.me)
    return [name for flag, name in _NEEDED_TO_POST.items() if not getattr(held, flag)]
