"""Databases of released schemas, with every kind of record. Every later release must give these answers."""

import shutil
from dataclasses import astuple

import pytest

from bot.chat.custom_ids import read_custom_id
from bot.engine.history import read_line
from bot.preferences import Preferences
from bot.store.messages import LiveTable
from bot.store.store import open_store
from tests.rigs.world import GUILD, World
from tests.samples import DATA, chained, first_win


@pytest.fixture
async def old(tmp_path):
    async with open_store(shutil.copy(DATA / "schema-0001.sqlite", tmp_path)) as store:
        yield World(store)


async def test_its_stats_history_and_leaderboard(old):
    player = old.player(1)
    stats = (await player.say("stats more")).text
    assert "Played 5 · won 2 (1 without undo, 1 unaided) · win rate 40%" in stats
    assert "Streak 0, best 2 · fewest card moves 72" in stats
    assert "+$322" in stats
    assert "Player 1" in (await player.say("leaderboard today")).text
    assert "Player 2" in (await player.say("show 1")).text  # who tried that deal
    assert await player.file(await player.say("replay 1"))


async def test_its_games_resume_with_their_redo_and_their_hints(old):
    player = old.player(1)
    assert [game.number for game in await old.store.results.unfinished(1)] == [10, 9, 7, 5]
    assert (await player.say("table")).board.view.home == 68
    assert (await player.say("redo", *chained(first_win("quadruple")["line"][300:]))).board.view.won
    assert "Hint:" in (await player.say("resume canfield", "hint")).text
    assert old.solvers.jobs == 0
    for variant in ("double", "strict"):
        assert (await player.say(f"resume {variant}", "draw")).ok


async def test_its_buttons_questions_and_settings(old):
    button = read_custom_id("c1:t:1:10:833235491:10:draw")
    assert (await old.player(1).say(button.command, game_version=button.game_version)).ok
    assert await old.store.messages.live_table(1, 900) == LiveTable(901, 10, ephemeral=False)
    assert "resigned" in (await old.player(2).say("yes 621592351")).text
    assert all(map(str.__ne__, astuple(await old.store.players.preferences(2))[:6], astuple(Preferences())))


async def test_a_database_of_schema_0003(tmp_path):
    async with open_store(shutil.copy(DATA / "schema-0003.sqlite", tmp_path)) as store:
        player, racer = World(store).player(1), World(store).player(2)
        assert [game.number for game in await store.results.unfinished(1)] == [5, 3]
        assert (await player.say("follow")).board.view.stock_count == 13
        assert "**108** points" in (await player.say("leaderboard")).text
        assert "P2" not in (await player.say("leaderboard")).text  # struck
        assert "The race ended with 1 of 52 home" in (await player.say("show 4")).text
        assert (await player.say("resume 3", "undo")).board.view.stock_count == 7
        assert "Mistake" in (await player.say("review 2")).text
        assert "race" in (await racer.say("draw")).board.heading
        assert (await store.servers.load(GUILD)).language == "de"


async def test_every_old_game_has_the_count_of_its_log(old):
    async for row in old.store.games.raw(1):
        moves = [str(move) for line in row["log"].splitlines() for move in read_line(line)]
        draws_count = row["variant"] in ("double", "triple", "quadruple")
        assert row["scored_moves"] == sum(draws_count or move != "draw" for move in moves)
