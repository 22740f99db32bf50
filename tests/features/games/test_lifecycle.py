import pytest

from bot.engine.variants import VARIANTS
from bot.search.dealing import Grade
from bot.store.records import ModeName, Status
from tests.rigs.world import labels_of
from tests.samples import chained, first_win

DECK = first_win("canfield")["deck"]


async def statuses(player):
    return [row["status"] async for row in player.world.store.games.raw(player.id)]


@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_variant_deals(player, variant):
    assert (await player.say(f"new {variant}")).board.view.stock_count == VARIANTS[variant].stock


async def test_new_replaces_an_untouched_game_without_asking_or_counting(player):
    assert (await player.say("new", "new")).board
    assert "Played 0" in (await player.say("stats")).text


async def test_new_asks_before_a_game_is_lost(player):
    question = await player.say("new", "draw", "new")
    assert question.asks
    assert "counts as a loss" in question.text
    await player.press(question, "No")
    assert await statuses(player) == ["playing"]
    assert not (await player.press(question, "Yes")).ok
    await player.say("new", "yes")
    assert await statuses(player) == ["abandoned", "playing"]


async def test_a_yes_holds_only_for_the_position_it_was_asked_about(player):
    assert not (await player.say("new", "draw", "resign", "draw", "yes")).ok
    assert (await player.say("new", "draw", "yes")).asks
    assert await statuses(player) == ["playing"]


async def test_a_typed_yes_expires_but_its_button_does_not(world, player):
    question = await player.say("new", "draw", "resign")
    world.now += 16 * 60_000
    assert not (await player.say("yes")).ok
    assert (await player.press(question, "Yes")).board.status is Status.RESIGNED


async def test_a_yes_goes_to_the_game_it_was_about(player):
    await player.say("new", "draw", "resign", "new quadruple", "yes")
    assert await statuses(player) == ["resigned", "playing"]


async def test_a_question_from_a_press_keeps_the_table(player):
    table = await player.say("new", "draw")
    question = await player.press(table, "Resign")
    assert (question.board.view, labels_of(question)) == (table.board.view, ["No, keep it", "Yes, resign"])
    assert labels_of(await player.press(question, "No")) == labels_of(table)


async def test_a_restart_is_a_loss_and_then_practice(player):
    dealt = await player.say("new")
    assert (await player.say("draw", "restart", "yes")).board.view == dealt.board.view
    assert await statuses(player) == ["restarted", "playing"]
    assert (await player.game()).mode == ModeName.PRACTICE


async def test_a_written_deck_survives_the_question(player):
    await player.say("new strict", "draw", f"new strict {DECK}", "yes")
    game = await player.game()
    assert (game.variant.id, game.mode, str(game.history.table.reserve[0])) == ("strict", ModeName.PRACTICE, "6♠")


async def test_a_bad_deal_loses_nothing(player):
    reply = await player.say("new", "draw", f"new {DECK[:-3]}")
    assert "needs a deck of 52 cards, and this one has 51" in reply.text
    assert await statuses(player) == ["playing"]


async def test_a_code_is_never_shown_while_its_cards_are_in_play(player):
    replies = [await player.say(line) for line in ("new", "draw", "restart", "yes", "history", "show 1")]
    export = await player.export()
    assert not any("CODE-" in reply.text for reply in replies)
    assert "CODE-" not in export
    assert DECK not in export
    assert "CODE-" in (await player.say("resume", "resign", "yes", "history")).text


async def test_games_follow_the_player_and_resume_switches(world, player):
    await player.say("new", "draw", "new quadruple")
    in_a_dm = world.player(player.id, guild=None)
    assert (await in_a_dm.say("table")).board.view.stock_count == 160
    assert (await in_a_dm.say("resume canfield", "draw")).board.view.stock_count == 28
    assert (await player.say("resume 2")).board.view.stock_count == 160
    assert "no unfinished game of Strict" in (await player.say("resume strict")).text
    assert not (await world.player(8).say("table")).ok


async def test_the_kind_of_deal_comes_from_the_option_or_else_the_setting(world, player):
    async def origin_after(*lines):
        await player.say(*lines)
        return (await player.game()).mode

    assert await origin_after("new") == ModeName.WINNABLE
    assert await origin_after("new random") == ModeName.RANDOM
    assert await origin_after("settings deals random", "new") == ModeName.RANDOM
    assert await origin_after("new hard") == ModeName.WINNABLE
    assert world.dealer.grades == [Grade.GENTLE, Grade.HARD]


async def test_deals_are_gentle_until_a_first_win_unless_the_player_chose(world, player):
    await player.lose()
    await player.win()
    await player.say("new")
    await world.player(8).say("settings deals winnable", "new")
    assert world.dealer.grades == [Grade.GENTLE, Grade.GENTLE, None, None]


async def test_a_game_that_finish_can_win_is_not_thrown_away_unasked(player):
    for ending in ("new", "resign", "restart", "new hard"):
        await player.say("new", *chained(first_win("canfield")["line"][:-1]))
        question = await player.say(ending)
        assert labels_of(question)[0] == "Finish and win"
        assert (await player.press(question, "Finish and win")).board.view.won


async def test_a_check_between_a_question_and_its_answer_changes_nothing(player):
    question = await player.say("new", "draw", "resign")
    await player.say("check")
    assert "You resigned" in (await player.press(question, "Yes")).text


async def test_starting_another_variant_says_that_the_first_game_is_saved(player):
    assert "is saved: `/resume game:1`" in (await player.say("new", "r f", "new quadruple")).text
    assert "1 card move" in (await player.say("/resume game:1")).board.heading


async def test_a_variant_without_grades_says_so(world, player):
    variant = next(key for key, each in VARIANTS.items() if not each.grades)
    assert "has no grades" in (await player.say(f"new {variant} hard")).text
    assert world.dealer.grades == [None]


async def test_playing_on_cancels_a_typed_yes_to_deleting(world, player):
    await player.say("new", "draw", "mydata delete")
    world.now += 1000
    assert not (await player.say("draw", "yes")).ok
    assert await statuses(player) == ["playing"]


async def test_commands_go_to_the_finished_game_on_show_not_one_out_of_sight(player):
    await player.lose(start="daily")
    await player.say("new", "draw", "daily")
    assert "That game is over" in (await player.say("draw")).text
    await player.say("restart", "yes")
    assert await statuses(player) == ["resigned", "playing", "playing"]
    assert (await player.say("resume canfield")).board.view.stock_count == 31


async def test_again_means_the_game_just_resigned_even_with_no_move(player):
    await player.lose()
    assert "Quadruple" in (await player.say("new quadruple", "resign", "yes", "again")).board.heading


async def test_practising_the_deal_of_a_running_game_makes_that_game_assisted(world, player):
    await player.say("daily", "draw", "new quadruple", "draw")
    await player.say(f"new {DECK}")
    games = [(await world.store.games.numbered(player.id, number)) for number in (1, 2, 3)]
    assert [game.result.assisted for game in games] == [True, False, False]


async def test_a_question_outlasts_another_about_the_same_position(player):
    resigning = await player.say("daily", "draw", "resign")
    await player.press(await player.say("coach"), "Yes, help me")
    assert not (await player.say("yes")).ok  # a stray yes is no answer to the earlier one
    assert "You resigned" in (await player.press(resigning, "Yes, resign")).text


async def test_the_finish_that_is_advised_goes_to_the_game_at_stake(player):
    await player.say("new", *chained(first_win("canfield")["line"][:-1]), "new quadruple")
    assert "`/finish`" in (await player.say("new")).text
    assert (await player.say("finish")).board.view.won
