import io

import pytest
from PIL import Image

from bot.coach.review import analysis
from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD
from bot.play.screens import Tone
from bot.render.layout import layout_for
from bot.solver.search import Solution, Verdict
from tests.rigs.world import Listener, actions_of

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)

UNLUCKY = (
    "4D 5D 5C QH 8C 2S QS AD 3H 5S 7H 2D 4H TS KS 9C JH TD 7D 8S 6D 4C 3D 5H 8H AH "
    "6H 7S QD 2H 3S JS KC AS 3C QC 7C 6S TH 9H AC 9D KD TC 6C KH 4S 2C 9S 8D JC JD"
)
# The twelfth move, in the middle of the last line, passes over the one card that leads on.
PASSING_IT_OVER = ("new deal:CRH0-984M-92V8", "t1 f", "next", "w t1, draw x3")


async def test_check_goes_back_to_the_very_move_and_the_coach_then_keeps_the_win(player):
    lost = await player.say(*PASSING_IT_OVER, "check")
    assert "Move 12, **a draw**, lost the game." in lost.text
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
    monkeypatch.setattr(analysis, "solve", lambda table, seconds: Solution(Verdict.UNKNOWN))
    assert "Move 12, **a draw**, lost the game." in (await player.say("review")).text


async def test_a_review_shows_progress_is_made_once_and_steps_through_full_size_tables(world, player):
    await player.say(*PASSING_IT_OVER, "resign", "yes")
    chart = await player.say("review", caller=(listener := Listener()))
    assert [note.split()[-1] for note in listener.progress] == ["0%", "25%", "50%", "75%"]
    game, searches = await player.game(), world.solvers.jobs
    assert f"Accuracy: {game.accuracy}%" in chart.text
    assert game.accuracy < 60
    first = await player.press(chart, "Next")
    assert "**Mistake**" in first.text
    assert "Better: " in first.text
    assert Image.open(io.BytesIO((await player.file(first)).data)).width == layout_for(game.variant).size[0]
    assert await player.press(first, "Previous") == chart
    assert "t4: " in await player.read("review 1 1")
    assert "no point 9" in (await player.say("review 1 9")).text
    assert world.solvers.jobs == searches


async def test_a_sound_move_that_the_hidden_cards_punished_is_bad_luck(world, player):
    world.dealer.stack(Deal(CANFIELD, read_cards(UNLUCKY)))
    await player.say("new", "coach", "follow", "coach", "follow", "coach", "follow", "resign", "yes")
    chart = await player.say("review")
    assert "**Bad luck** at move 13" in chart.text
    assert "Mistake" not in chart.text
    assert "**t4 10♦ → home** turned up 2♦" in (await player.press(chart, "Next")).text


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
    assert "no move 99" in (await player.say("explore 1 99")).text
