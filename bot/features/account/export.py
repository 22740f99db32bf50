"""/mydata export. It is zipped as it is read, so that any number of games fits in memory."""

import asyncio
import io
import json
import zipfile
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

from bot.play.context import Context
from bot.play.screens import Audience, DataFile, Figure, Screen
from bot.preferences import SETTINGS
from bot.store.players import Players
from bot.store.puzzles import is_settled
from bot.store.secrecy import Secrecy, secrecy_of
from bot.store.store import Store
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
    "card_moves",
    "counted",
    "kept_draws",
    "par",
    "home",
    "used_undo",
    "any_undo",
    "used_solver",
    "aid",
    "points",
    "accuracy",
)
# The format is permanent, so it keeps the names that these columns used to have.
_COLUMN_OF = {"origin": "mode", "counted": "scored_moves", "used_undo": "peeked", "used_solver": "helped"}
_SECTIONS = {"players": "account", "members": "memberships", "live_tables": "table_messages"}
_IDS = ("id", "player", "rival", "guild", "channel", "message", "race")
_SECRETS = (
    "digest",  # the hash of a link or a session, which only a thief could use
    "own_text",  # a mistake's puzzle, whose cards may still be secret. The review that it came from is exported.
)
_CARDS = ("code", "deck", "position", "review")  # a review holds lines that were found by seeing every card
_WITHHELD = {Secrecy.OPEN: (), Secrecy.IN_PLAY: _CARDS, Secrecy.EMBARGOED: (*_CARDS, "log", "undone")}
_LARGEST_UNZIPPED = 10 * 2**20
# After each batch of games, the export pauses so that other players' presses get through.
_BATCH, _PAUSE_SECONDS = 50, 0.01


async def export(context: Context) -> Screen:
    context.expect(Audience.PRIVATE)
    census = await context.store.games.census(context.player, context.now)
    text = [plural("Your data, with {count:,} game.", "Your data, with {count:,} games.", census.games)]
    if census.running:
        text.append(msg("The cards of unfinished games are left out, because they are still secret."))
    if census.embargoed:
        text.append(
            msg("The cards and moves of today's daily, or of a race, are left out until others can no longer play it.")
        )
    figure = Figure(DataFile(), msg("Your games as JSON"))
    return Screen(joined(text), Audience.PRIVATE, figure=figure, reopen="mydata export")


async def data_file(store: Store, player: int, now: int, room: int) -> tuple[str, bytes] | None:
    """The file's name and bytes. None if it doesn't fit in `room`, even when zipped."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(_FILE_NAME, "w") as file:
        async for piece in _pieces(store, player, now):
            file.write(piece.encode())
            if packed.tell() > room:
                return None
    name, data = _unzipped_if_it_fits(packed, min(room, _LARGEST_UNZIPPED))
    return (name, data) if len(data) <= room else None


def _unzipped_if_it_fits(packed: io.BytesIO, largest_unzipped: int) -> tuple[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(zipped := packed.getvalue())) as archive:
        if archive.getinfo(_FILE_NAME).file_size <= largest_unzipped:
            return _FILE_NAME, archive.read(_FILE_NAME)
    return f"{_FILE_NAME}.zip", zipped


async def _pieces(store: Store, player: int, now: int) -> AsyncIterator[str]:
    """The JSON, with one game a line. The tables of the lesson and of puzzles are listed apart from the games."""
    running, written, side_tables = await store.games.running_decks(player), 0, []
    yield json.dumps(await _about_player(store.players, player), indent=1).removesuffix("\n}") + ',\n "games": ['
    async for row in store.games.raw(player, _BATCH):
        game = _game(row, secrecy_of(row["sealed_until"], now, in_play=row["cards"] in running))
        if not row["on_record"]:
            side_tables.append(game)
            continue
        yield f"{',' if written else ''}\n  {json.dumps(game)}"
        written += 1
        if written % _BATCH == 0:
            await asyncio.sleep(_PAUSE_SECONDS)
    yield f'\n ],\n "side_tables": {json.dumps(side_tables)}\n}}\n'


async def _about_player(players: Players, player: int) -> dict[str, Any]:
    preferences, tables = await players.preferences(player), await players.raw(player)
    for attempt in tables["puzzle_attempts"]:
        if not is_settled(attempt["kind"], attempt["tries"], attempt["solved_on"]):
            attempt.update(puzzle=None, themes=None)  # The library gives the solution for an id, and themes are hints.
    return {
        "format": EXPORT_FORMAT,
        "player": str(player),
        "settings": {setting.name: getattr(preferences, setting.name) for setting in SETTINGS},
        "servers": list(map(str, await players.guilds(player))),
        # This takes in every table that has a `player` column, so that a new table can't be forgotten.
        **{_SECTIONS.get(table, table): list(map(_plain, rows)) for table, rows in tables.items()},
    }


def _plain(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row for JSON. Ids are written as text, because many JSON readers would round them."""
    return {
        name: _moment(value)
        if name.endswith("_at")
        else str(value)
        if value and (name in _IDS or isinstance(value, date))
        else value
        for name, value in row.items()
        if name not in _SECRETS
    }


def _game(row: Mapping[str, Any], secrecy: Secrecy) -> dict[str, Any]:
    game = {name: row[_COLUMN_OF.get(name, name)] for name in _COPIED} | {
        "daily": row["day"] and row["day"].isoformat(),
        "past_daily": row["past_day"] and row["past_day"].isoformat(),
        "server": row["guild"] and str(row["guild"]),
        "race": row["race"] and str(row["race"]),
        "shared_in": row["shared_in"],
        **{name: _moment(row[name]) for name in ("dealt_at", "played_at", "ended_at", "sealed_until", "deadline")},
        "code": row["code"],
        "deck": str(row["cards"]),
        **({"position": row["position"]} if row["position"] else {}),
        "log": str(row["log"]).splitlines(),
        "undone": str(row["undone"]).splitlines(),
        "review": _saved_review(row["review"]),
    }
    withheld = [name for name in _WITHHELD[secrecy] if name in game]
    return game | dict.fromkeys(withheld) | {"withheld": withheld}


def _saved_review(saved: str) -> object:
    """The review as it is stored. A damaged review is exported as text."""
    try:
        return json.loads(saved or "null")
    except ValueError:
        return saved


def _moment(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()
