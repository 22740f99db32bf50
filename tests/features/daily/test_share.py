"""A daily's share, and the games that are shown once its day has closed."""

import pytest

from bot.days import DAY_MS, day_of
from bot.engine.history import History, read_line
from bot.features.daily.pace import pace
from bot.play.screens import Audience
from tests.rigs.records import add_recorded_daily
from tests.rigs.world import NOON, labels_of
from tests.samples import deal_of, first_win

WIN = first_win("canfield")
LINE, PAR = WIN["line"], sum(step != "draw" for step in WIN["line"])


@pytest.fixture(autouse=True)
async def _the_recorded_win_is_par(world):
    await add_recorded_daily(world.store, day_of(NOON))


async def test_a_share_has_the_result_against_par_the_points_and_no_card(world, player):
    await player.say("daily")
    shared = await player.press(await player.play_out(LINE), "Share")
    assert shared.audience is Audience.PUBLIC
    assert shared.text.splitlines() == [
        "🃏 **Daily 70, Canfield** · Player 7",
        f"🏆 Won unaided · {PAR} card moves · level with par · **252** points",
        "🟩" * 10,
        "🔥 Daily streak: 1 day",
    ]
    assert (await world.player(8).press(shared, "Play today's deal")).audience is Audience.SEALED


def test_the_pattern_shows_where_moves_were_lost_and_how_far_the_game_got():
    win = first_win("quadruple")
    moves, start = read_line(", ".join(win["line"])), History.begin(deal_of(win))
    # Two passes of 54 draws change nothing.
    slow = read_line("draw x108") + moves
    assert pace(start.play(slow), moves, len(moves)) == "🟧" + "🟩" * 9
    assert pace(start.play(moves), slow, len(slow)) == "🟦" + "🟩" * 9
    assert pace(start.play(slow[:100]), moves, len(moves)) == "⬛" * 10


async def test_only_a_daily_is_shared(player):
    await player.win()
    assert "Only a daily" in (await player.say("share")).text


async def test_a_lost_daily_shares_no_streak(world, player):
    await player.win(start="daily")
    world.now += DAY_MS
    ending = await player.lose(start="daily")
    assert "Daily streak" not in ending.text + (await player.press(ending, "Share")).text


async def test_one_press_shows_pars_game_and_the_servers_best_once_the_day_has_closed(world, player):
    best = world.player(8)
    await best.win(start="daily")
    assert "Par's game" not in labels_of(await player.lose(start="daily")) + labels_of(await player.say("leaderboard"))
    for command in ("par 70", "par 71", f"par {'9' * 19}", "par"):
        assert not (await player.say(command)).ok
    world.now += DAY_MS // 2
    for screen in (await player.say("leaderboard daily 70"), await player.say("show 1")):
        shown = await player.press(screen, "Par's game")
        assert (f"{PAR} card moves" in shown.text, "Player 8" in shown.companion.text) == (True, True)
        assert [each.figure.content.views[-1].won for each in (shown, shown.companion)] == [True, True]
    assert not (await world.player(9, guild=None).say("par")).companion
    for setting in ("tables private", "tables public leaderboards off"):
        await best.say(f"settings {setting}")
        shown = await player.say("par")
        assert (shown.ok, shown.companion) == (True, None)
