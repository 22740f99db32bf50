"""What Discord says of the server and channel that a command came from."""

import discord

from bot.play.requests import Place
from bot.text.messages import Message, msg_as

_NEEDED_TO_POST = {
    # Translators: use Discord's own names for its permissions.
    "view_channel": msg_as("permission", "View Channel"),
    "send_messages": msg_as("permission", "Send Messages"),
}


def place_of_interaction(interaction: discord.Interaction) -> Place:
    guest = only_a_guest(interaction)
    place = Place(interaction.guild_id, interaction.channel_id, has_rivals=True, has_bot=not guest)
    if not interaction.guild_id:
        return place._replace(group_chat=interaction.context.private_channel)
    permissions = interaction.permissions
    return place._replace(
        locale=interaction.guild_locale.value if interaction.guild_locale else "",
        parent_channel=_parent_of(interaction.channel),
        manager=permissions.manage_guild or permissions.administrator,
        forces_private=guest and not permissions.use_external_apps,
    )


def place_of_message(message: discord.Message) -> Place:
    if not message.guild:
        return Place(getattr(message.channel, "guild_id", None), message.channel.id, has_rivals=True)
    return Place(
        message.guild.id,
        message.channel.id,
        _parent_of(message.channel),
        message.guild.preferred_locale.value,
        has_rivals=True,
        manager=isinstance(message.author, discord.Member) and message.author.guild_permissions.manage_guild,
    )


def only_a_guest(interaction: discord.Interaction) -> bool:
    """Whether the player brought the app here, so that it can't reach the channel by itself."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def _parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def missing_in(client: discord.Client, guild_id: int, channel_id: int) -> list[Message] | None:
    guild = client.get_guild(guild_id)
    channel = guild.get_channel(channel_id) if guild else None
    if not guild or not channel:
        return None
    held = channel.permissions_for(guild.me)
    return [name for flag, name in _NEEDED_TO_POST.items() if not getattr(held, flag)]
