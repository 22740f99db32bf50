"""/mydata: a player's own data, to take away or delete."""

import asyncio
import io
import json
import zipfile
from collections.abc import Mapping, Set
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.replies import Attachment, Audience, Reply, refused
from bot.store.secrecy import Secrecy, secrecy_of
from bot.text.messages import joined, msg, plural

EXPORT_FORMAT = 1
_FILE_NAME = "canfield-data.json"
_COPIED = ("number", "variant", "origin", "grade", "status", "active_ms", "moves", "home", "used_undo", "used_solver")


async def mydata(context: Context, command: Command) -> Reply:
    if command.options["action"] == "export":
        return await _export(context)
    text = msg("Delete all your games, stats, settings and leaderboard places? This can't be undone.")
    await require_consent(context, command, None, text, msg("Yes, delete it all"))
    await context.store.players.forget(context.player)
    return Reply(msg("Everything saved about you is deleted."))


async def _export(context: Context) -> Reply:
    store, player = context.store, context.player
    running = await store.games.running_decks(player)
    games = [_exported(row, running, context.now) async for row in store.games.raw(player)]
    data = {
        "format": EXPORT_FORMAT,
        "player": str(player),
        "settings": asdict(await store.players.preferences(player)),
        "servers": list(map(str, await store.players.guilds(player))),
        "games": games,
    }
    name, packed = await asyncio.to_thread(_pack, data, context.request.upload_limit)
    if len(packed) > context.request.upload_limit:
        return refused(msg("Your data is too large to upload here, even zipped. Ask this bot's host for a copy."))
    text = plural("Your data, with {count:,} game.", "Your data, with {count:,} games.", len(games))
    if any(game["deck"] is None for game in games):
        text = joined(
            [
                text,
                msg("The cards of unfinished games and of today's daily are left out, because they are still secret."),
            ]
        )
    attachment = Attachment(name, packed, msg("Your games as JSON"), essential=True)
    return Reply(text, Audience.PRIVATE, attachment=attachment, reopen="mydata export")


def _exported(row: Mapping[str, Any], running: Set[str], now: int) -> dict[str, Any]:
    secrecy = secrecy_of(row["sealed_until"], now, in_play=row["cards"] in running)
    secret = secrecy is not Secrecy.OPEN
    return {name: row[name] for name in _COPIED} | {
        "daily": row["day"] and row["day"].isoformat(),
        "server": row["guild"] and str(row["guild"]),
        **{name: _moment(row[name]) for name in ("dealt_at", "played_at", "ended_at")},
        "code": None if secret else row["code"],
        "deck": None if secret else str(row["cards"]),
        "log": None if secrecy is Secrecy.EMBARGOED else str(row["log"]).splitlines(),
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
