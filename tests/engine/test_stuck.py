import random
from collections import Counter, deque

from bot.engine import stuck
from bot.engine.deals import shuffle
from bot.engine.stuck import is_stuck
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from tests.rigs.plain import play_plainly
from tests.samples import table

DEAD_STOCK = {"waste": "JC", "stock": "JS", "seen": True}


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


def test_nothing_is_said_when_the_work_runs_out(monkeypatch):
    monkeypatch.setattr(stuck, "MOST_POSITIONS", 1)
    assert not is_stuck(table("9C 8D", "9S", "5C", "5S", reserve="JH", **DEAD_STOCK).view())
