"""Facts in replies that a wrong sign or comparison would change without breaking anything else."""

import pytest

from bot.engine.history import History
from bot.engine.moves import DRAW, read_move
from bot.notation.steps import listed
from bot.play.display.replay_frames import frames_of
from bot.play.screens import Audience, Tone
from bot.store.records import Result
from bot.store.servers.entrants import Entrant, Scoring, placed
from tests.rigs.records import finished_game
from tests.rigs.world import Listener, actions_of, labels_of
from tests.samples import DEALS, deal_of, first_win, table


@pytest.mark.parametrize(("variant", "foundations"), [("canfield", 4), ("quadruple", 16), ("strict", 4)])
async def test_the_rules_give_each_variants_own_facts(player, variant, foundations):
    text = (await player.say(f"rules {variant}")).text
    assert f"(`f`): {foundations}," in text
    assert ("takes only the waste" in text) == (variant == "strict")


async def test_only_a_game_with_moves_offers_its_replay(player):
    assert "Replay" in labels_of(await player.lose())
    assert "Replay" not in labels_of(await player.say("new", "resign", "yes"))


async def test_a_replay_is_of_the_last_finished_game_while_another_is_running(player):
    await player.lose()
    assert "game 1" in (await player.say("new", "draw", "replay")).text


async def test_a_board_says_early_who_it_is_for(player):
    reply = await player.say("leaderboard week", channel=100, caller=(listener := Listener()))
    assert listener.audiences == [reply.audience] == [Audience.PUBLIC]
    highlighted = [each.command for each in actions_of(reply) if each.tone is Tone.PRIMARY]
    assert [command for command in highlighted if command.startswith("board")] == ["board week canfield"]


def test_a_replay_has_a_frame_for_each_move_of_cards_and_each_run_of_draws():
    history = History.begin(deal_of(first_win("canfield"))).play([DRAW, DRAW, DRAW, read_move("move r f"), DRAW])
    assert [(view.home, view.waste_count) for view in frames_of(history)] == [(1, 0), (1, 9), (2, 9), (2, 12)]


def test_a_plan_numbers_its_steps_and_counts_those_left_out():
    position, line = table("4S 3S 2S AS"), [read_move("move t1 f")] * 4
    assert listed(position, line[:1]) == "t1 A♠ → home"
    assert listed(position, line, 2) == "**(1)** t1 A♠ → home, **(2)** t1 2♠ → home, and 2 more steps"


def test_a_win_pasted_as_one_line_does_not_beat_a_timed_one():
    def entrant(player, active_ms):
        row = finished_game(player, 1, active_ms=active_ms)
        return Entrant(player, Result._make(map(row.get, Result._fields)), False, True)

    assert [
        each.player for _, each in placed([entrant(1, 0), entrant(2, 90_000), entrant(3, 80_000)], Scoring.TRIES)
    ] == [3, 2, 1]


async def test_check_names_the_move_that_lost(world, player):
    world.dealer.stack(deal_of(DEALS[74]))
    good, bad = ["draw", "draw", "draw", "w t3", "draw"], "w t2"
    lost = await player.say("new", *good, bad, "draw", "check")
    assert "Move 2, **w A♥ → t2**" in lost.text
    assert "after move 1." in (await player.press(lost, "Go back")).text
