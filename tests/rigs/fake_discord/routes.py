"""What Discord holds, and its answer to each REST request."""

from copy import deepcopy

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
    READ_HISTORY,
    SEND,
    SEND_IN_THREADS,
    VIEW,
    Json,
    Reply,
    blank_message,
    error,
    member,
    person,
    snowflake,
)
from tests.rigs.fake_discord.servers import Channel, Server

NONCE_SECONDS = 120  # Discord says "the past few minutes"
_LONGEST_NONCE = 25
_EMBEDDED, _ENTRY_POINT = 1 << 17, 4


class Routes:
    def __init__(self) -> None:
        self.port = 0
        self.shards = 1  # what Discord recommends
        self.application: Json = deepcopy(APPLICATION)
        self.commands: dict[str, list[Json]] = {}  # by guild id, or "global"
        self.messages: dict[str, Json] = {}
        self.names: dict[int, str] = {}  # display names, by user
        self.nonces: dict[str, tuple[float, Json]] = {}  # clear it to let a few minutes pass
        self.unhandled: list[Call] = []
        self.home = Server(GUILD)
        self.home.channels.append(Channel(self.home, CHANNEL, "general"))
        self.servers = {GUILD: self.home}  # those that the bot is in
        self.channels = {CHANNEL: self.home.general}
        self._direct_channels: set[str] = set()

    def switch_on_activities(self) -> None:
        self.application["flags"] |= _EMBEDDED
        launch = {"type": _ENTRY_POINT, "name": "launch", "description": "Launch an activity", "handler": 2}
        self.commands.setdefault("global", []).append(launch | {"id": snowflake(), "application_id": APP})

    def _person(self, user: int | str) -> Json:
        return BOT if str(user) == APP else person(user, self.names.get(int(user)))

    def _route(self, call: Call, exchange: Exchange | None) -> Reply:
        match call.method, call.path.split("/"):
            case "GET", ["users", "@me"]:
                return 200, BOT
            case "GET", ["users", user]:
                return 200, self._person(user)
            case "GET", [*_, "applications", "@me"]:
                return 200, self.application
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                address = f"ws://127.0.0.1:{self.port}/gateway"
                return 200, {"url": address, "shards": self.shards, "session_start_limit": limit}
            case "GET" | "PUT", ["applications", _, *guild, "commands"]:
                return self._commands(call, guild[-1] if guild else "global")
            case "GET", ["guilds", server, "members", user]:
                return self._member(server, user)
            case "POST", ["interactions", _, _, "callback"]:
                return self._callback(call, exchange)
            case _, ["webhooks", _, _, *tail]:
                return self._webhook(call, exchange, tail[1] if tail else None)
            case _, ["channels", channel, *_] if refusal := self._refusal(call, channel):
                return refusal
            case "GET", ["channels", channel] if channel in self.channels:
                written = [each["id"] for each in self.messages.values() if each["channel_id"] == channel]
                return 200, self.channels[channel].payload() | {"last_message_id": written[-1] if written else None}
            case "POST", ["channels", _, "typing"]:
                return 204, None
            case "GET", ["channels", channel, "messages"]:
                return 200, self._history(channel, call.query)
            case "POST", ["channels", channel, "messages"]:
                return self._post(call, channel)
            case _, ["channels", channel, "messages", ident]:
                found = self.messages.get(ident)
                reachable = found and found["channel_id"] == channel and not found["flags"] & EPHEMERAL
                return self._message(call, ident if reachable else "")
        self.unhandled.append(call)
        return error(501, 0, f"FakeDiscord has no route {call.method} {call.path}")

    def _commands(self, call: Call, scope: str) -> Reply:
        if call.method == "PUT":
            allowed = set(map(int, self.application["integration_types_config"]))
            if any(set(command.get("integration_types") or ()) - allowed for command in call.body):
                return error(400, 50035, "Invalid Form Body")
            before, after = ({each["type"] for each in listed} for listed in (self.commands.get(scope, ()), call.body))
            if _ENTRY_POINT in before - after:
                return error(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation")
            extra = {"application_id": APP, "description": ""} | ({} if scope == "global" else {"guild_id": scope})
            self.commands[scope] = [extra | {"id": snowflake()} | _as_stored(command) for command in call.body]
        held = self.commands.get(scope, [])
        whole = call.method == "PUT" or call.query.get("with_localizations", "").lower() in ("true", "1")
        return 200, held if whole else list(map(_without_localizations, held))

    def _member(self, server: str, user: str) -> Reply:
        if server not in self.servers:
            return error(404, 10004, "Unknown Guild")
        if int(user) in self.servers[server].gone:
            return error(404, 10007, "Unknown Member")
        return 200, member(self._person(user))

    def _refusal(self, call: Call, ident: str) -> Reply | None:
        if ident in self._direct_channels:
            return None
        if not (channel := self.channels.get(ident)):
            return error(404, 10003, "Unknown Channel")
        if channel.server.id not in self.servers or not channel.permissions & VIEW:
            return error(403, 50001, "Missing Access")
        sending = SEND_IN_THREADS if channel.parent else SEND
        needed = (sending if call.method == "POST" else 0) | (ATTACH if call.files else 0)
        return error(403, 50013, "Missing Permissions") if needed & ~channel.permissions else None

    def _history(self, channel: str, query: dict[str, str]) -> list[Json]:
        """Newest first."""
        if channel in self.channels and not self.channels[channel].permissions & READ_HISTORY:
            return []
        after, before, limit = int(query.get("after", 0)), int(query.get("before", 2**63)), int(query.get("limit", 50))
        there = (each for each in self.messages.values() if each["channel_id"] == channel)
        found = [each for each in there if after < int(each["id"]) < before and not each["flags"] & EPHEMERAL]
        return (found[:limit] if "after" in query else found[-limit:])[::-1]

    def _post(self, call: Call, channel: str) -> Reply:
        nonce = str(call.body.get("nonce") or "")
        if len(nonce) > _LONGEST_NONCE:
            return error(400, 50035, "Invalid Form Body")
        if call.body.get("enforce_nonce") and nonce in self.nonces and call.at - self.nonces[nonce][0] < NONCE_SECONDS:
            return 200, self.nonces[nonce][1]
        message = self._write({}, channel, call.body, call.files)
        if nonce:
            self.nonces[nonce] = call.at, message
        return 200, message

    def _callback(self, call: Call, exchange: Exchange | None) -> Reply:
        if exchange and exchange.ack:
            return error(400, 40060, "Interaction has already been acknowledged")
        if not exchange or call.at - exchange.sent_at > ACK_SECONDS:
            return error(404, 10062, "Unknown interaction")
        exchange.ack = call
        kind, data = call.body["type"], call.body.get("data") or {}
        if kind in (6, 7):
            exchange.message = self.messages.get(exchange.payload["message"]["id"], {})
        if kind in (4, 5, 7):
            self._write(exchange.message, exchange.payload["channel_id"], data, call.files)
        if kind == 5:
            exchange.message["flags"] |= LOADING
        if call.query.get("with_response", "").lower() not in ("true", "1"):
            return 204, None
        flags = exchange.message.get("flags", 0)
        summary = {
            "id": exchange.payload["id"], "type": exchange.payload["type"],
            "response_message_id": exchange.message.get("id"), "response_message_loading": kind == 5,
            "response_message_ephemeral": bool(flags & EPHEMERAL),
        }  # fmt: skip
        resource = {"type": kind} | ({"message": exchange.message} if kind in (4, 7) else {})
        return 200, {"interaction": summary, "resource": resource}

    def _webhook(self, call: Call, exchange: Exchange | None, ident: str | None) -> Reply:
        if not exchange or not exchange.ack or call.at - exchange.sent_at > TOKEN_SECONDS:
            return error(404, 10015, "Unknown Webhook")
        if ident:
            return self._message(call, exchange.message.get("id", "") if ident == "@original" else ident)
        loading = exchange.message.get("flags", 0) & LOADING  # then a follow-up fills the original
        message = exchange.message if loading else {}
        return 200, self._write(message, exchange.payload["channel_id"], call.body, call.files)

    def _message(self, call: Call, ident: str) -> Reply:
        if not (message := self.messages.get(ident)):
            return error(404, 10008, "Unknown Message")
        if call.method == "DELETE":
            del self.messages[ident]
            return 204, None
        if call.method == "PATCH":
            self._write(message, message["channel_id"], call.body, call.files)
        return 200, message

    def _write(self, message: Json, channel: str, data: Json, files: dict[str, bytes]) -> Json:
        """Apply a create (to an empty dict) or an edit, in place."""
        if not message:
            message |= blank_message(channel, BOT) | {"flags": (data.get("flags") or 0) & EPHEMERAL}
            if data.get("message_reference"):
                message["message_reference"] = {"channel_id": channel} | data["message_reference"]
            self.messages[message["id"]] = message
        message["flags"] = message["flags"] & ~LOADING | (data.get("flags") or 0) & ~EPHEMERAL
        for key in data.keys() & {"content", "embeds", "components"}:
            message[key] = data[key] or ("" if key == "content" else [])
        if "attachments" in data:  # the list replaces: what it leaves out is dropped
            kept = {a["id"]: a for a in message["attachments"]}
            message["attachments"] = [kept.get(str(a["id"])) or self._upload(a, files) for a in data["attachments"]]
        return message

    def _upload(self, attachment: Json, files: dict[str, bytes]) -> Json:
        url = f"http://127.0.0.1:{self.port}/cdn/{attachment['filename']}"  # not served: see Call.files
        size = len(files.get(attachment["filename"], b""))
        return attachment | {"id": snowflake(), "size": size, "url": url, "proxy_url": url}


def _as_stored(command: Json) -> Json:
    """Discord gives permissions back as text, however they were sent."""
    permissions = command.get("default_member_permissions")
    return command | {"default_member_permissions": None if permissions is None else str(permissions)}


def _without_localizations(node: Json) -> Json:
    plain = {key: value for key, value in node.items() if not key.endswith("_localizations")}
    nested = {key: list(map(_without_localizations, node[key])) for key in ("options", "choices") if node.get(key)}
    return plain | nested
