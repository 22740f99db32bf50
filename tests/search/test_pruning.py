"""The solver skips many steps and positions. Its verdicts must still be those of a search that skips nothing."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice, permutations

import pytest

from bot.engine.deals import shuffle
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, read_move
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, KLONDIKE, RAINBOW, RAINFALL, STRICT, VARIANTS, Building, Runs
from bot.search.cards import DECK
from bot.search.core import exports
from bot.search.core.tables import Visited
from bot.search.limit import Limit
from bot.search.native import core
from bot.search.position import position_of
from bot.search.solver import Verdict, find_win, solve
from tests.rigs.variegated import VARIEGATED
from tests.samples import table
from tests.search.small_games import circling_table, engine_wins, small_table, unpruned_wins, with_piles

AMPLE = Limit(positions=100_000)
VERDICTS = {True: Verdict.WINNABLE, False: Verdict.UNWINNABLE}

# Each rule of pruning follows from the record, so it must also hold in games that nobody has asked for yet.
GAMES = {name: variant for name, variant in VARIANTS.items() if variant.decks <= 2} | {
    "variegated": VARIEGATED,
    "in suit": replace(CANFIELD, building=Building.IN_SUIT),
    "strict in any suit": replace(STRICT, building=Building.ANY_SUIT),
    "strict drawing one": replace(STRICT, draw=1),
    "strict in two passes": replace(STRICT, passes=2),
    "klondike in three passes": replace(KLONDIKE, passes=3),
    "klondike with no take-backs": replace(KLONDIKE, take_backs=False),
    "top card or whole pile": replace(RAINFALL, runs=Runs.TOP_OR_WHOLE, passes=1),
}


def sizes(variant):
    """Ranks, buried cards and piles, with which some deals are won and some lost."""
    if variant.decks > 1:
        return [(3, 14, 2), (3, 9, 1), (4, 16, 2)]
    if not variant.reserve:
        return [(4, 5, 2), (5, 7, 3), (6, 9, 4)]
    return [(4, 7, 2), (4, 5, 1), (5, 7, 2), (6, 10, 3)]


def compare(tables, judge):
    outcomes = Counter()
    for start in tables:
        if (wins := judge(start)) is not None:
            assert find_win(position_of(start), AMPLE)[0] is VERDICTS[wins], start
            outcomes[wins] += 1
    assert outcomes.keys() == {True, False}


@pytest.mark.parametrize(
    ("name", "deals"),
    [("canfield", 6), ("strict", 6), *(pytest.param(name, 20, marks=pytest.mark.slow) for name in GAMES)],
)
def test_verdicts_match_a_search_of_the_engine_itself(name, deals):
    small = sizes(GAMES[name])[:2]
    if GAMES[name].building is Building.ANY_SUIT:  # only a cramped table is lost soon enough for the engine to tell
        small = [(3, 6, 1), (4, 9, 1)]
    tables = (small_table(GAMES[name], seed, *size) for seed in range(deals) for size in small)
    compare(tables, lambda start: engine_wins(start, 500))


@pytest.mark.parametrize(("deals", "most"), [(30, 2_000), pytest.param(400, 5_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", GAMES.values(), ids=GAMES)
def test_verdicts_match_a_search_of_every_step(variant, deals, most):
    tables = (small_table(variant, seed, *size) for seed in range(deals) for size in sizes(variant))
    compare(tables, lambda start: unpruned_wins(start, most))


@pytest.mark.parametrize("deals", [150, pytest.param(2000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("take_backs", [False, True])
def test_merging_twins_loses_no_win_when_a_pile_goes_right_round_the_circle(take_backs, deals):
    variant = replace(RAINBOW, take_backs=take_backs)
    compare((circling_table(variant, seed) for seed in range(deals)), lambda start: unpruned_wins(start, 2_000))


@pytest.mark.parametrize(("piles", "is_proof"), [(1, False), (2, True)])
def test_merged_twins_prove_nothing_if_a_circling_pile_has_nowhere_to_park(piles, is_proof):
    written = table("KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC", "9H", reserve="KH KD KS", variant="rainbow")
    start = position_of(with_piles(written, piles))
    solver = core.Solver(core.Board(start, 200), AMPLE.positions, 200, True)
    assert solver.advance(AMPLE.positions)
    assert (solver.tried_everything(), solver.is_proof()) == (True, is_proof)
    assert find_win(start, AMPLE)[0] is Verdict.UNWINNABLE


def is_lost_in(easier_game, start):
    easier = easier_game(core.Board(position_of(start), DECK), AMPLE.positions)
    assert easier.advance(AMPLE.positions)
    return easier.is_lost()


@pytest.mark.parametrize("deals", [60, pytest.param(800, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("name", "easier_game"),
    [(name, "SparesGame") for name, variant in GAMES.items() if core.suits_spares_game(variant)]
    + [(name, "GapsGame") for name, variant in GAMES.items() if core.suits_gaps_game(variant)],
)
def test_an_easier_game_calls_only_lost_positions_lost(name, easier_game, deals):
    tables = (small_table(GAMES[name], seed, *size) for seed in range(deals) for size in sizes(GAMES[name]))
    lost = [start for start in tables if is_lost_in(getattr(core, easier_game), start)]
    assert {unpruned_wins(start, 5_000) for start in lost} - {None} == {False}


@pytest.mark.parametrize("deals", [3, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["canfield", "klondike", "klondike-one", "strict", "superior", "rainbow"])
def test_an_easier_game_can_be_won_from_every_position_of_a_real_win(name, deals):
    """Small games have few cards between home and the tableau, so this looks at whole games too."""
    variant = GAMES[name]
    easier_game = core.GapsGame if core.suits_gaps_game(variant) else core.SparesGame
    starts = (position_of(Table.deal(variant, shuffle(f"easier-{seed}", 1))) for seed in count())
    wins = (start.along(win) for start in starts if (win := find_win(start, Limit(positions=5_000))[1]))
    for win in islice(wins, deals):
        for position in win[:: len(win) // 15]:
            easier = easier_game(core.Board(position, DECK), 20_000)
            easier.advance(20_000)
            assert not easier.is_lost(), position


@pytest.mark.parametrize("deals", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_asking_an_easier_game_at_every_step_changes_no_verdict(deals):
    outcomes, saved = set(), 0
    for start in (small_table(STRICT, seed, 8, 10, piles=3) for seed in range(deals)):
        boards = [core.Board(position_of(start), 200) for _ in range(2)]
        alone, asking = (core.Solver(board, AMPLE.positions, 200, True) for board in boards)
        asking.consult(easier := core.GapsGame(boards[1], 100))  # so small that it must often forget
        assert all(solver.advance(AMPLE.positions) for solver in (alone, asking))
        outcomes.add((alone.tried_everything(), asking.tried_everything()))
        saved += alone.searched() - (asking.searched() - easier.searched())
    assert outcomes == {(True, True), (False, False)}
    assert saved > 0


@pytest.mark.parametrize(
    "written",
    [
        table("KD QC", "KH", reserve="KC KS QS JS QD QH 9S TS", stock="JH JD", home="JC TD TH 8S", variant="strict"),
        table("KD QS JH", "KS QH JS", reserve="QD 9S TS", waste="KH", home="KC JD TH 8S", variant="strict"),
    ],
    ids=["three above its own colour", "two above the other colour"],
)
def test_a_card_just_beyond_the_safe_margin_is_kept_back_for_the_win(written):
    start = with_piles(written, 2)
    assert engine_wins(start.play(read_move("move t1 f"))) is False
    assert solve(start, 60).verdict is Verdict.WINNABLE


def test_twins_are_not_merged_where_only_whole_piles_move():
    start = small_table(GAMES["strict in any suit"], 37, 5, 7, piles=2)  # it is lost if they are
    assert solve(start, 60).verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    ("easier_game", "start"),
    [
        (core.SparesGame, small_table(GAMES["superior"], 103, 4, 7, piles=2)),
        (core.GapsGame, small_table(STRICT, 186, 8, 10, piles=3)),
    ],
    ids=["a space uncovers a card", "two piles have the same gap"],
)
def test_an_easier_game_allows_what_a_win_seldom_needs(easier_game, start):
    assert unpruned_wins(start)
    assert not is_lost_in(easier_game, start)


def reached_by_draws(start):
    """For each size that the waste can have, the most turnovers that can then be left."""
    reached = {}
    for _ in range(20):
        reached.setdefault(len(start.waste), start.turnovers or 0)
        start = start.play(DRAW) if start.view().can_draw else start
    return {size: turnovers for size, turnovers in reached.items() if size}


@pytest.mark.parametrize("name", ["canfield", "draw-one", "rainfall", "klondike in three passes"])
def test_a_position_counts_as_visited_only_if_an_earlier_visit_could_draw_all_that_it_can(name):
    dealt = small_table(variant := GAMES[name], 0, 3, 3, piles=2)
    talon = dealt.waste + dealt.stock
    tables = [
        replace(dealt, waste=talon[:size], stock=talon[size:], turnovers=turnovers)
        for size in range(len(talon) + 1)
        for turnovers in (range(variant.passes) if variant.passes else [None])
    ]
    drawn = [(exports.Board(position_of(each), 0), reached_by_draws(each)) for each in tables]
    skipped = 0
    for (first, first_reach), (second, second_reach) in permutations(drawn, 2):
        visited = Visited(2)
        visited.visit(first, first.key(False))
        if not visited.visit(second, second.key(False)):
            assert all(first_reach.get(size, -1) >= turnovers for size, turnovers in second_reach.items())
            skipped += 1
    assert skipped


def test_a_card_on_the_tableau_and_the_size_of_the_reserve_never_cancel_out_in_a_key():
    written = [table(f"3C {card}", reserve=" ".join(["KC"] * size)) for card in ("2D", "2H") for size in range(1, 14)]
    assert len({exports.Board(position_of(each), 0).key(True) for each in written}) == len(written)


@pytest.mark.parametrize(("building", "wanted"), [(Building.IN_SUIT, "8♥"), (Building.ANY_SUIT, "any 8")])
def test_a_refusal_follows_the_building_rule_too(building, wanted):
    with pytest.raises(IllegalMove, match=f"2♣ can't go on 9♥: t2 needs {wanted}."):
        replace(table("2C", "9H"), variant=replace(CANFIELD, building=building)).play(read_move("move t1 t2 1"))
