import re

import pytest

from bot.days import DAY_MS, day_of
from tests.rigs.records import add_games, finished_daily, finished_game
from tests.rigs.world import GUILD, NOON, listed


async def test_wins_rank_unaided_first_then_by_moves_then_by_time(world, player):
    rows = [
        finished_game(1, 1, moves=90, helped=True),
        finished_game(2, 1, moves=120),
        finished_game(3, 1, moves=110, active_ms=19_000),
        finished_game(4, 1, moves=110, active_ms=18_000),
        finished_game(4, 2, moves=300),
        finished_game(5, 1, moves=10, mode="practice"),
        finished_game(6, 1, moves=10, status="resigned", home=9),
        finished_game(8, 1, moves=10, variant="strict"),
    ]
    await add_games(world.store, rows, GUILD)
    await add_games(world.store, [finished_game(9, 1, moves=10)], GUILD + 1)
    assert listed(await player.say("leaderboard all")) == [4, 3, 2, 1]
    assert listed(await player.say("leaderboard all strict")) == [8]
    await world.player(3).say("settings leaderboards off")
    assert listed(await player.say("leaderboard all")) == [4, 2, 1]


async def test_the_week_starts_on_monday(world, player):
    monday = NOON - DAY_MS * 5 // 2
    await add_games(
        world.store, [finished_game(1, 1, ended_at=monday - 1), finished_game(2, 1, ended_at=monday)], GUILD
    )
    assert listed(await player.say("leaderboard week")) == [2]


async def test_the_board_pages_and_always_shows_the_askers_place(world, player):
    await add_games(world.store, [finished_game(number, 1, moves=200 - number) for number in range(1, 26)], GUILD)
    first = await player.say("leaderboard all")
    assert listed(first) == list(range(25, 15, -1))
    assert "Your place: **19** of 25" in first.text
    assert listed(await player.press(first, "Next page")) == list(range(15, 5, -1))
    assert listed(await player.say("leaderboard all 99999999999999")) == [5, 4, 3, 2, 1]


async def test_the_daily_board_lists_only_those_who_played_in_this_server(world, player):
    await world.player(1).lose(start="daily")
    await world.player(2).win(start="daily")
    await world.player(3, guild=None).win(start="daily")
    assert listed(await player.say("leaderboard")) == [2, 1]
    assert "belong to servers" in (await world.player(3, guild=None).say("leaderboard")).text


async def test_a_kind_of_game_counts_only_once_it_is_listed_as_ranked(world, player):
    await add_games(world.store, [finished_game(player.id, 1, mode="some new kind")], GUILD)
    assert listed(await player.say("leaderboard all")) == []
    assert "Played 0" in (await player.say("stats")).text
    assert await world.store.results.win_streak(player.id) == 0


@pytest.mark.parametrize("period", ["today", "week", "all"])
async def test_rows_that_read_the_same_share_a_place(world, player, period):
    times = [105_500, 106_499, 106_500, 10, 20]  # 1:46 twice, 1:47, and two that are untimed
    rows = [finished_daily(number, day_of(world.now), active_ms=each) for number, each in enumerate(times, 1)]
    await add_games(world.store, rows, GUILD)
    places = re.findall(r"^` (\d)`.* (\S+), unaided", (await player.say(f"leaderboard {period}")).text, re.MULTILINE)
    assert places == [("1", "1:46"), ("1", "1:46"), ("3", "1:47"), ("4", "untimed"), ("4", "untimed")]
