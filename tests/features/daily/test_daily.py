import asyncio
import threading
from functools import partial

import pytest

from bot.cli import wiring
from bot.coach.daily import Daily, fair_daily
from bot.days import DAY_MS
from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD
from bot.features.daily import deals
from bot.features.daily.jobs import DealAhead, DropOldHashes
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.dealer import Dealer
from bot.play.requests import Request
from bot.play.screens import Audience
from bot.store.schema import used_today
from bot.store.store import open_store
from bot.workers.pool import Pool
from tests.rigs.records import line_of_count
from tests.rigs.sender import Sender
from tests.rigs.world import Listener, World, labels_of, listed
from tests.samples import chained, first_win, fit_for_a_daily

TO_MIDNIGHT = DAY_MS // 2
WIN = chained(first_win("canfield")["line"])


async def test_two_processes_asked_at_once_deal_the_same_daily(world, address):
    async with open_store(address) as store:
        worlds = [world, World(store)]
        for each in worlds:
            each.dealer.stack(Deal.random(CANFIELD))
        players = [each.player(number) for number, each in enumerate(worlds, 1)]
        await asyncio.gather(*(player.say("daily") for player in players))
        first, second = [(await player.game()).history.deal for player in players]
    assert first == second


async def test_each_day_and_variant_has_its_own_deal(world, player):
    deals = [Deal.random(CANFIELD) for _ in range(2)]
    for deal in deals:
        world.dealer.stack(deal)
        await player.say("daily")
        assert (await player.game()).history.deal == deal
        world.now += DAY_MS
    assert (await player.say("daily quadruple")).board.view.stock_count == 160
    assert not (await player.say("daily strict")).ok


async def test_the_daily_sits_beside_other_games(player):
    await player.say("new", "draw", "daily", "draw x2")
    assert (await player.say("resume canfield")).board.view.stock_count == 31
    assert (await player.say("resume daily")).board.view.stock_count == 28
    assert (await player.say("new", "yes", "daily")).board.view.stock_count == 28


async def test_nothing_gives_the_daily_away_until_midnight(world, player):
    playing = ["daily", "draw", "table", "resume", "coach", "undo", "r f", "restart", "yes", "draw", "resign", "yes"]
    for command in [*playing, "show 1", "replay 1", "review 1", "again 1"]:
        reply = await player.say(command)
        assert reply.asks or reply.audience is Audience.SEALED, command
        assert "CODE-" not in reply.text
        assert "Try my deal" not in labels_of(reply)
    assert (await player.say("t1 t2")).audience is Audience.PRIVATE
    await player.say("resign", "yes")
    assert "CODE-" not in (await player.say("history")).text
    export = await player.export()
    assert not any(secret in export for secret in ("CODE-", "6S 9S", "move r f"))
    assert not (await world.player(8).say(f"try 7 1 {(await player.say('show 1')).game_version.version}")).ok

    world.now += TO_MIDNIGHT
    reply = await player.say("show 1")
    assert reply.audience is Audience.PUBLIC
    assert "CODE-" in reply.text


async def test_there_is_one_ranked_attempt(player):
    await player.lose(start="daily")
    assert "You have played today's deal" in (await player.say("daily")).text
    await player.say("again", *WIN)
    assert "Played 1 · won 0" in (await player.say("stats")).text


async def test_a_streak_survives_until_a_whole_day_is_missed(world, player):
    for _ in range(3):
        await player.win(start="daily")
        world.now += DAY_MS
    assert "Daily streak 3, best 3 · last 7 days ⬛⬛⬛🟩🟩🟩⬛" in (await player.say("stats more")).text
    world.now += DAY_MS
    await player.lose(start="daily")
    assert "Daily streak 0, best 3 · last 7 days ⬛⬛🟩🟩🟩⬛🟥" in (await player.say("stats more")).text


async def test_a_result_is_shared_once_in_a_channel_with_the_streak_of_its_own_day(world, player):
    for _ in range(3):
        await player.win(start="daily")
        world.now += DAY_MS
    assert "Daily streak: 2 days" in (await player.say("share 2", channel=900)).text
    assert [(await player.say("share 2", channel=channel)).ok for channel in (900, 90)] == [False, True]


async def test_deleting_ones_data_gives_no_second_ranked_attempt(world, player):
    assert "A mark stays" in (await player.say("daily", "r f", "mydata delete", "yes")).text
    await player.say("mydata delete", "yes")
    assert "Practice" in (await player.say("daily")).text
    assert "as you left it" in (await player.say(WIN[0], "daily")).text
    assert (await player.say(*WIN[1:])).audience is Audience.SEALED
    await world.player(8).win(start="daily")
    assert [listed(await player.say(f"leaderboard {period}")) for period in ("today", "league", "all")] == [[8]] * 3
    world.now += TO_MIDNIGHT
    await DropOldHashes(world.service.scheduler(Sender())).run(0)
    assert await world.store.database.rows(used_today.select()) == []
    assert "one ranked attempt" in (await player.say("daily")).text


@pytest.fixture
def searches(world, monkeypatch):
    """A real dealer, whose searches each wait for a permit. Lists the variants searched for."""

    class Searches(list):
        starts, permits = threading.Semaphore(0), threading.Semaphore(0)

    def find(variant):
        begun.append(variant.id)
        begun.starts.release()
        assert begun.permits.acquire(timeout=30)
        return Daily(Deal.random(variant), line_of_count(83))

    begun = Searches()
    monkeypatch.setattr(deals, "fair_daily", find)
    world.dealer = Dealer(None, Pool(1, 8, urgent_threads=2))
    world.restart()
    return begun


async def waiting_for(player, command):
    """The command's task, once it is waiting for a search."""
    caller, waits = Listener(), asyncio.Event()
    caller.wait = lambda progress: waits.set()
    task = asyncio.create_task(player.say(command, caller=caller))
    await waits.wait()
    return task


async def test_dailies_are_found_ahead_and_a_rush_shares_one_search(world, searches):
    rush = [await waiting_for(world.player(each), "daily") for each in (1, 1, 2, 3)]
    searches.permits.release(2 * len(DAILY_VARIANTS))
    replies = await asyncio.gather(*rush)
    assert (searches, {reply.board.heading[-6:] for reply in replies}) == (["canfield"], {"par 83"})
    assert replies[0].game_version == replies[1].game_version
    await DealAhead(world.service.scheduler(Sender())).run(0)
    world.now += DAY_MS
    assert (await world.player(1).say("daily", "daily quadruple")).board
    assert searches == [*DAILY_VARIANTS] * 2


async def test_searches_for_past_days_hold_up_neither_todays_deal_nor_the_players_own_game(world, player, searches):
    await player.say("new random")
    waiting = [await waiting_for(player, f"daily quadruple {number}") for number in (1, 2, 3)]
    assert (await player.say("draw")).ok
    waiting.append(await waiting_for(world.player(8), "daily"))
    for _ in range(2):
        assert await asyncio.to_thread(searches.starts.acquire, timeout=30)
    assert sorted(searches) == ["canfield", "quadruple"]
    searches.permits.release(4)
    assert all(reply.board for reply in await asyncio.gather(*waiting))


@pytest.mark.slow
async def test_the_real_service_deals_what_the_coach_finds(sqlite_file, monkeypatch):
    deal = fit_for_a_daily()
    monkeypatch.setattr(deals, "fair_daily", partial(fair_daily, deals=[deal]))
    async with wiring.open_service(str(sqlite_file)) as running:
        reply = await running.service.run(Request(1), "daily")
        assert (await running.service.store.games.current(1)).history.deal == deal
    assert f"Par is {fair_daily(CANFIELD, [deal]).par} card moves." in reply.text


async def test_the_question_before_an_undo_names_no_reserve_in_a_game_without_one(player):
    question = await player.say("daily klondike", "t7 f", "undo")
    assert (question.asks, "a hidden card" in question.text, "reserve" in question.text) == (True, True, False)
