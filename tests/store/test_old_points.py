"""What was scored and ranked under schema 0003 stays as it was."""

from datetime import date, timedelta

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData

from bot.days import DAY_MS, day_of, now_ms, start_of
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.store.database import Database
from bot.store.revisions import MIGRATIONS
from bot.store.servers.periods import Leaderboard
from bot.store.store import open_store
from tests.rigs.records import DECK, finished_daily
from tests.rigs.world import World

OLD_NAMES = {"mode": "origin", "helped": "used_solver", "peeked": "used_undo"}
GUILD, WEDNESDAY = 500, date(2026, 3, 11)


def make_schema_0003(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, "0003")


@pytest.fixture
def upgraded(empty_address):
    """Opens a database of schema 0003 that holds these rows, by table."""

    async def fill(**rows):
        database, then = Database(empty_address), MetaData()
        if database.path:
            database.path.touch()
        async with database.transaction() as connection:
            await connection.run_sync(make_schema_0003)
            await connection.run_sync(then.reflect)
            for name, given in rows.items():
                table = then.tables[name]
                for new_row in given:
                    row = {OLD_NAMES.get(key, key): value for key, value in new_row.items()}
                    await connection.execute(table.insert().values({key: row[key] for key in row if key in table.c}))
        await database.close()
        return open_store(empty_address)

    return fill


def daily(day, variant="canfield", par=None):
    return {"day": day, "variant": variant, "code": "", "cards": DECK, "par": par}


def members(count, **changes):
    ids = range(1, count + 1)
    return {"players": [{"id": it} for it in ids], "members": [{"guild": GUILD, "player": it, **changes} for it in ids]}


async def page(store, period, variant=CANFIELD):
    return (
        await store.standings.page(Leaderboard(GUILD, period, variant, WEDNESDAY), now_ms(), 0, range(1, 11))
    ).standings


async def test_days_keep_their_points(upgraded):
    games = [
        ({"card_moves": 52}, 127),
        ({"card_moves": 87, "moves": 900}, 105),
        ({"card_moves": 94}, 98),
        ({"card_moves": 400}, 77),
        ({"card_moves": 60, "helped": True}, 52),
        ({"status": "resigned", "home": 17}, 17),
        ({"ended_at": start_of(WEDNESDAY) + DAY_MS}, None),
        ({"status": "resigned", "played_at": None}, None),
    ]
    rows = [finished_daily(number, WEDNESDAY, **changes) for number, (changes, _) in enumerate(games, 1)]
    async with await upgraded(**members(8), games=rows, dailies=[daily(WEDNESDAY, par=90)]) as store:
        assert [each.points for each in await page(store, "today")] == [points for _, points in games if points]


@pytest.mark.slow
async def test_boards_that_had_closed_keep_their_order(upgraded):
    played = [(220, 500), (230, 400)]
    rows = [
        finished_daily(player, WEDNESDAY, variant="quadruple", card_moves=card_moves, moves=moves)
        for player, (card_moves, moves) in enumerate(played, 1)
    ]
    async with await upgraded(**members(2), games=rows, dailies=[daily(WEDNESDAY, "quadruple")]) as store:
        assert [each[:3] for each in await page(store, "today", QUADRUPLE)] == [(1, 1, 283), (2, 2, 283)]
        assert [each.player for each in await page(store, "all", QUADRUPLE)] == [2, 1]


@pytest.mark.slow
async def test_a_deal_made_ahead_is_dropped(upgraded):
    ahead = day_of(now_ms()) + timedelta(days=2)
    async with await upgraded(dailies=[daily(WEDNESDAY, par=90), daily(ahead, par=90)]) as store:
        assert (await store.dailies.terms(CANFIELD, WEDNESDAY)).par == 90
        assert (await store.dailies.terms(CANFIELD, ahead)).deal is None


@pytest.mark.parametrize(("seen", "on_open_boards"), [("played_at", []), ("joined_at", [1])])
@pytest.mark.slow
async def test_a_champion_who_stayed_away_has_the_title_back(upgraded, seen, on_open_boards):
    won = finished_daily(1, WEDNESDAY, guild=GUILD, played_at=start_of(WEDNESDAY))
    times = {"played_at": won["ended_at"]} if seen == "played_at" else {"played_at": now_ms(), "joined_at": now_ms()}
    async with await upgraded(**members(1, **times), games=[won]) as store:
        assert [each.player for each in await page(store, "league")] == [1]
        assert [each.player for each in await page(store, "all")] == on_open_boards


async def test_a_daily_left_unfinished_before_the_upgrade_still_ends_with_its_day(upgraded):
    left = finished_daily(1, WEDNESDAY, status="playing", ended_at=None, slot="attempt", log="draw", home=1)
    async with await upgraded(**members(1), games=[left]) as store:
        world = World(store)
        assert "Daily 70" in (await world.player(1).say("games")).text
        world.now += DAY_MS
        assert "The day closed" in (await world.player(1).say("table")).text
