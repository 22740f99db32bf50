import asyncio
import logging

import pytest

from bot.play.display import table as tables
from bot.play.display.for_programs import table_json
from bot.play.screens import Audience
from bot.play.service import APOLOGY
from bot.play.tables import moves
from tests.rigs.world import labels_of
from tests.samples import DATA, GAMES, WINS, chained, first_win, tables_of_win

HOUR = 3_600_000


def in_any_order(table):
    return table | {"foundations": sorted(table["foundations"]), "seen": None, "hidden": None}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["variant"])
@pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)
async def test_recorded_games_replay_step_for_step(player, game):
    reply = await player.say(f"new {game['variant']} {game['deck']}")
    assert in_any_order(table_json(reply.board.view)) == in_any_order(game["start"])
    for step in game["steps"]:
        reply = await player.say(step["command"])
        assert reply.ok == step["ok"], (step["command"], reply.text)
        board = reply.board or (await player.say("table")).board
        assert in_any_order(table_json(board.view)) == in_any_order(step["table"]), step["command"]


async def test_a_command_without_a_game_offers_one(player):
    for command in ("t2 f", "undo", "table", "resign", "hint", "resume"):
        reply = await player.say(command)
        assert (reply.ok, reply.audience) == (False, Audience.QUIET)
    assert (await player.press(reply, "Deal Quadruple")).board.view.stock_count == 160


async def test_an_illegal_move_changes_nothing_not_even_redo(player):
    await player.say("new", "draw", "undo")
    before = await player.game()
    reply = await player.say("t1 t2")
    assert reply.text == "10♣ can't go on 2♥: t2 needs a black A."
    assert await player.game() == before
    assert (await player.say("redo")).board.view.stock_count == 31


async def test_a_line_stops_at_its_illegal_step_and_one_undo_takes_it_all_back(player):
    dealt = await player.say("new")
    reply = await player.say("r f, draw, t1 t2, draw")
    assert not reply.ok
    assert "Stopped at step 3 of 4: 10♣ can't go on 2♥" in reply.text
    assert (reply.board.view.home, reply.board.view.stock_count) == (2, 31)
    assert (await player.say("undo")).board.view == dealt.board.view


async def test_undo_goes_as_far_as_the_deal_and_a_new_move_clears_redo(player):
    await player.say("new", "d", "d", "d")
    assert (await player.say("undo 99")).board.view.stock_count == 34
    assert not (await player.say("undo")).ok
    assert (await player.say("redo 2")).board.view.stock_count == 28
    assert not (await player.say("r f", "redo")).ok


async def test_the_log_holds_plain_moves(player):
    await player.say("new", "auto", "next")
    assert (await player.game()).history.lines == ("move r f", "draw x5")


async def test_a_win_says_so_and_is_final(player):
    reply = await player.win()
    assert "You won in 72 card moves" in reply.text
    assert "Streak: 1 win. Deal code: `CODE-0000-0000`" in reply.text
    assert labels_of(reply)[0] == "New game"
    for command in ("undo", "f t1", "resign"):
        assert "final" in (await player.say(command)).text


async def test_a_nights_pause_is_not_play_time(world, player):
    await player.say("new")
    for gap in (HOUR, 5_000, 9 * HOUR, 2_000):
        world.now += gap
        await player.say("draw")
    assert (await player.game()).active_ms == 5_000 + 60_000 + 2_000


async def test_two_presses_on_one_table_make_one_move(player):
    table = await player.say("new")
    replies = await asyncio.gather(*(player.press(table, "Draw") for _ in range(2)))
    assert [(reply.ok, reply.board.view.stock_count) for reply in replies] == [(True, 31), (False, 31)]
    assert replies[0].game_version == replies[1].game_version


async def test_a_table_is_outdated_even_if_undo_brought_its_position_back(player):
    table = await player.say("new")
    await player.say("draw", "undo")
    assert not (await player.press(table, "Draw")).ok


async def test_a_press_plays_its_own_game_and_makes_it_current(player):
    canfield = await player.say("new")
    await player.say("new quadruple")
    await player.press(canfield, "Draw")
    assert (await player.say("draw")).board.view.stock_count == 28


async def test_an_ambiguous_command_plays_nothing_and_offers_each_reading(player):
    await player.say("new")
    question = await player.say("draw 2")
    assert labels_of(question) == ["draw", "draw x2"]
    assert not (await player.game()).history.lines
    for _ in range(2):
        assert (await player.press(question, "draw x2")).board.view.stock_count == 28


async def test_an_unexpected_error_apologises_logs_and_leaves_the_game(player, monkeypatch, caplog):
    await player.say("new")
    before = await player.game()
    monkeypatch.setattr(tables, "offers_for", lambda view: 1 / 0)
    reply = await player.say("draw")
    assert (reply.text, reply.ok, reply.audience) == (APOLOGY, False, Audience.QUIET)
    assert [(record.levelno, record.exc_info[0]) for record in caplog.records] == [(logging.ERROR, ZeroDivisionError)]
    assert await player.game() == before


@pytest.mark.parametrize(
    ("lines", "assisted"),
    [
        (["draw x12", "undo"], False),
        (["draw, w t2", "undo"], False),
        (["t3 f", "draw", "undo"], False),
        (["t3 f", "undo"], True),  # the reserve filled the space, and so showed its next card
        (["t3 f", "draw", "undo 2"], True),
        (["t3 f", "undo", "redo", "draw", "undo"], True),
    ],
)
async def test_an_undo_is_a_slip_unless_it_hides_a_reserve_card_again(player, lines, assisted):
    assert (await player.say("new CHZR-MHW4-F89D", *lines)).ok
    assert (await player.game()).peeked == assisted


async def test_taking_back_the_last_reserve_card_is_a_slip(player):
    win = first_win("canfield")
    last = [len(each.reserve) for each in tables_of_win(WINS.index(win))].index(0)
    await player.say("new", *chained(win["line"][: last - 1]), win["line"][last - 1], "undo")
    assert (len((game := await player.game()).history.table.reserve), game.peeked) == (1, False)


async def test_the_first_king_on_an_ace_is_explained_once(world, player):
    line, why = "t3 f, draw x6, w t3", "K♠ goes on A♥ because ranks run in a circle"
    assert "circle" not in (await player.say("new CHZR-MHW4-F89D", "t3 f, r t1, draw, w t2")).text
    assert why in (await player.say("undo", line)).text
    assert "circle" not in (await player.say("undo", line)).text
    assert why in (await world.player(8).say("new CHZR-MHW4-F89D", line)).text


async def test_long_work_goes_to_a_worker_and_a_press_does_not(world, player):
    workers = world.assistants
    await player.say("new", "draw x200", "finish", "n, n, n", "undo 2")
    assert workers.jobs == 0
    assert (await player.say("n," * 200)).ok
    assert workers.jobs == 1
    *lines, last = (DATA / "slow-finish.txt").read_text().splitlines()
    await player.say(*lines)
    before = workers.jobs
    assert "I found no way" in (await player.say(last)).text
    assert workers.jobs == before + 1


@pytest.mark.parametrize("limit", ["MOST_MOVES", "LONGEST_LOG"])
async def test_a_game_cannot_grow_for_ever(player, monkeypatch, limit):
    monkeypatch.setattr(moves, limit, 10)
    assert "too long" in (await player.say("new", "draw x9", "draw x2")).text
    assert (await player.game()).history.lines == ("draw x9",)
    assert (await player.say("undo", "draw")).ok


async def test_only_the_undo_that_makes_a_game_assisted_says_so(player):
    await player.say("new")
    said = ["assisted" in (await player.say(move, "undo")).text for move in ("draw", "r f", "r f")]
    assert said == [False, True, False]


@pytest.mark.parametrize(("variant", "draws", "left"), [("canfield", 11, 1), ("draw-one", 33, 1), ("triple", 40, 2)])
async def test_the_stock_is_not_seen_until_its_last_card_is_turned_up(player, variant, draws, left):
    almost = (await player.say(f"new {variant}", f"draw x{draws}")).board.view
    assert (almost.seen.count(None), almost.hidden) == (left, None)
    assert None not in (await player.say("draw")).board.view.seen
