"""Discord's ids, flags and smallest objects."""

import itertools
import time
from datetime import UTC, datetime
from typing import Any, Literal

Json = dict[str, Any]
Place = Literal["guild", "dm", "user_install"]
Reply = tuple[int, Any]

APP, GUILD, CHANNEL = (str(10**17 + n) for n in (1, 2, 3))
EPHEMERAL, LOADING = 1 << 6, 1 << 7
MANAGE_SERVER, VIEW, SEND, EMBED, ATTACH, READ_HISTORY = (1 << bit for bit in (5, 10, 11, 14, 15, 16))
SEND_IN_THREADS = 1 << 38
PERMISSIONS = str(VIEW | SEND | EMBED | ATTACH | READ_HISTORY | SEND_IN_THREADS)
MESSAGE_CONTENT_INTENT = 1 << 15

_counter = itertools.count(1)


def snowflake() -> str:
    return str((int(time.time() * 1000) - 1420070400000) << 22 | next(_counter) % (1 << 22))


def person(user: int | str, name: str | None = None) -> Json:
    return {"id": str(user), "username": f"user{user}", "global_name": name, "discriminator": "0", "avatar": None}


def member(user: Json, *roles: str) -> Json:
    return {"user": user, "roles": list(roles), "flags": 0, "joined_at": "2026-01-01T00:00:00+00:00"}


def blank_message(channel: str, author: Json) -> Json:
    return {
        "id": snowflake(), "channel_id": channel, "author": author, "type": 0, "content": "", "flags": 0, "embeds": [],
        "components": [], "attachments": [], "timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None,
        "tts": False, "pinned": False, "mention_everyone": False, "mentions": [], "mention_roles": [],
    }  # fmt: skip


def error(status: int, code: int, message: str) -> Reply:
    return status, {"code": code, "message": message}


BOT = person(APP) | {"bot": True}
APPLICATION = {
    "id": APP, "name": "fake", "description": "", "icon": None, "flags": 0, "verify_key": "", "bot_public": True,
    "bot_require_code_grant": False, "owner": person(1), "integration_types_config": {"0": {}, "1": {}},
}  # fmt: skip
