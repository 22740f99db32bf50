"""Whatever the schema holds about a player is exported, or is listed here with the reason why not."""

import json
from datetime import date

import pytest
from sqlalchemy import update

from bot.store.schema import games, metadata
from bot.store.tokens import Holder, TokenKind

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)

TABLES_LEFT_OUT = {
    "dailies": "the same for everyone",
    "used_today": "left after deleting, and not tied to a player",
    "strike_hashes": "the same",
    "nameless_rows": "the same",
    "deleted_tries": "the same",
    "puzzles": "the same for everyone, and they hold the solutions",
    "servers": "a server's own settings",
    "shared_tables": "a channel's own; each player's seat and turns are exported",
    "races": "shared by its racers; each one's seat, game and deal are exported",
}
COLUMNS_OF_GAMES_LEFT_OUT = {
    "player": "given once, at the top",
    "version": "guards against double saves",
    "slot": "follows from the variant, mode and status",
    "recency": "orders the unfinished games",
    "cache": "follows from the log",
    "plan": "a hint's working notes, which give hidden cards away",
    "advice": "the coach's working notes, cleared when the game ends",
    "unanswered": "guards against double moves, until an answer arrives",
}
SECRETS_LEFT_OUT = {
    "passes.digest": "the hash of a link or a session",
    "puzzle_attempts.own_text": "follows from a review",
}
OTHER_PLAYERS_ROWS = {"challenges.rival": "someone else's try of this player's deal", "deleted_tries.rival": "the same"}
SECTIONS = {"players": "account", "members": "memberships", "live_tables": "table_messages"}
ANOTHER_VALUE = {int: 4_242_000, str: "4242", date: date(2042, 4, 2)}


async def test_every_table_is_a_section_or_is_left_out(player):
    await player.win()
    await player.world.store.tokens.issue(TokenKind.SESSION, Holder(player.id), player.world.now, 1)
    data = json.loads(await player.export())
    del data["servers"]  # the ids of those played in, not that table
    exported = {name for name in metadata.tables if SECTIONS.get(name, name) in data}
    assert set(metadata.tables) - exported == set(TABLES_LEFT_OUT)
    for name in exported - {"games"}:
        columns = {column.name for column in metadata.tables[name].c if str(column) not in SECRETS_LEFT_OUT}
        assert all(set(row) == columns for row in data[SECTIONS.get(name, name)]), name


def test_a_column_that_names_a_player_is_called_player_or_is_left_out(empty_address):
    naming = {
        str(key.parent)
        for table in metadata.tables.values()
        for key in table.foreign_keys
        if str(key.column) == "players.id" or key.column.name == "player"
    }
    assert {each for each in naming if not each.endswith(".player")} == set(OTHER_PLAYERS_ROWS)


async def test_a_change_to_any_column_of_a_game_changes_the_export_unless_it_is_left_out(world, player):
    await player.say("new", "draw", "resign", "yes")
    (stored,) = [row async for row in world.store.games.raw(player.id)]
    before, unseen = await player.export(), {"player"}
    for column in games.c:
        if column.name != "player":
            kind, was = column.type.python_type, stored[column.name]
            await world.store.database.write(update(games).values({column: ANOTHER_VALUE.get(kind, not was)}))
            unseen |= {column.name} if await player.export() == before else set()
            await world.store.database.write(update(games).values({column: was}))
    assert unseen <= set(COLUMNS_OF_GAMES_LEFT_OUT) <= set(games.c.keys())


async def test_a_review_is_withheld_for_as_long_as_its_cards_are(world, player):
    await player.say("new", "draw")
    await world.store.database.write(update(games).values(review='{"line": "move r f"}'))
    assert "move r f" not in await player.export()
    await player.say("resign", "yes")
    assert json.loads(await player.export())["games"][0]["review"] == {"line": "move r f"}
