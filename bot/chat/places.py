"""What Discord says of the server and channel that a command came from."""

import discord

from bot.play.requests import Place
from bot.text.messages import Message, msg_as

INVITED_WITH = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True, read_message_history=True
)
_NEEDED_TO_ANSWER = {
    # Translators: use Discord's own names for its permissions.
    "view_channel": msg_as("permission", "View Channel"),
    "send_messages": msg_as("permission", "Send Messages"),
}
# Only by reading the channel can the bot tell, after a crash, whether its post arrived.
_NEEDED_FOR_THE_POST = _NEEDED_TO_ANSWER | {"read_message_history": msg_as("permission", "Read Message History")}


def invite_link(application: int, guild: int | None = None) -> str:
    server = discord.Object(guild) if guild else discord.utils.MISSING
    return discord.utils.oauth_url(application, permissions=INVITED_WITH, guild=server)


def place_of_interaction(interaction: discord.Interaction) -> Place:
    guest = only_a_guest(interaction)
    place = Place(interaction.guild_id, interaction.channel_id, has_rivals=True, has_bot=not guest)
    if not interaction.guild_id:
        return place._replace(group_chat=interaction.context.private_channel)
    if not guest and not interaction.client.get_guild(interaction.guild_id):
        place = place._replace(has_bot=False, invite=invite_link(interaction.application_id, interaction.guild_id))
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
    """Whether only the player has installed the app here. Then the bot can't post in the channel by itself."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def _parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def missing_in(client: discord.Client, guild_id: int, channel_id: int, *, for_post: bool) -> list[Message] | None:
    guild = client.get_guild(guild_id)
    channel = guild.get_channel(channel_id) if guild else None
    if not guild or not channel:
        return None
    held = channel.permissions_for(guild.me)
    needed = _NEEDED_FOR_THE_POST if for_post else _NEEDED_TO_ANSWER
    return [name for flag, name in needed.items() if not getattr(held, flag)]
