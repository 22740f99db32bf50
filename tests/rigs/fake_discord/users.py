"""What people do in Discord. An interaction returns at the bot's callback, or after 3 s with `ack` None."""

import asyncio
import re
from typing import Any

from tests.rigs.fake_discord.exchanges import ACK_SECONDS, Exchange
from tests.rigs.fake_discord.gateway import Gateway
from tests.rigs.fake_discord.payloads import (
    APP,
    EPHEMERAL,
    MANAGE_SERVER,
    MESSAGE_CONTENT_INTENT,
    PERMISSIONS,
    Json,
    Place,
    blank_message,
    member,
    snowflake,
)
from tests.rigs.fake_discord.rest import Rest
from tests.rigs.fake_discord.servers import Channel

_COMMAND, _COMPONENT, _AUTOCOMPLETE = 2, 3, 4
_BUTTON, _STRING_SELECT, _USER_SELECT, _CHANNEL_SELECT = 2, 3, 5, 8
_USER_OPTION, _CHANNEL_OPTION = 6, 7


class Users(Rest):
    """`who` is always the keywords of `inject`: user, place, channel, locale, guild_locale and permissions."""

    def __init__(self) -> None:
        super().__init__()
        self.think = 0.05  # pause before a click: discord.py stores a view only once our reply arrives
        self.gateway = Gateway(self.servers)

    async def slash(self, name: str, options: Json | None = None, *, focus: str = "", **who: Any) -> Exchange:
        """Run a synced command such as "stats top"; `focus` makes it an autocomplete request."""
        root, *path = name.split()
        server = (who.get("channel") or self.home.general).server
        known = self.commands.get(server.id, []) if who.get("place", "guild") == "guild" else []
        spec = {c["name"]: c for c in self.commands.get("global", []) + known}[root]
        data: Json = {key: spec[key] for key in ("id", "name", "type", "guild_id") if key in spec}
        node = data
        for part in path:
            spec = {o["name"]: o for o in spec["options"]}[part]
            node["options"] = [{"name": part, "type": spec["type"]}]
            node = node["options"][0]
        types = {o["name"]: o["type"] for o in spec.get("options", [])}
        node["options"] = []
        for key, value in (options or {}).items():
            if types[key] in (_USER_OPTION, _CHANNEL_OPTION):  # given by id
                value = str(value)
                self._resolve(data, value, is_user=types[key] == _USER_OPTION)
            option = {"name": key, "type": types[key], "value": value}
            node["options"].append(option | {"focused": True} if key == focus else option)
        return await self.inject(_AUTOCOMPLETE if focus else _COMMAND, data, **who)

    async def component(self, message: Json, custom_id: str, values: list[Any] | None = None, **who: Any) -> Exchange:
        """Press a button, or choose `values` in a menu. A picker of channels or users takes their ids."""
        data: Json = {"custom_id": custom_id, "component_type": _BUTTON}
        if values is not None:
            kinds = {each.get("custom_id"): each["type"] for row in message["components"] for each in row["components"]}
            data |= {"component_type": kinds.get(custom_id, _STRING_SELECT), "values": list(map(str, values))}
        if data["component_type"] in (_USER_SELECT, _CHANNEL_SELECT):
            for value in data["values"]:
                self._resolve(data, value, is_user=data["component_type"] == _USER_SELECT)
        await asyncio.sleep(self.think)
        who["channel"] = who.get("channel") or self.channels.get(message["channel_id"])
        return await self.inject(_COMPONENT, data, message=message, **who)

    async def inject(
        self,
        kind: int,
        data: Json,
        *,
        user: int,
        place: Place = "guild",
        message: Json | None = None,
        channel: Channel | None = None,
        locale: str = "en-US",
        guild_locale: str | None = None,
        permissions: int | None = None,
    ) -> Exchange:
        """`permissions` are the member's. They and `guild_locale` come from the channel's server unless given."""
        channel, ident = channel or self.home.general, snowflake()
        server = channel.server
        owners = {"guild": {"0": server.id}, "dm": {"0": "0"}, "user_install": {"1": str(user)}}[place]
        payload: Json = {
            "id": ident, "token": f"token{ident}", "application_id": APP, "type": kind, "version": 1, "data": data,
            "locale": locale, "app_permissions": str(channel.permissions), "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": owners, "context": int(place == "dm"),
        }  # fmt: skip
        if place == "dm":
            direct = {"id": self.direct_channel(user), "type": 1, "recipients": [self._person(user)]}
            payload |= {"user": self._person(user), "channel": direct, "app_permissions": PERMISSIONS}
        else:
            if permissions is None:
                permissions = int(PERMISSIONS) | (MANAGE_SERVER if user in server.managers else 0)
            payload |= {
                "guild_id": server.id, "guild_locale": guild_locale or server.locale, "channel": channel.payload(),
                "member": member(self._person(user)) | {"permissions": str(permissions)},
            }  # fmt: skip
        payload["channel_id"] = payload["channel"]["id"]
        if message:
            payload["message"] = message
        exchange = self._exchanges[payload["token"]] = Exchange(payload)
        await self.dispatch("INTERACTION_CREATE", payload)
        await self.wait(exchange, 1, ACK_SECONDS)
        return exchange

    async def say(self, text: str, *, user: int, place: Place = "guild", channel: Channel | None = None) -> Json:
        """Post an ordinary message, and return it at once. Its text is withheld from the bot as Discord would."""
        channel = channel or self.home.general
        message = blank_message(self.direct_channel(user) if place == "dm" else channel.id, self._person(user))
        users, roles = re.findall(r"<@!?(\d+)>", text), re.findall(r"<@&(\d+)>", text)
        message |= {"content": text, "mentions": list(map(self._person, users)), "mention_roles": roles}
        if place != "dm":
            message |= {"guild_id": channel.server.id, "member": member(self._person(user))}
        self.messages[message["id"]] = message
        intents = self.gateway.session_for(message.get("guild_id")).identify["intents"]
        readable = place == "dm" or APP in users or intents & MESSAGE_CONTENT_INTENT
        await self.dispatch("MESSAGE_CREATE", message if readable else message | {"content": ""})
        return message

    async def answer_to(self, said: Json, seconds: float = 30) -> Json:
        """The bot's first post in the same channel after a message."""

        def later() -> list[Json]:
            return [post for post in self.posts(said["channel_id"]) if int(post["id"]) > int(said["id"])]

        return (await self.until(later, seconds))[0]

    def posts(self, channel: Channel | str) -> list[Json]:
        """The bot's messages that everyone in a channel can see now, oldest first."""
        ident = channel.id if isinstance(channel, Channel) else channel
        there = (message for message in self.messages.values() if message["channel_id"] == ident)
        return [message for message in there if message["author"]["id"] == APP and not message["flags"] & EPHEMERAL]

    def direct_channel(self, user: int) -> str:
        self._direct_channels.add(ident := str(2 * 10**17 + user))
        return ident

    async def dispatch(self, event: str, data: Json) -> None:
        """Send any gateway event, to the shard of the server that it is about."""
        server = data["id"] if event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE") else data.get("guild_id")
        await self.gateway.send(self.gateway.session_for(server), event, data)

    def _resolve(self, data: Json, ident: str, *, is_user: bool) -> None:
        found = self._person(ident) if is_user else self.channels[ident].payload() | {"permissions": PERMISSIONS}
        data.setdefault("resolved", {}).setdefault("users" if is_user else "channels", {})[ident] = found
