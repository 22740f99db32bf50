import random
from collections import Counter, deque

import pytest

from bot.engine.deals import shuffle
from bot.engine.moves import DRAW
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.notation.deals import read_deal
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.search.stuck import GLANCE, ways_on
from tests.rigs.plain import play_plainly
from tests.samples import table

DEAD_STOCK = {"waste": "JC", "stock": "JS", "seen": True}


def is_stuck(view):
    return ways_on(view, 20_000).stuck


def can_progress(start):
    """Exhaustive, over real tables and every legal move."""
    frontier, met = deque([start]), set()
    while frontier:
        position = frontier.popleft()
        for after in map(position.play, position.legal_moves()):
            in_stock = len(after.stock + after.waste)
            if after.home > start.home or after.reserve != start.reserve or in_stock < len(start.stock + start.waste):
                return True
            if (key := (*sorted(after.tableau), after.waste)) not in met:
                met.add(key)
                frontier.append(after)
    return False


@pytest.mark.slow
def test_it_agrees_with_exhaustive_search_where_plain_play_runs_out():
    verdicts = Counter()
    for variant in ("canfield", "strict", "draw-one", "double"):
        for seed in range(30):
            start = Table.deal(VARIANTS[variant], shuffle(f"stuck{seed}", VARIANTS[variant].decks))
            end = start.play_all(play_plainly(start, random.Random(seed)))
            if not end.won:
                verdicts[said := is_stuck(end.view())] += 1
                if said or end.variant.decks == 1:  # with more decks the bound on the work can leave it unsaid
                    assert said == (not can_progress(end)), (variant, seed)
    assert min(verdicts[True], verdicts[False]) >= 10


def test_shuffling_a_run_to_and_fro_is_no_progress():
    assert is_stuck(table("9C 8H", "9S", "5C", "5S", reserve="JD", **DEAD_STOCK).view())


def test_a_partial_run_that_uncovers_a_card_for_home_keeps_the_game_alive():
    assert not is_stuck(table("9C 8H", "9S", "5C", "5S", reserve="JD", home="8C", **DEAD_STOCK).view())


def test_a_take_back_that_lets_the_reserve_play_keeps_the_game_alive():
    position = {"reserve": "3S", "home": "4H", **DEAD_STOCK}
    assert not is_stuck(table("9C", "9S", "5C", "7S", **position).view())
    assert is_stuck(table("9C", "9S", "5C", "7S", variant="strict", **position).view())


def test_nothing_is_said_before_the_stock_is_seen():
    assert not is_stuck(table("9C", "9S", "5C", "5S", reserve="JD", stock="JC JS").view())


def test_nothing_is_said_when_the_work_runs_out():
    assert not ways_on(table("9C 8D", "9S", "5C", "5S", reserve="JH", **DEAD_STOCK).view(), 1).stuck


def test_a_live_game_with_no_ordinary_move_has_its_take_back_found_at_a_glance():
    deal = read_deal("CX0Y-B07V-DTVA")
    line = parse("t1 t2, t3 t1, n, w t4, n, w t1, w t3, r t1, r t3, t4 t1, w t4, n, w t1, n, w t3, n")
    ways = ways_on(perform(Table.deal(deal.variant, deal.deck), line).table.view(), GLANCE)
    assert ways.decided
    assert [(str(way[0]), str(way[-1])) for way in ways.lines] == [("move f 8S t1", "move w t1")]


def test_keeping_to_the_first_way_makes_progress_and_never_circles():
    followed = 0
    for variant in ("canfield", "draw-one", "double"):
        for seed in range(20):
            start = Table.deal(VARIANTS[variant], shuffle(f"ways{seed}", VARIANTS[variant].decks))
            end = position = start.play_all(play_plainly(start, random.Random(seed)))
            for line in (lines := ways_on(end.view(), 5 * GLANCE).lines):
                assert progressed(end, end.play_all(line))
            if lines and cards_to_play(end.play_all(lines[0])) < cards_to_play(end):
                for _ in lines[0]:
                    position = position.play(ways_on(position.view()).lines[0][0])
                assert progressed(end, position)
                followed += 1
    assert followed >= 10


def cards_to_play(position):
    return len(position.reserve + position.stock + position.waste)


def progressed(before, after):
    return cards_to_play(after) < cards_to_play(before) or after.home > before.home


def test_a_card_taken_back_is_not_sent_straight_home_again():
    position = table("9C", "9S", "5C 4H", "7S", reserve="3S", home="3H", **DEAD_STOCK)
    assert [list(map(str, line)) for line in ways_on(position.view()).lines] == [["move r t3"]]


def test_with_nothing_left_to_play_the_way_on_gets_the_most_cards_home():
    position = table("KS QH JC TH 9C 8H", "KC QD JS TD 9S", "6S", "5S", reserve="KD", home="8C", **DEAD_STOCK)
    assert [list(map(str, line)) for line in ways_on(position.view()).lines] == [["move t1 t2 1", "move t1 f"]]


def test_running_out_of_work_is_not_being_stuck():
    ways = ways_on(table("9C 8D", "9S", "5C", "5S", reserve="JH", **DEAD_STOCK).view(), 1)
    assert (ways.lines, ways.decided, ways.stuck) == ((), False, False)


def test_the_way_on_is_to_draw_while_the_stock_is_unseen():
    assert ways_on(table("9C", "9S", "5C", "5S", reserve="JD", stock="JC JS").view()).lines == ((DRAW,),)
