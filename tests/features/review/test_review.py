import io
import re

import pytest
from PIL import Image

from bot.engine.history import History
from bot.engine.moves import read_move
from bot.engine.position import StartingPosition, read_position
from bot.play.screens import Tone
from bot.render.layout import layout_for
from bot.review import proof
from bot.search.solver import Solution, Verdict
from bot.store.records import Game
from tests.rigs.given_coach import give_plan
from tests.rigs.world import Listener, actions_of, labels_of

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)

# Only moving t3 onto t2 turns up a card. The game is then won if 7♣ comes next, and stuck if 2♣ does.
UNLUCKY = "canfield 5 6C8D8HJS 7C2CJD 4H3S2HASKHQSJH/2SADKCQD/JC/9D8C 9CTD4S3CKSAHTC9H3DQC2DACTHKD 3HQH4D4C seen"
# The twelfth move, in the middle of the last line, passes over the one card that leads on.
PASSING_IT_OVER = ("new deal:CRH0-984M-92V8", "t1 f", "next", "w t1, draw x3")
# With every card's place known, `s qs t1` draws past the 4♠ that was needed. It is the 28th card move.
DRAWING_PAST = (
    "new deal:CAZY-J6AC-2YY3",
    "d x12, t4 f, s 9c t4, s 8d t4, t1 t4, f 6d t4, s 5s t4, s ac t1, s 4h t4, s 3s t4, t1 t4, r t2, r t2, s 2s t1, "
    "t3 t1, s js t3, t4 t3, s kh t3, w t2, w t1, t3 t1, r f, r t4, t3 t4, w t4, t2 t4, s 5h f, s 6c f",
    "s qs t1",
    "s jh t1",
)
STICKING = "t2 t1, draw x4, w t1, draw x6, w t1, draw x6, w t4, w t1, draw, w f"


async def test_check_goes_back_to_the_very_move_and_the_coach_then_keeps_the_win(player):
    lost = await player.say(*PASSING_IT_OVER, "check")
    assert "**A draw** after move 2 lost the game." in lost.text
    back = await player.press(lost, "Go back")
    assert "can be won again" in back.text
    assert (await player.game()).history.move_count == 11
    assert [choice.command for choice in actions_of(back) if choice.tone is not Tone.PLAIN] == ["coach"]
    await player.press(await player.press(back, "Coach"), "Play the plan")
    assert "**Yes**" in (await player.say("check")).text


async def test_going_back_claims_a_win_only_where_a_check_proved_one(player):
    assert not (await player.say(*PASSING_IT_OVER, "back 12")).ok
    assert not (await player.say("check", "back 13")).ok
    assert not (await player.say("undo", "draw x3", "back 12")).ok


async def test_the_review_names_the_move_that_check_did_even_if_it_has_no_time(player, monkeypatch):
    await player.say(*PASSING_IT_OVER, "check", "draw", "resign", "yes")
    monkeypatch.setattr(proof, "solve", lambda table, seconds: Solution(Verdict.UNKNOWN))
    assert "**The losing step** was a draw after move 2." in (await player.say("review")).text


async def test_a_review_shows_progress_is_made_once_and_steps_through_full_size_tables(world, player):
    await player.say(*PASSING_IT_OVER, "resign", "yes")
    chart = await player.say("review", caller=(listener := Listener()))
    assert [note.split()[-1] for note in listener.progress] == ["0%", "25%", "50%", "75%"]
    game, searches = await player.game(), world.solvers.jobs
    assert f"Accuracy: {game.accuracy}%" in chart.text
    assert game.accuracy < 60
    first = await player.press(chart, "Next")
    assert "**Mistake**" in first.text
    assert "Better: " not in first.text
    shown = await player.press(first, "Show me")
    assert "This passes over 2♦" in shown.text
    assert "Better: " in shown.text
    assert Image.open(io.BytesIO((await player.file(shown)).data)).width == layout_for(game.variant).size[0]
    assert await player.press(first, "Previous") == chart
    assert "t4: " in await player.read("showme 1 1")
    assert "no point 9" in (await player.say("review 1 9")).text
    assert world.solvers.jobs == searches


async def test_a_mistakes_table_leads_on_to_the_next_point(player):
    deal, home, *rest = PASSING_IT_OVER
    first = await player.say(deal, home, "coach", *rest, "resign", "yes", "review 1 1")
    assert "**Mistake**" in first.text
    assert "point 2 of" in (await player.press(first, "Next point")).text


async def test_a_sound_move_that_the_hidden_cards_punished_is_bad_luck(world, player):
    await world.store.games.add(
        Game(player.id, History.begin(StartingPosition(read_position(UNLUCKY))), "random", world.now)
    )
    chart = await player.say("resume canfield", "t3 t2", "resign", "yes", "review")
    reasons = {point["last"]: point["reason"] for point in chart.details["review"]["points"] if point["kind"] == "luck"}
    assert "The reserve turned up 2♣" in reasons[1]
    assert "**Bad luck**" in (await player.press(chart, "Next")).text
    assert "Mistake" not in chart.text


@pytest.mark.slow
async def test_try_from_here_is_practice_beside_the_running_game_and_the_win_is_shown(world, player):
    await player.say(*PASSING_IT_OVER, "resign", "yes", "new", "draw")
    chart = await player.say("review 1")
    assert "Practice" in (await player.press(chart, "Try from")).text
    past = (await world.store.games.numbered(player.id, 1)).history
    assert (await player.game()).history.table == past.table_after(0).play_all(past.moves()[:11])
    assert len(await world.store.results.unfinished(player.id)) == 2
    win = await player.press(chart, "Show the win")
    assert "f 4♠ → t1" in win.text
    assert Image.open(io.BytesIO((await player.file(win)).data)).n_frames > 50
    assert "no win from there" in (await player.say("showwin 1 13")).text
    assert "already lost" in (await player.say("explore 1 13")).text
    assert "no move 99" in (await player.say("explore 1 99")).text


async def test_the_coach_the_text_the_chart_and_a_trial_give_one_chance_and_one_plan(player):
    chart = await player.say(*PASSING_IT_OVER, "resign", "yes", "review")
    mistake = next(point for point in chart.details["review"]["points"] if point["kind"] == "mistake")
    assert {(11, mistake["before"]), (12, mistake["after"])} <= set(chart.figure.content.chances)
    assert f"from {mistake['before']:.0%} to {mistake['after']:.0%}" in chart.text
    advice = (await player.say("explore 1 12", "coach")).details["advice"]
    assert (advice["chance"], advice["line"]) == (mistake["before"], mistake["better"])
    at_the_deal = (await player.say("again 1", "coach")).details["advice"]["chance"]
    assert chart.figure.content.chances[0] == (0, at_the_deal)


async def test_in_the_middle_of_a_plan_the_review_and_its_trial_keep_to_what_the_coach_said(player, monkeypatch):
    with monkeypatch.context() as patch:
        give_plan(patch, "draw, move w f, move w t2, move t3 t2 1")
        await player.say("new deal:CHZR-MHW4-F89D", "draw x12", "coach", "follow 1")
    said = (await player.say("coach")).details["advice"]
    assert (said["chance"], said["line"]) == (0.999, ["move w t2", "move t3 t2 1"])
    chart = await player.say("resign", "yes", "review")
    assert chart.figure.content.chances[-1] == (14, 0.999)
    assert (await player.say("explore 1 15", "coach")).details["advice"] == said


async def test_a_mistakes_page_asks_first_and_judges_each_try_across_a_restart(world, player):
    question = await player.say(*PASSING_IT_OVER, "resign", "yes", "new", "draw", "review 1 1")
    assert "Can you find a better plan?" in question.text
    world.restart()
    assert "Not yet" in (await player.say("draw")).text
    assert "This try is over" in (await player.say("draw")).text
    better = question.details["review"]["points"][0]["better"]
    assert "You found it" in (await player.say("undo", ", ".join(better))).text
    assert "Better: " in (await player.say("Show me")).text
    assert (await player.say("table")).board.view.stock_count == 31
    assert [game.number for game in await world.store.results.unfinished(player.id)] == [2]


async def test_a_try_that_sticks_is_judged_and_the_coach_there_costs_nothing(player):
    points = (await player.say("new deal:CKSM-H52H-VX1Y", STICKING, "review")).details["review"]["points"]
    page = [(point["kind"], point["move"]) for point in points].index(("mistake", 23)) + 1
    assert "assisted" not in (await player.say(f"review 1 {page}", "coach")).text
    text = (await player.say("w f")).text
    assert "**Not yet:** that keeps 0%" in text
    assert "/restart" not in text


async def test_the_losing_steps_page_and_the_film_show_one_win_which_starts_with_the_better_plan(player):
    chart = await player.say(*PASSING_IT_OVER, "resign", "yes", "review")
    mistake, losing = (point["better"] for point in chart.details["review"]["points"] if point["move"] == 12)
    assert losing[: len(mistake)] == mistake
    assert f"in {len(losing) - losing.count('draw')} card moves" in (await player.press(chart, "Show the win")).text


async def test_a_mistake_with_no_reason_is_drawn_beside_the_better_plan(player, monkeypatch):
    monkeypatch.setattr("bot.review.evaluation.refute", lambda *_: None)
    page = await player.say(*PASSING_IT_OVER, "resign", "yes", "showme 1 1")
    yours, better = page.figure.content
    assert yours.chance < better.chance
    assert yours.tableau != better.tableau
    assert "Your way" in page.figure.description
    assert Image.open(io.BytesIO((await player.file(page)).data)).width == 960


@pytest.mark.slow
async def test_what_was_taken_back_after_a_check_is_reviewed_and_earns_no_accuracy(player):
    await player.press(await player.say(*PASSING_IT_OVER, "check"), "Go back")
    review = (await player.say("w t1", "resign", "yes", "review")).details["review"]
    undone = [(point["kind"], point["move"]) for point in review["points"] if point["taken_back"]]
    assert {("mistake", 12), ("losing", 12)} <= set(undone)
    assert review["accuracy"] is (await player.game()).accuracy is None


async def test_a_hint_that_is_played_is_neither_blamed_nor_credited(player):
    await player.press(await player.say("new deal:CFR6-F0DT-HBRV", "hint"), "💡")
    review = (await player.say("resign", "yes", "review")).details["review"]
    assert [(point["kind"], point["move"]) for point in review["points"]] == [("advised", 1)]
    assert review["accuracy"] is None


async def test_a_stuck_table_is_reviewed_in_one_press_and_a_typed_review_asks_first(player):
    await player.lose()
    running = await player.say("new", "draw")
    assert "Review of game 1" in (await player.say("review", game_version=running.game_version)).text
    await player.say("table", "resign", "yes")
    stuck = await player.say(*PASSING_IT_OVER[:-1], "w t1", "draw x12")
    assert "You are stuck" in stuck.text
    assert (await player.say("review", has_rivals=True)).asks
    assert (await player.game()).playing
    assert "Review of game 3" in (await player.press(stuck, "Review")).text


async def test_a_review_saved_in_an_older_form_is_made_again(world, player):
    await player.say(*PASSING_IT_OVER, "resign", "yes")
    old = '{"format":1,"weighings":[[0,14,0.9,0.9,0.9,null]],"turning":[11,12],"line":"draw"}'
    await world.store.games.save_review(await player.game(), old, 100)
    assert "**Mistake** while drawing after move 2" in (await player.say("review")).text
    assert (await player.game()).accuracy < 60


@pytest.mark.slow
async def test_a_pasted_win_is_still_rated(player):
    assert "too fast" in (await player.win()).text
    assert "Accuracy: " in (await player.say("review")).text


async def test_a_lost_game_is_told_in_the_tables_own_count_with_the_losing_command_first(player):
    coach, check = await player.say(*DRAWING_PAST, "coach"), await player.say("check")
    assert ("no line wins" in coach.text, "alive" in coach.text + check.text) == (True, False)
    assert "Move 28, **s Q♠ → t1**, lost the game." in check.text
    chart = await player.say("review", "yes")
    assert "1. **Mistake** at move 28: the chance fell from 100% to 0%. **The losing step** was move 28" in chart.text
    assert max(map(int, re.findall(r"move (\d+)", chart.text))) <= chart.figure.content.last_move == 29
    points = chart.details["review"]["points"]
    assert [(each["kind"], each["move"]) for each in (points[0], points[-1])] == [("mistake", 108), ("losing", 108)]
    assert await player.say(f"showme 1 {len(points)}") == await player.say("showme 1 1")
    assert "You played: s Q♠ → t1" in (await player.say("review 1 1")).text
    assert "it fails here too" in (await player.say("s qs t1")).text


async def test_draws_that_were_a_command_of_their_own_are_told_as_draws(player):
    chart = await player.say(*DRAWING_PAST[:2], "draw x2", "w t1", "resign", "yes", "review")
    assert "**The losing step** was a draw after move 27." in chart.text


@pytest.mark.parametrize("help_asked", ["check", "hint", "coach"])
async def test_once_help_calls_a_game_lost_review_offers_to_end_it_and_never_opens_an_older_one(player, help_asked):
    await player.lose()
    older = await player.say(*DRAWING_PAST, "review")
    assert older.text.startswith("Game 2 is still running, so this is your last finished game.")
    asked = await player.say("table", help_asked, "draw", "review")
    assert (asked.asks, "This game is lost from here. End it" in asked.text) == (True, True)
    assert "Review of game 1" in (await player.say("no", "undo 3", "review")).text


async def test_show_the_win_starts_with_the_move_that_the_page_names_in_moves_taken_back_too(player):
    await player.press(await player.say(*PASSING_IT_OVER, "check"), "Go back")
    points = (await player.say("resign", "yes", "review")).details["review"]["points"]
    (losing,) = (point for point in points if point["kind"] == "losing")
    win = await player.press(await player.say("showme 1 1"), "Show the win")
    table = (await player.game()).history.table
    assert win.figure.content.views[1] == table.play(read_move(losing["better"][0])).view()
    assert f"in {len(losing['better']) - losing['better'].count('draw')} card moves" in win.text


async def test_a_live_dailys_review_shows_no_win_and_no_losing_step_until_its_day_closes(world, player):
    await player.say("daily", "draw x3", "resign", "yes")
    chart = await player.say("review")
    assert "stays secret" in chart.text
    assert "Show the win" not in labels_of(chart)
    for command in ("showwin 1 1", "showwin 1 2", "showwin"):
        refusal = await player.say(command)
        assert (refusal.ok, refusal.figure) == (False, None)
    world.now += 24 * 3_600_000
    assert "**A win for game 1**" in (await player.say("showwin 1 1")).text
