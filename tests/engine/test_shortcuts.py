import pytest
from hypothesis import given

from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Area, read_move
from bot.engine.shortcuts import auto_moves, next_moves
from bot.engine.stock import reachable_cards
from bot.search.finish import can_finish, finish_moves
from tests.samples import WINS, reachable_tables, table, tables_of_win

NO_USE = "9C 9S 9D"  # three cards that fit nowhere on the tables below


def test_next_draws_once_even_if_the_waste_can_be_played():
    position = table("5S", "5C", "JC", "JS", waste="4H", stock=f"{NO_USE} 8C 8S 4D 7C")
    assert next_moves(position) == [DRAW, DRAW]


def test_next_stops_at_the_end_of_the_first_pass_and_later_refuses_a_useless_cycle():
    position = table("5S", "5C", "JC", "JS", stock=f"{NO_USE} 8C")
    seen = position.play_all(next_moves(position))
    assert (seen.stock, seen.stock_seen) == ((), True)
    with pytest.raises(IllegalMove, match="whole cycle"):
        next_moves(seen)


def test_auto_tries_the_reserve_then_the_piles_then_the_waste():
    position = table("9C", "9S AD", "9H AC", "9D", reserve="KS AS", waste="AH")
    assert [str(move) for move in auto_moves(position)] == ["move r f", "move t2 f", "move t3 f", "move w f"]


def test_auto_leaves_a_card_that_was_just_taken_back():
    back = table("3C", "9S", "9H", "9D", home="2H").play(read_move("move f 2H t1"))
    with pytest.raises(IllegalMove, match="you took it back"):
        auto_moves(back)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (table("KS", reserve="KC", seen=True), "reserve gone"),
        (table("KS", stock="KC"), "whole stock seen"),
        (table(stock="JS QS KS", home="KC KD KH TS", seen=True), "don't win from here"),
    ],
)
def test_finish_says_what_it_needs(position, reason):
    with pytest.raises(IllegalMove, match=reason):
        finish_moves(position.view())


@pytest.mark.parametrize("index", range(len(WINS)))
def test_finish_wins_wherever_the_recorded_game_only_drew_and_went_home(index):
    line, tables = WINS[index]["line"], tables_of_win(index)
    last_build = max(place for place, move in enumerate(line) if move != "draw" and not move.endswith(" f"))
    position = next(each for each in tables[last_build + 1 :] if not each.reserve and each.stock_seen)
    moves = finish_moves(position.view())
    assert all(move == DRAW or move.target is Area.FOUNDATION for move in moves)
    assert position.play_all(moves).won
    assert can_finish(tables[-2].view())


@given(reachable_tables())
def test_reachable_cards_are_those_that_drawing_brings_up(position):
    expected, drawn = {}, position
    for draws in range(2 * position.variant.stock // position.variant.draw + 3):
        if drawn.waste and position.stock_seen:
            expected.setdefault(drawn.waste[-1], draws)
        drawn = drawn.play(DRAW) if drawn.view().can_draw else drawn
    assert reachable_cards(position.view()) == expected


def test_a_card_taken_back_is_like_any_other_once_it_has_been_covered():
    back = table("4C", "9S", "9H", "9D", waste="2S", home="3H AS").play(read_move("move f 3H t1"))
    covered = back.play(read_move("move w t1"))
    assert [str(move) for move in auto_moves(covered)] == ["move t1 f", "move t1 f"]


def test_finish_counts_every_position_and_not_only_dead_ends():
    ending = table("KS QS JS TS", home="KC KD KH 9S", seen=True).view()
    assert len(finish_moves(ending, positions=4)) == 4
    with pytest.raises(IllegalMove, match="found no way"):
        finish_moves(ending, positions=3)
