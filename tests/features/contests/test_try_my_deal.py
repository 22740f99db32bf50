import pytest

from bot.play.screens import Audience
from tests.rigs.world import listed
from tests.samples import chained, first_win


async def test_try_my_deal_deals_the_same_cards_and_shows_both_results(world, player):
    won, friend = await player.win(), world.player(8)
    await friend.press(won, "Try my deal")
    assert (await friend.game()).history.deal == (await player.game()).history.deal
    assert "Same deal, won in" in (await friend.say("draw", "resign", "yes")).text
    assert "Same deal, resigned with 1 of 52 home, 0 card moves, untimed: Player 8" in (await player.say("table")).text


async def test_nobody_can_try_a_deal_that_was_not_offered(world, player):
    await player.lose()
    running = await player.say("new")
    for command in (f"try 7 2 {running.game_version.version}", "try 7 1 1", f"try {'9' * 19} 1 1"):
        assert "no longer on offer" in (await world.player(8).say(command)).text


async def test_a_restart_carries_the_challenge_and_both_find_the_result_again(world, player):
    won, friend = await player.win(), world.player(8)
    await friend.press(won, "Try my deal")
    await friend.say("draw", "restart", "yes")
    assert "The best try, restarted with 1 of 52 home" in (await player.say("new")).text
    assert "Same deal, won in" in (await friend.say(*chained(first_win("canfield")["line"]))).text
    told = await player.say("table")
    assert "The best try, won in 72 card moves, untimed, assisted, try 2: Player 8" in told.text
    assert "been tried" not in (await player.say("table")).text
    for each in (player, friend):
        comparison = await each.say((await each.say("history")).actions[3].actions[0].command)
        assert (sorted(listed(comparison)), "restarted" in comparison.text) == ([7, 8], False)


@pytest.mark.parametrize("setting", ["tables private", "leaderboards off"])
async def test_a_private_or_unlisted_player_is_never_named_in_public(world, player, setting):
    won, shy = await player.win(), world.player(8)
    await shy.say(f"settings {setting}")
    await shy.press(won, "Try my deal")
    await shy.say("draw", "resign", "yes")
    replies = [await player.say(command) for command in ("new", "show 1", "table", "compare 1")]
    assert [(each.audience is Audience.PUBLIC, "Player 8" in each.text) for each in replies] == [
        (True, False),
        (False, True),
    ] * 2


async def test_a_try_given_up_without_a_move_still_counts_as_one(world, player):
    won, friend = await player.win(), world.player(8)
    for commands in (("resign", "yes"), chained(first_win("canfield")["line"])):
        await friend.press(won, "Try my deal")
        await friend.say(*commands)
    assert "try 2: Player 8" in (await player.say("table")).text


async def test_deleting_ones_data_does_not_reset_the_count_of_tries(world, player):
    won, friend = await player.win(), world.player(8)
    for _ in range(2):
        await friend.press(won, "Try my deal")
        assert "How often you tried" in (await friend.say("draw", "resign", "yes", "mydata delete", "yes")).text
    for each in (friend, world.player(9)):
        await each.press(won, "Try my deal")
        await each.say("draw", "resign", "yes")
    shown = (await player.say("table")).text
    assert ("try 3: Player 8" in shown, "untimed: Player 9" in shown) == (True, True)
