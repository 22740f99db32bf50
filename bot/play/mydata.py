"""/mydata: a player's own data, to take away or delete."""

import asyncio
import io
import json
import zipfile
from collections.abc import Mapping, Set
from datetime import UTC, datetime
from typing import Any

from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.play.questions import require_consent
from bot.play.replies import Audience, Exhibit, Reply, refused
from bot.play.turn import Turn

EXPORT_FORMAT = 1
_FILE_NAME = "canfield-data.json"
_COPIED = ("number", "variant", "origin", "grade", "status", "active_ms", "moves", "home", "used_undo", "used_solver")


async def mydata(turn: Turn, command: Command) -> Reply:
    if command.options["action"] == "export":
        return await _export(turn)
    text = "Delete all your games, stats, settings and leaderboard places? This can't be undone."
    await require_consent(turn, command, None, text, "Yes, delete it all")
    await turn.store.players.forget(turn.player)
    return Reply("Everything saved about you is deleted.")


async def _export(turn: Turn) -> Reply:
    store, player = turn.store, turn.player
    running = await store.games.running_decks(player)
    games = [_exported(row, running, turn.now) async for row in store.games.raw(player)]
    data = {
        "format": EXPORT_FORMAT,
        "player": str(player),
        "settings": (await store.players.preferences(player))._asdict(),
        "servers": list(map(str, await store.players.guilds(player))),
        "games": games,
    }
    name, packed = await asyncio.to_thread(_pack, data, turn.request.upload_limit)
    if len(packed) > turn.request.upload_limit:
        return refused("Your data is too large to upload here, even zipped. Ask this bot's host for a copy.")
    text = f"Your data, with {counted(len(games), 'game')}."
    if any(game["deck"] is None for game in games):
        text += " The cards of unfinished games and of today's daily are left out, because they are still secret."
    exhibit = Exhibit(name, packed, "Your games as JSON", essential=True)
    return Reply(text, Audience.PRIVATE, exhibit=exhibit, reopen="mydata export")


def _exported(row: Mapping[str, Any], running: Set[str], now: int) -> dict[str, Any]:
    sealed = (row["sealed_until"] or 0) > now
    secret = sealed or row["cards"] in running
    return {name: row[name] for name in _COPIED} | {
        "daily": row["day"] and row["day"].isoformat(),
        "server": row["guild"] and str(row["guild"]),
        **{name: _moment(row[name]) for name in ("dealt_at", "played_at", "ended_at")},
        "code": None if secret else row["code"],
        "deck": None if secret else str(row["cards"]),
        "log": None if sealed else str(row["log"]).splitlines(),
    }


def _moment(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()


def _pack(data: Mapping[str, Any], most_bytes: int) -> tuple[str, bytes]:
    text = json.dumps(data, indent=1).encode()
    if len(text) <= most_bytes:
        return _FILE_NAME, text
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_FILE_NAME, text)
    return f"{_FILE_NAME}.zip", file.getvalue()
