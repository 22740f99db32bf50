import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from bot.chat.rows import rows_of
from bot.engine.rules import legal_transfers
from bot.notation.commands import Line
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.play.display.autocomplete import suggest_moves
from bot.play.screens import Tone
from bot.render.marks import Marks
from bot.render.table import table_png
from bot.render.theme import theme_for
from bot.render.words import alt_text
from bot.text.catalogues import LANGUAGES
from bot.text.messages import translate
from tests.rigs.plain import play_plainly
from tests.rigs.world import action_in, actions_of, labels_of, screen_of
from tests.samples import chained, deal_of, dealt, first_deal, reachable_tables, table, with_hidden_cards_shuffled


@settings(max_examples=60)
@given(reachable_tables())
def test_every_legal_move_can_be_reached_and_every_move_offered_plays(position):
    commands, page = set(), 1
    while True:
        commands |= {choice.command for choice in actions_of(screen_of(position), page) if choice.enabled}
        if f"show 1 {(page := page + 1)}" not in commands:
            break
    lines = [line for line in map(parse, commands) if isinstance(line, Line)]
    played = [perform(position, line) for line in lines]
    assert [each.refusal for each in played if each.refusal] == []
    assert set(legal_transfers(position.view())) <= {each.moves[0] for each in played if len(each.moves) == 1}


@settings(max_examples=40)
@given(reachable_tables())
def test_nothing_shown_depends_on_a_face_down_card(position):
    def shown(each):
        view = each.view()
        completions = [suggest_moves(view, typed) for typed in ("", "draw, ", "r, ", "auto, ")]
        return screen_of(each), alt_text(view), table_png(view, Marks(), theme_for()), completions

    assert shown(position) == shown(with_hidden_cards_shuffled(position, random.Random(1)))


@settings(max_examples=40)
@given(reachable_tables())
def test_the_fixed_buttons_never_move(position):
    rows = rows_of(screen_of(position))
    assert len(rows) == 3
    assert [choice.label.split()[0].replace("Finish", "Auto") for choice in rows[1]] == [
        "Draw",
        "Next",
        "Auto",
        "Undo",
        "Coach",
    ]
    assert all(any(choice.enabled for choice in getattr(row, "actions", row)) for row in rows)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_label_of_a_fixed_button_reads_as_its_command(locale):
    for position in (table("9C", reserve="2D"), table("KC", home="QC KD KH KS", seen=True)):
        for tool in rows_of(screen_of(position))[1]:
            label = translate(tool.label, locale)
            for typed in (label, label.lower(), label.upper(), f"/move {label}"):
                assert replace(parse(typed), deliberate=True) == parse(tool.command), typed


def test_auto_is_not_urged_while_there_is_a_reserve():
    assert action_in(screen_of(table("AC", reserve="9H", stock="2S")), "Auto").tone is Tone.PLAIN
    assert action_in(screen_of(table("AC", stock="2S")), "Auto").tone is Tone.PRIMARY


def test_real_moves_get_buttons_and_shuffles_get_the_menu():
    position = table("8C", "9H 8S 7D", "5C", "KH", reserve="7H", home="4C 4D", stock="2S 2C QS", seen=True)
    first, _, menu = rows_of(screen_of(position))
    assert [choice.label for choice in first] == ["r 7♥ → t1", "t3 5♣ → home", "Q♠ in 1 draw → t4"]
    assert [choice.label for choice in menu.actions if "→" in choice.label] == ["t2 7♦ → t1", "f 4♦ → t3"]
    assert not any("in 1 draw" in label for label in labels_of(screen_of(replace(position, stock_seen=False))))


async def test_a_stuck_game_says_so_and_offers_ways_out(world, player):
    record = first_deal("strict", "unwinnable")
    world.dealer.stack(deal_of(record))
    line = list(map(str, play_plainly(dealt(record), random.Random(0))))
    assert "stuck" not in (await player.say("new strict", line[0])).text
    reply = await player.say(*chained(line[1:]))
    assert "You are stuck" in reply.text
    assert [choice.label for choice in rows_of(reply)[0]] == ["Review (ends the game)", "Restart", "New game"]
    assert action_in(reply, "Undo").enabled
    assert (await player.press(reply, "Restart")).asks


async def test_one_press_looks_through_the_whole_stock(player):
    looked = await player.press(await player.say("new", "draw"), "Look through the stock")
    assert (looked.board.view.stock_count, len(looked.board.view.seen_stock)) == (0, 34)
    assert "Look through the stock" not in labels_of(looked)


async def test_a_game_that_only_a_take_back_keeps_alive_offers_it(player):
    moves = "t1 t2, t3 t1, n, w t4, n, w t1, w t3, r t1, r t3, t4 t1, w t4, n, w t1, n, w t3, n"
    reply = await player.say("new CX0Y-B07V-DTVA", moves)
    assert "still frees a card" in reply.text
    assert "f 8♠ → t1" in [choice.label for choice in rows_of(reply)[0]]


def test_a_move_and_the_one_that_it_opens_share_a_button():
    def first_row(*piles, **rest):
        return [(choice.label, choice.command) for choice in rows_of(screen_of(table(*piles, seen=True, **rest)))[0]]

    assert first_row("9C", "KH", "KD", "2D", reserve="3D 7S", waste="8H") == [
        ("w 8♥ → t1", "w t1"),
        ("w 8♥ → t1, r 7♠ → t1", "w t1, r t1"),
    ]
    # The 7♠ is face down until the 8♥ has left the reserve.
    assert first_row("9C", "KH", "KD", "2D", reserve="7S 8H") == [("r 8♥ → t1", "r t1")]
