"""/mydata export. It is zipped as it is read, so that any number of games fits in memory."""

import asyncio
import io
import json
import zipfile
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

from bot.play.context import Context
from bot.play.replies import Attachment, Audience, Reply, refused
from bot.preferences import SETTINGS
from bot.store.secrecy import Secrecy, secrecy_of
from bot.text.messages import joined, msg, plural

EXPORT_FORMAT = 1
_FILE_NAME = "canfield-data.json"
_COPIED = (
    "number",
    "variant",
    "origin",
    "grade",
    "status",
    "active_ms",
    "moves",
    "home",
    "used_undo",
    "used_solver",
    "accuracy",
)
_SECTIONS = {"players": "account", "members": "memberships", "live_tables": "table_messages"}
_IDS = ("id", "player", "rival", "guild", "channel", "message", "race")
_WITHHELD = {Secrecy.OPEN: (), Secrecy.IN_PLAY: ("code", "deck"), Secrecy.EMBARGOED: ("code", "deck", "log", "undone")}
_LARGEST_UNZIPPED = 10 * 2**20
_BATCH, _PAUSE_SECONDS = 50, 0.01  # games at a time, and the rest that lets other players' presses through


async def export(context: Context) -> Reply:
    room, packed, kinds = context.request.upload_limit, io.BytesIO(), Counter[Secrecy]()
    context.expect_audience(Audience.PRIVATE)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(_FILE_NAME, "w") as file:
        async for piece in _pieces(context, kinds):
            file.write(piece.encode())
            if packed.tell() > room:
                break
    name, data = _unzipped_if_it_fits(packed, min(room, _LARGEST_UNZIPPED))
    if len(data) > room or packed.tell() > room:
        return refused(msg("Your data is too large to upload here, even zipped. Ask this bot's host for a copy."))
    text = [plural("Your data, with {count:,} game.", "Your data, with {count:,} games.", kinds.total())]
    if kinds[Secrecy.IN_PLAY]:
        text.append(msg("The cards of unfinished games are left out, because they are still secret."))
    if kinds[Secrecy.EMBARGOED]:
        text.append(
            msg("The cards and moves of today's daily, or of a race, are left out until others can no longer play it.")
        )
    attachment = Attachment(name, data, msg("Your games as JSON"), essential=True)
    return Reply(joined(text), Audience.PRIVATE, attachment=attachment, reopen="mydata export")


def _unzipped_if_it_fits(packed: io.BytesIO, largest_unzipped: int) -> tuple[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(zipped := packed.getvalue())) as archive:
        if archive.getinfo(_FILE_NAME).file_size <= largest_unzipped:
            return _FILE_NAME, archive.read(_FILE_NAME)
    return f"{_FILE_NAME}.zip", zipped


async def _pieces(context: Context, kinds: Counter[Secrecy]) -> AsyncIterator[str]:
    """The JSON, with one game a line. Counts the games in `kinds`."""
    games = context.store.games
    running = await games.running_decks(context.player)
    yield json.dumps(await _about_player(context), indent=1).removesuffix("\n}") + ',\n "games": ['
    async for row in games.raw(context.player, _BATCH):
        secrecy = secrecy_of(row["sealed_until"], context.now, in_play=row["cards"] in running)
        yield f"{',' if kinds else ''}\n  {json.dumps(_game(row, secrecy))}"
        kinds[secrecy] += 1
        if kinds.total() % _BATCH == 0:
            await asyncio.sleep(_PAUSE_SECONDS)
    yield "\n ]\n}\n"


async def _about_player(context: Context) -> dict[str, Any]:
    players = context.store.players
    preferences, tables = await players.preferences(context.player), await players.raw(context.player)
    return {
        "format": EXPORT_FORMAT,
        "player": str(context.player),
        "settings": {setting.name: getattr(preferences, setting.name) for setting in SETTINGS},
        "servers": list(map(str, await players.guilds(context.player))),
        # Every table with a player's column is here, so a new one can't be forgotten.
        **{_SECTIONS.get(table, table): list(map(_plain, rows)) for table, rows in tables.items()},
    }


def _plain(row: Mapping[str, Any]) -> dict[str, Any]:
    """Ids go as text, because many readers of JSON would round them."""
    return {
        name: _moment(value)
        if name.endswith("_at")
        else str(value)
        if value and (name in _IDS or isinstance(value, date))
        else value
        for name, value in row.items()
    }


def _game(row: Mapping[str, Any], secrecy: Secrecy) -> dict[str, Any]:
    game = {name: row[name] for name in _COPIED} | {
        "daily": row["day"] and row["day"].isoformat(),
        "server": row["guild"] and str(row["guild"]),
        "shared_in": row["shared_in"],
        **{name: _moment(row[name]) for name in ("dealt_at", "played_at", "ended_at")},
        "code": row["code"],
        "deck": str(row["cards"]),
        "log": str(row["log"]).splitlines(),
        "undone": str(row["undone"]).splitlines(),
    }
    return game | dict.fromkeys(_WITHHELD[secrecy]) | {"withheld": _WITHHELD[secrecy]}


def _moment(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()
