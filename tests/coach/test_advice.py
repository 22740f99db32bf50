import os
import random
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from bot.coach.advice import advise
from bot.coach.selfplay import coached_game
from bot.coach.themes import Theme
from bot.engine.deals import Deal, shuffle
from bot.engine.draws import draws_left
from bot.engine.history import read_line
from bot.engine.moves import DRAW
from bot.engine.position import read_position, write_position
from bot.engine.stock import reachable_cards
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, QUADRUPLE, VARIANTS
from bot.review.replay import moves_in_common
from bot.search.solver import Verdict, solve
from tests.rigs.given_coach import give_plan
from tests.samples import tables_of_win, wander, with_hidden_cards_shuffled

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))


def seeded(variant, seed):
    return Table.deal(variant, shuffle(f"coach-test-{seed}", variant.decks))


def looked_through(table):
    return table.play_all([DRAW] * draws_left(table))


@every_variant
def test_tables_that_differ_only_in_unseen_cards_get_the_same_advice(hasty, variant):
    rng = random.Random(1)
    walk = list(wander(seeded(variant, 1), rng, 12))
    for table in (walk[0], walk[-1], looked_through(walk[-1])):
        twin = with_hidden_cards_shuffled(table, rng)
        assert twin != table or not table.view().unseen
        assert advise(twin.view()) == advise(table.view())


@pytest.mark.slow
def test_advice_is_the_same_in_another_process_whose_clock_is_stopped():
    script = (
        "import time; time.thread_time = time.process_time = time.monotonic = time.time = lambda: 0\n"
        "from bot.coach.advice import advise; from bot.engine.position import read_position\n"
        "from bot.engine.variants import CANFIELD\n"
        "print(ascii(advise(read_position(input()).view())))"
    )
    table = looked_through(seeded(CANFIELD, 2))
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=write_position(table), env=environment, text=True
    )
    assert printed.strip() == ascii(advise(table.view()))


@every_variant
def test_each_plan_turns_up_one_card_with_its_last_move_until_the_game_is_won_or_lost(hasty, variant):
    table = looked_through(seeded(variant, 3))
    while not table.won and (advice := advise(table.view())).line:
        assert 0 <= advice.chance <= 1
        reached, unseen = table.play_all(advice.line), table.view().unseen
        assert len(set(unseen)) <= 1 or table.play_all(advice.line[:-1]).view().unseen == unseen
        if advice.theme is not Theme.COUNT and not reached.won:
            assert len(reached.view().unseen) == len(unseen) - 1 or advice.gave_up
            assert advice.chance < 1
        table = reached
    assert table.won or solve(table, 60).verdict is Verdict.UNWINNABLE
    assert table.won or "I see no way on" in advice.reason


@pytest.mark.parametrize(("variant", "seed"), [("canfield", 4), ("canfield", 5), ("strict", 6)])
def test_it_never_circles_when_asked_after_every_move_wherever_the_player_has_strayed_to(hasty, variant, seed):
    rng, table, memo = random.Random(seed), seeded(VARIANTS[variant], seed), ""
    for most_moves in (15, 15, 15, 1000):
        *_, table = wander(table, rng, 5)
        met = set()
        while len(met) < most_moves and (advice := advise(table.view(), memo)).line:
            assert table not in met
            met.add(table)
            table, memo = table.play(advice.line[0]), advice.memo
    assert table.won or "I see no way on" in advice.reason


def test_a_plan_that_is_partly_played_is_carried_on(hasty):
    table = next(table for table in tables_of_win(0) if len(table.reserve) == 2)
    plan = advise((table := looked_through(table)).view())
    assert table.play_all(plan.line).won
    assert advise(table.play_all(plan.line[:7]).view(), plan.memo).line == plan.line[7:]


def test_the_reason_explains_the_detour_and_what_the_short_way_would_leave(monkeypatch):
    give_plan(monkeypatch, "draw, move w f, move w t2, move t3 t2 1")
    table = looked_through(Table.deal(CANFIELD, Deal.from_seed(CANFIELD, "HZRMHW4F89").deck))
    advice = advise(table.view())
    assert list(advice.line) == read_line("draw, move w f, move w t2, move t3 t2 1")
    assert advice.theme is Theme.THREES
    assert advice.reason.startswith("Taking 6♦ shifts the threes, which brings 6♥ within reach. 6♥ takes 5♠")
    assert "Playing 5♠ at once is shorter, but leaves" in advice.reason


def test_among_plans_that_are_as_safe_the_shortest_is_taken():
    """Four decks, where nearly every plan is safe."""
    table = looked_through(seeded(QUADRUPLE, 1))
    for advice in islice(coached_game(table), 10):
        nearest = reachable_cards(table.view())
        if draws := moves_in_common(advice.line, [DRAW] * len(advice.line)):
            assert draws == nearest[table.play_all(advice.line[:draws]).waste[-1]]
        table = table.play_all(advice.line)


def test_a_search_that_gave_up_says_so(monkeypatch):
    monkeypatch.setattr("bot.coach.decision.find_win", lambda *_: (Verdict.UNKNOWN, []))
    advice = advise(looked_through(next(table for table in tables_of_win(0) if len(table.reserve) == 2)).view())
    assert advice.gave_up
    assert advice.line
    assert "too many lines" in advice.reason


def test_an_ending_with_many_ways_to_shuffle_and_none_to_win_is_proved_lost():
    table = read_position(
        "canfield 5 8C9D6HTS AD 4H3C2HASKHQSJHTC9H/2DACKDQCJD/4D3S/3H2CAHKSQDJCTD9C8H 7HJS3D2SQH KCTH4S4C seen"
    )
    assert solve(table, 60).verdict is Verdict.UNWINNABLE
    advice = advise(table.view())
    assert (advice.line, advice.chance, advice.gave_up) == ((), 0, False)


def test_the_stock_is_looked_through_only_while_that_is_free():
    start = Table.deal(CANFIELD, Deal.from_seed(CANFIELD, "RH0984M92V").deck)
    assert advise(start.view()).line == (DRAW,) * 12
    table = start.play_all(read_line("move t1 f, draw x9, move w t1"))
    assert solve(table.play(DRAW), 60).verdict is Verdict.UNWINNABLE
    assert solve(table.play_all(advise(table.view()).line), 60).verdict is Verdict.WINNABLE
