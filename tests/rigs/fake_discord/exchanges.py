"""The record of what the bot asked of Discord."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from tests.rigs.fake_discord.payloads import Json

ACK_SECONDS, TOKEN_SECONDS = 3.0, 900.0


@dataclass
class Call:
    """One REST request from the bot. `at` is time.monotonic() once it had fully arrived."""

    at: float
    method: str
    path: str
    body: Any
    files: dict[str, bytes]
    status: int = 0
    query: dict[str, str] = field(default_factory=dict)


@dataclass
class Exchange:
    """One injected interaction and every request made with its token."""

    payload: Json
    sent_at: float = field(default_factory=time.monotonic)
    calls: list[Call] = field(default_factory=list)
    ack: Call | None = None  # the accepted callback
    message: Json = field(default_factory=dict)  # @original, kept up to date by edits
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
