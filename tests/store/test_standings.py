"""A closed board keeps its places, whatever its players do afterwards."""

import random
from datetime import date, timedelta
from itertools import product

import pytest

from bot.days import DAY_MS, start_of
from bot.engine.variants import CANFIELD
from bot.preferences import Leaderboards
from bot.store.schema import nameless_rows, strike_hashes
from bot.store.servers.boards import WHOLE_MEMBER
from bot.store.servers.periods import Leaderboard
from bot.store.store import open_store
from tests.rigs.records import add_games, finished_daily, finished_game

GUILD, MONDAY = 500, date(2026, 3, 2)
SUNDAY = MONDAY + timedelta(days=6)
LATER = start_of(MONDAY) + 8 * DAY_MS
PERIODS = ("today", "league", "week")


@pytest.fixture
async def store(address):
    async with open_store(address) as opened:
        yield opened


async def shown(store, period, day=SUNDAY, now=LATER):
    return (await store.standings.page(Leaderboard(GUILD, period, CANFIELD, day), now, 0, range(1, 11))).standings


async def order(store, period, now=LATER):
    return [each.player for each in await shown(store, period, now=now)]


async def three_wins(store):
    rows = [finished_daily(each, SUNDAY, points=300 - each, scored_moves=70 + each) for each in (1, 2, 3)]
    await add_games(store, rows, GUILD)


def a_week_of_games(dice, player):
    for later in range(7):
        day, figures = (
            MONDAY + timedelta(days=later),
            {"scored_moves": dice.randrange(70, 73), "peeked": dice.random() < 0.4},
        )
        lost = {"status": "resigned", "home": 9} if dice.random() < 0.3 else {}
        yield finished_daily(player, day, points=dice.randrange(100, 103), **figures, **lost)
        yield finished_game(player, later + 1, ended_at=start_of(day), scored_moves=dice.randrange(70, 90))


async def test_deleting_data_changes_no_place_and_no_figure(store):
    dice = random.Random(21)
    await add_games(store, [row for player in range(1, 5) for row in a_week_of_games(dice, player)], GUILD)
    await store.strikes.add(GUILD, 1, 63)
    await store.members.note_left(GUILD, [2], start_of(SUNDAY))
    await store.members.choose_listing(3, Leaderboards.OFF, start_of(MONDAY))
    await store.members.choose_listing(3, Leaderboards.ON, start_of(MONDAY) + 2 * DAY_MS)
    boards = [
        *product(["today"], (MONDAY + timedelta(days=later) for later in range(7))),
        *product(PERIODS[1:], [MONDAY]),
    ]
    before = [await shown(store, *board) for board in boards]
    for player in range(1, 5):
        await store.members.forget(player, LATER)
    assert [len(each) for each in before] == [3, 3, 3, 4, 4, 4, 3, 3, 3]
    assert [await shown(store, *board) for board in boards] == [
        [it._replace(player=None) for it in each] for each in before
    ]
    assert len(await store.posts.days_won(GUILD, SUNDAY)) == 7


async def test_an_open_board_keeps_nothing_of_someone_who_deletes_their_data(store):
    await three_wins(store)
    await store.members.forget(1, start_of(SUNDAY) + DAY_MS - 1)
    assert [await order(store, period) for period in (*PERIODS, "all")] == [[2, 3]] * 4
    assert not await store.database.rows(nameless_rows.select())


@pytest.mark.parametrize("period", PERIODS)
async def test_leaving_or_opting_out_counts_only_if_it_came_before_the_close(store, period):
    await three_wins(store)
    closes = start_of(SUNDAY) + DAY_MS
    await store.members.choose_listing(1, Leaderboards.OFF, closes)
    await store.members.choose_listing(2, Leaderboards.OFF, closes - 1)
    await store.members.note_left(GUILD, [3], closes)
    assert (await order(store, period), await order(store, "all")) == ([None, 3], [])
    for player in (1, 2):
        await store.members.choose_listing(player, Leaderboards.ON, LATER)
    await store.members.note_present(GUILD, 3, LATER, 0)
    assert (await order(store, period), await order(store, "all")) == ([1, 3], [1, 2, 3])


async def test_a_strike_reorders_a_closed_board_and_outlasts_the_data(store):
    await three_wins(store)
    await store.strikes.add(GUILD, 1, WHOLE_MEMBER)
    assert [await store.members.forget(each, LATER) for each in (1, 3)] == [True, False]
    assert [(each.place, each.player) for each in await shown(store, "league")] == [(1, 2), (2, None)]
    struck = [await store.strikes.in_server(*asked) for asked in ((GUILD, 1), (GUILD, 3), (GUILD + 1, 1))]
    assert struck == [{WHOLE_MEMBER}, set(), set()]
    await store.strikes.remove(GUILD, 1, WHOLE_MEMBER)
    assert not await store.database.rows(strike_hashes.select())


async def test_level_players_share_a_place(store):
    await add_games(store, [finished_daily(each, SUNDAY, points=200 - each // 3) for each in (1, 2, 3)], GUILD)
    for period in PERIODS[:2]:
        assert [each.place for each in await shown(store, period)] == [1, 1, 3]
