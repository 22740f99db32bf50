from datetime import date, timedelta

import pytest

from bot.days import DAY_MS
from bot.engine.variants import VARIANTS
from bot.play.requests import Caller
from bot.store.records import Result
from bot.store.servers.points import points_for
from tests.rigs.records import add_games, finished_daily, finished_game
from tests.rigs.world import GUILD, NOON, action_in, listed
from tests.samples import first_win

MONDAY, TODAY = date(2026, 3, 9), date(2026, 3, 11)


@pytest.mark.parametrize(
    ("variant", "scored_moves", "par", "points"),
    [("canfield", 66, 70, 264), ("canfield", 97, 70, 196), ("quadruple", 300, 370, 1194), ("quadruple", 900, 370, 536)],
)
def test_a_win_scores_by_its_count_against_par_without_a_cap(variant, scored_moves, par, points):
    win = Result(
        1, 1, variant, "daily", "won", TODAY, 0, 0, 0, VARIANTS[variant].cards, False, False, scored_moves=scored_moves
    )
    assert points_for(win, par) == points
    assert points_for(win._replace(peeked=True), par) == win.home
    assert points_for(win._replace(status="resigned", home=17), par) == 17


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


async def test_a_champion_keeps_the_title_whatever_they_do_next(world, player):
    champion = world.player(8)
    await champion.win(start="daily")
    await player.lose(start="daily")
    world.now += 100 * DAY_MS

    async def last_week():
        text = (await player.say("leaderboard league daily 70")).text
        assert "Your place: **2** of 2" in text
        return text.partition("Champion of the week: ")[2].splitlines()[0]

    assert await last_week() == "Player 8"
    await champion.lose()
    assert "Your place: **1** of 2" in (await champion.say("leaderboard league daily 70")).text
    await champion.say("settings leaderboards off")
    assert await last_week() == "a former player"
    await champion.say("settings leaderboards on")
    assert await last_week() == "Player 8"
    await champion.say("mydata delete", "yes")
    assert await last_week() == "a former player"


class Roster(Caller):
    def __init__(self, *gone):
        self.gone, self.asked = set(gone), []

    async def leavers(self, guild, among):
        self.asked += among
        return self.gone & set(among)


async def test_only_those_about_to_be_shown_are_asked_about_and_leavers_drop_off_until_they_return(world, player):
    await add_games(world.store, [finished_game(each, 1, moves=each) for each in range(101, 131)], GUILD)
    roster = Roster(101, 111, 130)
    assert listed(await player.say("leaderboard all", caller=roster)) == [*range(102, 111), 112]
    assert roster.asked == list(range(101, 113))
    await world.player(101).say("new", "draw")
    await world.player(111).say("leaderboard")
    assert "30 players" in (await player.say("leaderboard all")).text


async def test_where_discord_cannot_be_asked_the_long_unseen_drop_off_but_not_someone_still_playing(world, player):
    for each in (8, 9):
        await world.player(each).win()
    await world.player(9).say("new", "draw")
    world.now += 61 * DAY_MS
    await world.player(9).say("draw")
    assert listed(await player.say("leaderboard all")) == [8, 9]
    assert listed(await player.say("leaderboard all", has_bot=False)) == [9]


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
    assert not (await player.game()).helped
    await player.say(f"new {copy}", "daily")
    assert (await player.game()).helped
    racer, race = world.player(8), (await player.say("race")).topic.number
    await racer.say(f"racing join {race}")
    await player.say(f"racing start {race}")
    assert "cards of your race" in (await racer.say(f"racing open {race}", f"new {copy}")).text
