"""Servers and their channels, and how Discord describes them."""

from __future__ import annotations

from dataclasses import dataclass, field

from tests.rigs.fake_discord.payloads import APP, BOT, PERMISSIONS, Json, member, snowflake


@dataclass(eq=False)
class Channel:
    server: Server = field(repr=False)
    id: str
    name: str
    denied: int = 0  # permissions that the bot lacks here
    parent: Channel | None = None  # makes it a thread

    @property
    def permissions(self) -> int:
        """The bot's."""
        return int(PERMISSIONS) & ~(self.parent or self).denied

    def payload(self) -> Json:
        common = {"id": self.id, "name": self.name, "guild_id": self.server.id}
        if not self.parent:
            overwrites = [{"id": APP, "type": 1, "allow": "0", "deny": str(self.denied)}]
            return common | {"type": 0, "position": 0, "permission_overwrites": overwrites}
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        counts = {"message_count": 0, "member_count": 1}
        return common | counts | {"type": 11, "parent_id": self.parent.id, "owner_id": "1", "thread_metadata": state}


@dataclass(eq=False)
class Server:
    id: str
    locale: str = "en-US"
    channels: list[Channel] = field(default_factory=list)
    managers: set[int] = field(default_factory=set)  # users with Manage Server
    gone: set[int] = field(default_factory=set)  # users who have left; everyone else is a member
    bot_role: str = field(default_factory=snowflake)

    @property
    def general(self) -> Channel:
        return self.channels[0]

    def payload(self) -> Json:
        role = {"color": 0, "colors": {"primary_color": 0}, "position": 0, "permissions": PERMISSIONS}
        own_role = {"id": self.bot_role, "name": "fake", "managed": True, "tags": {"bot_id": APP}}
        return {
            "id": self.id, "name": f"server{self.id}", "owner_id": "1", "preferred_locale": self.locale,
            "unavailable": False, "member_count": 2, "members": [member(BOT, self.bot_role)],
            "roles": [role | {"id": self.id, "name": "@everyone"}, role | own_role],
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [channel.payload() for channel in self.channels if channel.parent],
        }  # fmt: skip


def shard_of(server: str | None, shards: int) -> int:
    """Discord's formula. What happens outside a server goes to shard 0."""
    return (int(server or 0) >> 22) % shards
