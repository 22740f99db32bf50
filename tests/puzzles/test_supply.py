import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.coach.themes import Theme
from bot.engine.moves import DRAW
from bot.engine.position import read_position, write_position
from bot.puzzles.generate import puzzles_in
from bot.puzzles.puzzle import Goal, read_puzzle
from bot.puzzles.supply import SHIPPED, WISHES, daily_puzzle, fresh_puzzle, nearest, shipped, shortlist
from bot.search.lines import line_of
from bot.search.position import position_of
from bot.search.solver import solve
from bot.search.ways import Ways, turning_up
from tests.rigs.puzzle_proof import card_moves, drawn, flaw_in, state_of, turns_up_within

SAMPLE = [read_puzzle(entry.text) for entry in shipped()[::-150]]


def test_the_set_is_large_small_and_without_repeats():
    assert len({entry.id for entry in shipped()}) == len(shipped()) >= 3_000
    assert len(SHIPPED.read_bytes()) <= 1_000_000


def test_the_same_seed_makes_the_same_sound_puzzles():
    made, again = ([p for game in "012" for p in puzzles_in(game, Goal.RESERVE)] for _ in range(2))
    assert made == again
    assert {flaw_in(puzzle) for puzzle in made} == {None}


def test_a_sample_is_proved_by_the_search_without_pruning():
    assert {puzzle.goal for puzzle in SAMPLE} == {Goal.RESERVE, Goal.WIN}
    for puzzle in SAMPLE:
        assert read_position(write_position(puzzle.table)) == puzzle.table
        assert flaw_in(puzzle) is None


def test_a_puzzle_named_for_a_take_back_needs_one():
    named = [entry for entry in shipped() if entry.tags >= {Goal.RESERVE, Theme.TAKE_BACK} and entry.rating < 1800]
    for puzzle in (read_puzzle(entry.text) for entry in named[-60:]):
        assert not turns_up_within(state_of(puzzle.table), puzzle.length, take_backs=False)


def test_the_proof_knows_the_same_moves_as_the_engine():
    rng = random.Random(0)
    for puzzle in SAMPLE:
        table = puzzle.table
        for _ in range(8):
            state, moves = state_of(table), table.legal_moves()
            ours = {_without_pile_order(end) for _, _, end in card_moves(state)} - {_without_pile_order(state)}
            assert ours == {_without_pile_order(state_of(table.play(move))) for move in moves if move != DRAW}
            assert not table.view().can_draw or drawn(state) == state_of(table.play(DRAW))
            table = table.play(rng.choice(moves))


def _without_pile_order(state):
    return state._replace(piles=tuple(sorted(state.piles)))


def test_the_proof_finds_flaws():
    detours = (
        replace(puzzle, line=(move, *rest))
        for puzzle in SAMPLE
        if puzzle.goal is Goal.RESERVE
        for move in puzzle.table.legal_moves()
        if move != DRAW and len(rest := _way_from(puzzle.table.play(move))) - rest.count(DRAW) == puzzle.length
    )
    longer = next(detours)
    assert flaw_in(longer) == "it can be done in fewer moves"
    assert flaw_in(replace(longer, line=longer.line[:-1])) == "its line doesn't turn up a card"


def test_the_proof_refuses_a_win_without_a_trap():
    puzzle = next(puzzle for puzzle in SAMPLE if puzzle.goal is Goal.WIN)
    end = puzzle.table.play_all(puzzle.line)
    last_card = end.play_all(solve(end, seconds=10).line[:-1])
    assert flaw_in(replace(puzzle, table=last_card, line=())) == "no tempting move loses"


def _way_from(table):
    return line_of(position_of(table), Ways(turning_up, 50_000).shortest(position_of(table), 5) or ())


@pytest.mark.parametrize("wish", [None, *WISHES.values()])
def test_a_shortlist_holds_what_was_wished_for_and_nothing_had(wish):
    rng = random.Random(0)
    had = {entry.id for entry in shortlist(1500, wish, (), rng)[:20]}
    entries = shortlist(1500, wish, had, rng)
    assert entries
    for puzzle in (read_puzzle(entry.text) for entry in entries):
        assert puzzle.id not in had
        assert wish in (None, puzzle.goal, *puzzle.themes)


def test_the_choice_goes_by_present_ratings():
    easy, hard = min(shipped(), key=lambda entry: entry.rating), max(shipped(), key=lambda entry: entry.rating)
    assert nearest([easy, hard], 1200, {}) == easy
    assert nearest([easy, hard], 1200, {easy.id: 2000, hard.id: 1300}) == hard


def test_a_year_of_dailies_differ_and_are_never_given_otherwise():
    dailies = {daily_puzzle(date(2027, 1, 1) + timedelta(days)).id for days in range(365)}
    rng = random.Random(0)
    assert len(dailies) == 365
    assert not dailies & {entry.id for _ in range(20) for entry in shortlist(1750, None, (), rng)}


def test_a_fresh_puzzle_is_sound_and_in_no_set():
    puzzle = fresh_puzzle("test", Theme.THREES)
    assert Theme.THREES in puzzle.themes
    assert puzzle.id not in {entry.id for entry in shipped()}
    assert flaw_in(puzzle) is None
