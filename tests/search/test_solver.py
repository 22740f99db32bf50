import random

import pytest

from bot.engine.deals import Deal, shuffle
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, VARIANTS
from bot.search import solver
from bot.search.dealing import Grade, grade_of, winnable_deal
from bot.search.limit import Limit
from bot.search.solver import Solution, Verdict, solve, solve_short, solve_within
from tests.rigs.plain import play_plainly
from tests.samples import DEALS, deal_of, dealt, first_deal, tables_of_win

AMPLE = 60  # seconds, so that no verdict depends on the machine


@pytest.mark.parametrize("record", DEALS[:24] + DEALS[300:312], ids=lambda record: record["deck"][:8])
@pytest.mark.slow
def test_verdicts_agree_with_the_listed_ones(record):
    verdict = solve_within(dealt(record), Limit(positions=200_000)).verdict
    assert {verdict, record["verdict"]} != {"winnable", "unwinnable"}


@pytest.mark.parametrize("variant", ["canfield", pytest.param("strict", marks=pytest.mark.slow)])
@pytest.mark.parametrize("verdict", ["winnable", "unwinnable"])
def test_both_verdicts_are_reached(variant, verdict):
    assert solve(dealt(first_deal(variant, verdict)), AMPLE).verdict == verdict


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_short_line_wins_and_is_shorter_than_the_first_one_found(variant):
    tables = (Table.deal(variant, shuffle(f"x{seed}", variant.decks)) for seed in range(1, 20))
    table = next(table for table in tables if solve_within(table, Limit(positions=20_000)).line)
    first, short = solve(table, AMPLE).line, solve_short(table, AMPLE).line
    assert table.play_all(short).won
    assert len(short) < len(first)


@pytest.mark.parametrize("name", ["canfield", "klondike", "quadruple", "draw-one", "double", "triple", "strict"])
def test_a_short_line_is_short_enough_to_show(name):
    table = Table.deal(variant := VARIANTS[name], shuffle("x1", variant.decks))
    assert 0 < len(solve_short(table, AMPLE).line) < 150 * variant.decks


def test_every_position_of_a_recorded_win_is_winnable():
    tables = tables_of_win(0)
    assert {solve(table, AMPLE).verdict for table in tables[::5]} == {Verdict.WINNABLE}
    assert solve_short(tables[-1], AMPLE) == Solution(Verdict.WINNABLE, ())


def test_running_out_of_time_or_positions_proves_nothing():
    table = Table.deal(CANFIELD, shuffle("x19", 1))  # lost, but only a long search shows it
    assert solve_short(table, 0) == Solution(Verdict.UNKNOWN)
    assert solve_within(table, Limit(positions=300)) == Solution(Verdict.UNKNOWN)


def test_a_line_that_does_not_win_is_never_offered(monkeypatch):
    whole = solver.line_of
    monkeypatch.setattr(solver, "line_of", lambda table, steps: whole(table, steps)[:-1])
    with pytest.raises(RuntimeError, match="doesn't win"):
        solve(tables_of_win(0)[-5], AMPLE)


def test_unwinnable_deals_are_passed_over():
    lost, won = (deal_of(first_deal("canfield", verdict)) for verdict in ("unwinnable", "winnable"))
    assert winnable_deal(CANFIELD, deals=[lost, won]) == won
    with pytest.raises(LookupError):
        winnable_deal(CANFIELD, deals=[lost])


@pytest.mark.parametrize("grade", Grade)
def test_a_deal_of_the_grade_asked_for_is_found(grade):
    deal = winnable_deal(CANFIELD, grade, (Deal(CANFIELD, shuffle(str(seed), 1)) for seed in range(200)))
    assert grade_of(Table.deal(CANFIELD, deal.deck)) is grade


@pytest.mark.slow
def test_the_plain_player_wins_gentle_deals_more_often_than_hard_ones():
    def plain_wins(grade):
        deals = (Deal(CANFIELD, shuffle(f"grades{seed}", 1)) for seed in range(10_000))
        tables = [Table.deal(CANFIELD, winnable_deal(CANFIELD, grade, deals).deck) for _ in range(8)]
        return sum(table.play_all(play_plainly(table, random.Random(0))).won for table in tables)

    assert plain_wins(Grade.GENTLE) >= 3
    assert plain_wins(Grade.HARD) <= 1
