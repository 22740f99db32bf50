from datetime import date, timedelta

import pytest

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD
from bot.play.calendar import DAY_MS
from tests.rigs.records import add_games, finished_daily, finished_game, line_of_count
from tests.rigs.world import GUILD, NOON, action_in, listed
from tests.samples import chained, first_win

MONDAY, TODAY = date(2026, 3, 9), date(2026, 3, 11)
WIN = chained(first_win("canfield")["line"])


async def test_points_come_from_cards_home_the_win_and_card_moves_against_par(world, player):
    await world.store.games.propose_daily(Deal.random(CANFIELD), TODAY, line_of_count(90))
    games = [
        ({"card_moves": 52}, 127),
        ({"card_moves": 87, "moves": 900}, 105),  # draws are free
        ({"card_moves": 94}, 98),
        ({"card_moves": 400}, 77),
        ({"card_moves": 60, "used_solver": True}, 52),
        ({"status": "resigned", "home": 17}, 17),
    ]
    rows = [finished_daily(number, TODAY, **changes) for number, (changes, _) in enumerate(games, 1)]
    await add_games(world.store, rows, GUILD)
    for period in ("today", "league"):
        lines = (await player.say(f"leaderboard {period}")).text.splitlines()[1:7]
        assert [int(line.split("**")[1]) for line in lines] == [points for _, points in games]


async def test_the_best_five_of_seven_count_and_past_weeks_and_days_stay_open(world, player):
    week = [MONDAY + timedelta(days=later) for later in range(7)]
    rows = [finished_daily(1, day, status="resigned", home=10 + day.weekday()) for day in week]
    rows += [finished_daily(2, MONDAY - timedelta(days=1)), finished_daily(3, MONDAY, status="resigned", home=69)]
    await add_games(world.store, rows, GUILD)
    await add_games(world.store, [finished_game(4, 1, moves=52, ended_at=NOON)], GUILD)  # no daily
    world.now += 5 * DAY_MS
    now = await player.say("leaderboard league")
    assert (listed(now), action_in(now, "Later").enabled) == ([], False)
    past = await player.press(now, "Earlier")
    assert listed(past) == [1, 3]
    assert "**70** points" in past.text  # 12 + 13 + 14 + 15 + 16
    assert "Champion of the week: Player 1" in past.text
    assert listed(await player.press(past, "Earlier")) == [2]
    assert listed(await player.say("leaderboard today daily 68")) == [3, 1]
    assert listed(await player.say("leaderboard week daily 68")) == [4]
    assert "still to come" in (await player.say(f"leaderboard daily {'9' * 19}")).text


async def test_an_attempt_finished_after_its_code_is_public_earns_nothing(world, player):
    await player.say("daily", WIN[0])
    assert "once you win or resign" in (await player.say("leaderboard league")).text
    world.now += DAY_MS // 2
    assert "earns no league points" in (await player.say(*WIN[1:])).text
    for board in ("league", "all", "today daily 70"):
        reply = await player.say(f"leaderboard {board}")
        assert (listed(reply), "after its deal became public" in reply.text) == ([], True)


async def test_someone_long_gone_drops_off_until_they_come_back(world, player):
    await player.win()
    await world.player(8).win()
    world.now += 59 * DAY_MS
    assert listed(await player.say("leaderboard all")) == [7, 8]
    world.now += 2 * DAY_MS
    await world.player(8, guild=GUILD + 1).lose()
    assert listed(await player.say("leaderboard all")) == [7]
    assert listed(await world.player(8).say("leaderboard all")) == [7, 8]


@pytest.mark.parametrize(
    ("guild", "first", "reason"),
    [(None, "table", "once you have made a move in it"), (GUILD, "settings leaderboards off", "have left")],
)
async def test_someone_who_is_missing_is_told_why(world, player, guild, first, reason):
    await player.say(first)
    await world.player(player.id, guild).win(start="daily")
    assert reason in (await player.say("leaderboard")).text


async def test_the_reason_never_advises_a_daily_that_cannot_help(player):
    assert "`/daily variant:quadruple`" in (await player.say("leaderboard quadruple")).text
    await player.say("daily", "resign", "yes")
    for board in ("today", "league"):
        assert "without a move" in (await player.say(f"leaderboard {board}")).text
        assert "no daily then" in (await player.say(f"leaderboard {board} daily 60")).text


@pytest.mark.parametrize(("suits", "ranks"), [("CHDS", "A23456789TJQK"), ("DCSH", "456789TJQKA23")])
async def test_a_disguised_copy_marks_a_running_daily_and_is_refused_in_a_race(world, player, suits, ranks):
    cards = first_win("canfield")["deck"].translate(str.maketrans("CDHSA23456789TJQK", suits + ranks)).split()
    copy = " ".join(sorted(cards[:13]) + cards[13:])
    await player.say("daily", "draw", "new CHZR-MHW4-F89D", "daily")
    assert not (await player.game()).used_solver
    await player.say(f"new {copy}", "daily")
    assert (await player.game()).used_solver
    racer, race = world.player(8), (await player.say("race")).topic.number
    await racer.say(f"racing join {race}")
    await player.say(f"racing start {race}")
    assert "cards of your race" in (await racer.say(f"racing open {race}", f"new {copy}")).text
