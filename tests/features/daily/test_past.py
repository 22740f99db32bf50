"""Past dailies, and the calendar that shows them."""

import asyncio
import io
import json
from datetime import date

import pytest
from PIL import Image

from bot.days import DAY_MS, numbered_day
from bot.engine.deals import Deal
from bot.engine.history import read_line
from bot.engine.variants import CANFIELD
from bot.features.daily.jobs import DealAhead
from bot.play.screens import Audience
from bot.render.theme import Theme
from bot.store.schema import dailies
from bot.store.store import open_store
from tests.rigs.records import line_of_count
from tests.rigs.sender import Sender
from tests.rigs.world import World, action_in, labels_of, listed
from tests.samples import chained, deal_of, first_win

WIN = first_win("canfield")["line"]  # 72 card moves
TODAY = 70  # 11 March 2026


async def add_daily(world, number, par):
    deal = Deal(CANFIELD, deal_of(first_win("canfield")).deck, "CODE-0000-0000")
    await world.store.dailies.propose(deal, numbered_day(number), line_of_count(par))


@pytest.mark.parametrize("typed", ["daily 60", "/daily number:60", "daily #60 canfield"])
async def test_a_past_daily_is_played_against_its_par_and_off_the_boards(world, player, typed):
    await add_daily(world, 60, par=75)
    table = await player.say(typed)
    assert (table.board.heading, table.audience) == ("Past daily 60, Canfield · 0 card moves · par 75", Audience.PUBLIC)
    world.restart()
    ending = await player.play_out(WIN)
    assert "Par is 75, so you are 3 under par." in ending.text
    assert ending.details["score"] == {"count": 72, "par": 75}
    for board in ("today", "today daily 60", "league", "league daily 60", "week", "week daily 60", "all"):
        assert listed(await player.say(f"leaderboard {board}")) == []
    assert "Played 0" in await player.read("stats")
    assert "Past daily 60, Canfield · won in 72" in await player.read("history")
    assert not (await player.say("share")).ok


async def test_it_sits_beside_other_games_and_only_another_past_daily_replaces_it(world, player):
    for _ in range(4):
        world.dealer.stack(Deal.random(CANFIELD))
    await player.say("new", "draw", "daily", "draw x2", "daily 60", "draw x3")
    stocks = [(await player.say(each)).board.view.stock_count for each in ("resume canfield", "daily", "daily 60")]
    assert stocks == [31, 28, 25]
    assert (await player.say("daily 61")).asks
    assert (await player.say("no", "daily 60")).board.view.stock_count == 25
    assert (await player.say("daily 61", "yes")).board.heading.startswith("Past daily 61")
    world.now += DAY_MS
    assert (await player.say("draw")).ok


@pytest.mark.parametrize("again", [("restart", "yes"), ("resign", "yes", "again")])
async def test_playing_it_again_keeps_its_day_and_par(world, player, again):
    await add_daily(world, 60, par=75)
    assert (await player.say("daily 60", "draw", *again)).board.heading.endswith("60, Canfield · 0 card moves · par 75")


async def test_a_day_that_was_never_dealt_is_found_once_and_kept(world, address):
    async with open_store(address) as store:
        worlds = [world, World(store)]
        for each in worlds:
            each.dealer.stack(Deal.random(CANFIELD))
        await asyncio.gather(*(each.player(number).say("daily 1") for number, each in enumerate(worlds, 1)))
    world.restart()
    await world.player(3).say("daily 1")
    assert len({(await world.player(number).game()).history.deal for number in (1, 2, 3)}) == 1
    assert [row.day for row in await world.store.database.rows(dailies.select())] == [date(2026, 1, 1)]


async def test_todays_number_is_the_ranked_attempt_and_later_days_stay_secret(world, player):
    await DealAhead(world.service.scheduler(Sender())).run(0)
    for number in (TODAY + 1, TODAY + 2, "9" * 19):
        reply = await player.say(f"daily {number}")
        assert (reply.ok, reply.board, "still to come" in reply.text) == (False, None, True)
    today = await player.say(f"daily {TODAY}")
    assert (today.audience, "one ranked attempt" in today.text) == (Audience.SEALED, True)
    await player.say("resign", "yes")
    assert "You have played today's deal" in (await player.say(f"daily {TODAY}")).text
    assert f"daily canfield {TODAY + 1}" not in str(await player.say(f"calendar {TODAY + 1}"))


async def test_it_is_exported_with_its_day_and_deleted_with_the_player(player):
    await player.lose(start="daily 60")
    (game,) = json.loads(await player.export())["games"]
    assert (game["past_daily"], game["daily"], game["points"]) == ("2026-03-01", None, None)
    assert "not won" not in await player.read("mydata delete", "yes", "calendar")


async def test_the_calendar_shows_each_days_best_result(world, player):
    for number, par in ((60, 72), (61, 71), (62, 99), (63, 99), (64, 99), (TODAY, 80), (TODAY + 1, 80)):
        await add_daily(world, number, par)
    for opening in (["daily 60"], ["daily 61"], ["daily 62", "r f", "undo"], ["daily"]):
        await player.say(*opening)
        await player.play_out(WIN)
    await player.say("daily 63", *chained(WIN))  # pasted in, so it is assisted
    await player.lose(start="daily 64")
    await player.lose(start="daily 60")
    await player.say("daily 65")  # only looked at
    await world.player(8).win(start="daily 66")
    world.now += DAY_MS
    await player.lose(start="daily")
    world.now += DAY_MS
    await player.say(f"daily {TODAY}")
    await player.play_out(WIN)
    assert (await player.read("calendar")).splitlines()[:7] == [
        "**Dailies of March 2026** · Canfield · 5 won of 13",
        "par or better: 60, 70",
        "won: 61, 62, 63",
        "not won: 64, 71",
        "missed: 65, 66, 67, 68, 69",
        "today: 72",
        "played later: 60, 61, 62, 63, 64",
    ]
    assert "0 won of 13" in await player.read("calendar quadruple")

    picture = Image.open(io.BytesIO((await player.file(await player.say("calendar"))).data)).convert("RGB")
    theme, sunday_the_1st, monday_the_2nd, friday_the_6th = Theme(), (785, 186), (29, 306), (533, 306)
    grounds = [picture.getpixel(spot) for spot in (sunday_the_1st, monday_the_2nd, friday_the_6th)]
    for ground, expected in zip(grounds, (theme.gold, theme.paper, theme.tray), strict=True):
        assert ground == pytest.approx(expected, abs=8)


async def test_the_calendar_turns_from_the_first_month_to_this_one_and_offers_every_day(player):
    pages = [await player.say("calendar")]
    assert not action_in(pages[0], "Later").enabled
    while action_in(pages[-1], "Earlier").enabled:
        pages.append(await player.press(pages[-1], "Earlier"))
    offered = [int(label.split()[1]) for page in pages for label in labels_of(page) if label.startswith("Daily")]
    assert offered == list(range(TODAY, 0, -1))
    assert "February 2026" in (await player.press(pages[-1], "Later")).text
    assert (await player.press(pages[1], "Daily 45 · 2026-02-14")).board.heading.startswith("Past daily 45")


async def test_the_calendar_says_what_to_type_except_on_the_page(player):
    command = (await player.say("calendar quadruple")).text.split("`")[1]
    assert (await player.say(command)).board.heading.startswith("Past daily 69, Quadruple")
    assert "`" not in (await player.say("calendar", on_page=True)).text


@pytest.mark.parametrize("typed", ["daily 0", "daily 2026-03-01"])
async def test_what_is_no_dailys_number_is_answered_with_an_example(player, typed):
    assert "`/daily number:2`" in (await player.say(typed)).text


async def test_watching_pars_game_makes_an_unfinished_game_of_those_cards_assisted(world, player):
    deal = Deal(CANFIELD, deal_of(first_win("canfield")).deck, "CODE-0000-0000")
    await world.store.dailies.propose(deal, numbered_day(60), read_line(", ".join(WIN)))
    other = world.player(8)
    for each in (player, other):
        await each.say("daily 60")
    assert "game 1 has the same cards, so it now counts as assisted" in (await player.say("par 60")).text
    assert "assisted" not in (await player.say("par 60")).text
    world.restart()
    assert "It is assisted because you watched par's game." in (await player.play_out(WIN)).text
    assert "unaided" in (await other.play_out(WIN)).text
