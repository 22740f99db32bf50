"""What keeps a daily fair while it runs, and what happens when its day closes."""

import pytest

from bot.days import DAY_MS, day_of
from bot.play.screens import Audience
from tests.rigs.records import add_recorded_daily
from tests.rigs.world import actions_of, labels_of, listed
from tests.samples import chained, first_win

LINE = first_win("canfield")["line"]
TO_MIDNIGHT = DAY_MS // 2
PEEKING = {"hint", "check", "back", "showwin"}


def verbs_of(screen):
    return {action.command.split()[0] for action in actions_of(screen)}


async def test_an_undo_that_would_cost_the_win_asks_first_and_the_ending_names_it(player):
    assert not (await player.say("daily", "draw", "undo")).asks
    assert (await player.say("r f", "undo")).asks
    await player.say("no")
    assert ((await player.game()).result.moves, (await player.game()).result.assisted) == (1, False)
    await player.say("undo", "yes")
    assert not (await player.say("r f", "undo")).asks
    ending = await player.play_out(LINE)
    assert all(words in ending.text for words in ("an undo took back a reserve card", "**52 league points**"))


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        (["coach", "yes"], "asked for the coach"),
        ([f"new {first_win('canfield')['deck']}", "daily"], "same cards in another game"),
    ],
)
@pytest.mark.slow
async def test_the_ending_names_other_help(player, first, cause):
    await player.say("daily", *first)
    assert cause in (await player.play_out(LINE)).text


@pytest.mark.parametrize(("steps", "seconds", "fair"), [(100, 0, False), (60, 60, False), (5, 0, False), (5, 3, True)])
async def test_a_win_too_fast_to_have_been_played_is_assisted(player, steps, seconds, fair):
    await player.say("daily")
    ending = await player.play_out(LINE, steps, seconds)
    assert ("too fast" not in ending.text, "**52 league" not in ending.text) == (fair, fair)
    assert ("unaided" in (await player.say("leaderboard")).text) == fair


@pytest.mark.parametrize("steps", [100, 60])
async def test_a_pasted_win_tops_neither_the_best_wins_nor_the_tries_at_a_deal(world, player, steps):
    await player.say("new")
    honest = await player.play_out(LINE, seconds=60)
    paster = world.player(8)
    await paster.say("new")
    assert "too fast" in (await paster.play_out(LINE, steps, 60)).text
    await paster.press(honest, "Try my deal")
    assert "too fast" in (await paster.play_out(LINE, steps, 60)).text
    assert [listed(await player.say(command)) for command in ("leaderboard all", "compare 1")] == [[7, 8]] * 2


async def test_practising_its_cards_first_makes_the_attempt_assisted(world, player):
    await world.player(8).say("daily")
    await player.say(f"new draw-one {first_win('canfield')['deck']}", "draw", "resign", "yes")
    assert "assisted" not in (await player.say("daily quadruple")).text
    assert "already practised" in (await player.say("daily")).text
    assert "**52 league points**" in (await player.play_out(LINE)).text
    world.now += DAY_MS
    assert "assisted" not in (await player.say("daily")).text


@pytest.mark.parametrize(
    "way_in",
    [
        ["daily"],
        pytest.param(["daily", "restart", "yes"], marks=pytest.mark.slow),
        pytest.param(["daily", "draw", "resign", "yes", "again"], marks=pytest.mark.slow),
        pytest.param(["daily", "draw", "resign", "yes", "explore 1 1"], marks=pytest.mark.slow),
        [f"new {first_win('canfield')['deck']}"],
        [f"new draw-one {first_win('canfield')['deck']}"],
    ],
)
async def test_nothing_peeks_at_its_cards_until_the_day_closes(world, player, way_in):
    await world.player(8).say("daily")
    table = await player.say(*way_in)
    assert (verbs_of(table) & PEEKING, table.audience) == (set(), Audience.SEALED)
    for command in ("hint", "check", "back 1"):
        assert "still counts for others" in (await player.say(command)).text
    world.now += TO_MIDNIGHT
    assert "Hint:" in (await player.say("resume daily", "hint")).text


@pytest.mark.slow
async def test_a_review_keeps_the_win_secret_until_the_day_closes(world, player):
    await player.say("daily", "resign", "yes")
    early = await player.say("review 1")
    assert (verbs_of(early) & PEEKING, "could still have won" in early.text) == (set(), False)
    assert "stays secret until" in early.text
    assert not (await player.say("showwin 1 1")).ok
    world.now += TO_MIDNIGHT
    late = await player.say("review 1")
    assert (verbs_of(late) & PEEKING, "could still have won" in late.text) == ({"showwin"}, True)


async def test_dailies_that_are_begun_and_left_are_losses(world, player):
    for first_move in ("draw", "draw", "table", "draw"):
        await player.say("daily", first_move, "new")
        world.now += DAY_MS
    await player.win()
    assert "Played 4 · won 1" in (await player.say("stats")).text
    assert "Daily" not in (await player.say("games")).text


async def test_it_ends_with_its_day_and_goes_on_as_practice(world, player):
    first, rest = chained(LINE)
    await add_recorded_daily(world.store, day_of(world.now))
    table = await player.say("daily", first)
    world.now += TO_MIDNIGHT
    world.restart()
    for late in (await player.press(table, "Draw"), await player.say("draw")):
        assert (late.ok, "The day closed with" in late.text, "Share" in labels_of(late)) == (False, True, False)
    going_on = [await player.press(late, "Go on as practice") for _ in range(2)]
    assert {(each.game_version.game, each.board.view) for each in going_on} == {(2, table.board.view)}
    assert going_on[0].details["score"]["par"] is None
    assert "It was practice" in (await player.say(rest)).text
    assert "Daily streak 0, best 0" in (await player.say("stats more")).text
    assert [(await player.say(f"share {number}")).ok for number in (1, 2)] == [False, False]
    board = await player.say("leaderboard daily 70")
    assert (listed(board), "on its own day" in board.text) == ([], True)


async def test_deleting_ones_data_does_not_wipe_out_practice_on_its_cards(world, player):
    await world.player(8).say("daily")
    await player.say(f"new {first_win('canfield')['deck']}", "draw", "mydata delete", "yes")
    assert "already practised" in (await player.say("daily")).text


async def test_a_copy_says_that_it_makes_the_attempt_assisted(player):
    assert "game 1 has the same cards" in (await player.say("daily", f"new {first_win('canfield')['deck']}")).text
    assert "same cards" not in (await player.say("restart", "yes")).text


@pytest.mark.parametrize(("commands", "fair"), [(15, False), (16, True)])
async def test_a_win_with_four_decks_takes_four_times_the_commands(world, player, commands, fair):
    line = first_win("quadruple")["line"]
    await player.say("daily quadruple")
    for part in range(commands):
        world.now += 60_000
        ending = await player.say(", ".join(line[len(line) * part // commands : len(line) * (part + 1) // commands]))
    assert ("unaided" in ending.text, "too fast" in ending.text) == (fair, not fair)


async def test_history_dates_a_daily_that_was_left_by_its_own_day(world, player):
    await player.say("daily", "draw")
    world.now += 3 * DAY_MS
    assert "`1` 2026-03-11 · Daily 70" in (await player.say("history")).text
