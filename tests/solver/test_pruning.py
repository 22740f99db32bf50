"""Each shortcut of the search, against a search that lacks it."""

import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given

from bot.engine.cards import ONE_DECK, RANKS, Suit
from bot.engine.moves import Draw, read_move
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, DOUBLE, DRAW_ONE, STRICT
from bot.solver import sweep
from bot.solver.lines import moves_of
from bot.solver.position import is_won, layout, position_of, reach_mask
from bot.solver.relaxed import RelaxedGame
from bot.solver.search import Verdict, solve
from bot.solver.steps import Mover, after
from tests.samples import DEALS, dealt, reachable_tables, table


def small_table(variant, seed, ranks, reserve, piles):
    """A deal of the last few ranks alone. The others are home."""
    rng = random.Random(seed)
    base = rng.randrange(RANKS)
    cards = [card for card in ONE_DECK * variant.decks if (card.rank - base) % RANKS >= RANKS - ranks]
    rng.shuffle(cards)
    tableau, rest = tuple((card,) for card in cards[:piles]), cards[piles:]
    foundations = ((RANKS - ranks,) * variant.decks,) * len(Suit)
    return Table(
        replace(variant, piles=piles),
        base,
        tuple(rest[reserve:]),
        (),
        tuple(rest[:reserve]),
        tableau,
        foundations,
        face_down=((),) * piles,
        turnovers=variant.turnovers,
    )


def engine_wins(start, most=3000):
    """Tries every move that the engine allows, with no shortcut at all. None if there are too many tables."""
    met, waiting = {start}, [start]
    while waiting and len(met) < most:
        table = waiting.pop()
        if table.won:
            return True
        following = [
            replace(table.play(move), stock_seen=False, taken_back=frozenset()) for move in table.legal_moves()
        ]
        waiting += sorted((each for each in following if each not in met), key=lambda each: each.home)
        met.update(following)
    return None if waiting else False


@pytest.mark.parametrize(
    ("variant", "ranks", "reserve"), [(CANFIELD, 4, 6), (DRAW_ONE, 4, 9), (STRICT, 5, 7), (DOUBLE, 4, 16)]
)
def test_verdicts_match_a_search_of_the_engine_itself(variant, ranks, reserve):
    tables = [small_table(variant, seed, ranks, reserve, piles=2) for seed in range(25)]
    known = [(start, wins) for start in tables if (wins := engine_wins(start, 600)) is not None]
    assert {wins for _, wins in known} == {True, False}
    for start, wins in known:
        assert solve(start, 60).verdict is (Verdict.WINNABLE if wins else Verdict.UNWINNABLE)


@given(reachable_tables())
def test_steps_are_the_engines_moves_with_the_draws_folded_in(table):
    start = position_of(table)
    steps = Mover(table.variant).steps(start)
    offered = {moves_of(table, [step]): after(start, step) for step in steps}
    expected = {(move,) for move in table.legal_moves() if not isinstance(move, Draw)}
    assert {line for line in offered if len(line) == 1} == expected
    for line, position in list(offered.items())[-6:]:
        played = position_of(table.play_all(line))
        assert (played[:4], sorted(played[4])) == (position[:4], sorted(position[4]))


@cache
def unpruned(start, variant, most=4000):
    """Every position that steps lead to, telling apart the order of piles and each size of the waste."""
    mover, met, waiting = Mover(variant), {start}, [start]
    while waiting:
        position = waiting.pop()
        fresh = {after(position, step) for step in mover.steps(position)} - met
        met |= fresh
        waiting += fresh
        if len(met) > most:
            return None
    return met


def lost_games(variant):
    tables = [dealt(deal) for deal in DEALS if (deal["variant"], deal["verdict"]) == (variant.id, "unwinnable")]
    games = [(start, met) for start in map(position_of, tables[:22]) if (met := unpruned(start, variant))]
    assert len(games) >= 8
    return games


@pytest.mark.parametrize("reorders", [True, False], ids=["commuting steps in one order", "in both orders"])
def test_merging_positions_loses_no_layout_and_no_card_within_reach(reorders, monkeypatch):
    if not reorders:
        monkeypatch.setattr(sweep, "commutes", lambda shuffle, step: False)
    for start, positions in lost_games(CANFIELD):
        expected = {}
        for position in positions:
            expected[layout(position)] = expected.get(layout(position), 0) | reach_mask(
                len(position[2]), position[3], 3
            )
        search = sweep.Sweep(CANFIELD)
        list(search.dives(start))
        assert search._reached == expected


def wins_without_pruning(start):
    mover, met, waiting = Mover(STRICT), {start}, [start]
    while waiting:
        position = waiting.pop()
        if is_won(position):
            return True
        for step in sorted(mover.steps(position), key=lambda step: step[4], reverse=True):
            if (following := after(position, step)) not in met:
                met.add(following)
                waiting.append(following)
    return False


def small_strict_positions():
    return [position_of(small_table(STRICT, seed, ranks=5, reserve=8, piles=2)) for seed in range(300)]


def test_a_safe_step_never_costs_a_win():
    mover = Mover(STRICT)
    pairs = [(start, after(start, step)) for start in small_strict_positions() if (step := mover.safe_step(start))]
    outcomes = [(wins_without_pruning(before), wins_without_pruning(later)) for before, later in pairs]
    assert set(outcomes) == {(True, True), (False, False)}


@pytest.mark.parametrize(
    "written",
    [
        table("KD QC", "KH", reserve="KC KS QS JS QD QH 9S TS", stock="JH JD", home="JC TD TH 8S", variant="strict"),
        table("KD QS JH", "KS QH JS", reserve="QD 9S TS", waste="KH", home="KC JD TH 8S", variant="strict"),
    ],
    ids=["three above its own colour", "two above the other colour"],
)
def test_a_card_just_beyond_the_safe_margin_is_kept_back_for_the_win(written):
    start = replace(written, variant=replace(STRICT, piles=2), tableau=written.tableau[:2])
    assert engine_wins(start.play(read_move("move t1 f"))) is False
    assert solve(start, 60).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("variant", [CANFIELD, DRAW_ONE, DOUBLE], ids=lambda variant: variant.id)
def test_no_step_is_safe_where_building_goes_round_the_circle(variant):
    assert not Mover(variant).has_safe_steps


def test_the_easier_game_calls_only_lost_positions_lost():
    outcomes = {(RelaxedGame(STRICT).is_lost(start), wins_without_pruning(start)) for start in small_strict_positions()}
    assert outcomes == {(True, False), (False, False), (False, True)}
