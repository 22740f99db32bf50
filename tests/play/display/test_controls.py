import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from bot.engine.deals import Deal
from bot.engine.history import History
from bot.engine.rules import legal_transfers
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.play.display.autocomplete import suggest_moves
from bot.play.display.controls import running_controls
from bot.play.display.offers import offers_for
from bot.play.replies import Reply
from bot.render.marks import Marks
from bot.render.table import table_png
from bot.render.theme import theme_for
from bot.render.words import alt_text
from bot.store.records import Game, Origin
from tests.rigs.plain import play_plainly
from tests.rigs.world import choice_in, choices_of, labels_of
from tests.samples import chained, deal_of, dealt, first_deal, reachable_tables, table, with_hidden_cards_shuffled


def controls(position, page=1):
    history = History(Deal(position.variant, ()), (), (), position, 0, 0, position)
    game, view = Game(1, history, Origin.RANDOM, 0, number=1), position.view()
    return Reply("", controls=running_controls(game, view, offers_for(view), (), stuck=False, page=page))


@settings(max_examples=60)
@given(reachable_tables())
def test_every_legal_move_can_be_reached_and_every_move_offered_plays(position):
    commands, page = set(), 1
    while True:
        reply = controls(position, page)
        commands |= {
            choice.command for choice in choices_of(replace(reply, controls=reply.controls[:4])) if choice.enabled
        }
        if f"show 1 {(page := page + 1)}" not in commands:
            break
    lines = [parse(command) for command in commands if not command.startswith(("show", "hint"))]
    played = [perform(position, line) for line in lines]
    assert [each.refusal for each in played if each.refusal] == []
    assert set(legal_transfers(position.view())) <= {each.moves[0] for each in played if len(each.moves) == 1}


@settings(max_examples=40)
@given(reachable_tables())
def test_nothing_shown_depends_on_a_face_down_card(position):
    def shown(each):
        view = each.view()
        completions = [suggest_moves(view, typed) for typed in ("", "draw, ", "r, ", "auto, ")]
        return controls(each), alt_text(view), table_png(view, Marks(), theme_for()), completions

    assert shown(position) == shown(with_hidden_cards_shuffled(position, random.Random(1)))


@settings(max_examples=40)
@given(reachable_tables())
def test_the_fixed_buttons_never_move(position):
    rows = controls(position).controls
    assert len(rows) == 5
    assert [choice.label.replace("Finish", "Auto") for choice in rows[2]] == ["Draw", "Next", "Auto", "Undo", "Hint"]


def test_real_moves_get_buttons_and_shuffles_get_the_menu():
    position = table("8C", "9H 8S 7D", "5C", "KH", reserve="7H", home="4C 4D", stock="2S 2C QS", seen=True)
    first, second, _, menu, _ = controls(position).controls
    assert [choice.label for choice in first] == ["r 7♥ → t1", "t3 5♣ → home"]
    assert [choice.label for choice in second] == ["Q♠ in 1 draw → t4"]
    assert [choice.label for choice in menu.choices] == ["t2 7♦ → t1", "f 4♦ → t3"]
    assert not any("in 1 draw" in label for label in labels_of(controls(replace(position, stock_seen=False))))


@pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)
async def test_a_stuck_game_says_so_and_offers_ways_out(world, player):
    record = first_deal("strict", "unwinnable")
    world.dealer.stack(deal_of(record))
    line = list(map(str, play_plainly(dealt(record), random.Random(0))))
    assert "stuck" not in (await player.say("new strict", line[0])).text
    reply = await player.say(*chained(line[1:]))
    assert "You are stuck" in reply.text
    assert [choice.label for choice in reply.controls[0]] == ["Restart", "New game"]
    assert choice_in(reply, "Undo").enabled
    assert (await player.press(reply, "Restart")).asks
