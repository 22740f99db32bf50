import hashlib
import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

import pytest

from bot.coach.themes import Theme
from bot.engine.moves import DRAW
from bot.engine.position import read_position, write_position
from bot.engine.variants import CANFIELD, KLONDIKE, QUADRUPLE
from bot.puzzles.__main__ import new_puzzles
from bot.puzzles.generate import puzzles_in
from bot.puzzles.puzzle import LIMITED, Goal, read_puzzle, write_puzzle
from bot.puzzles.supply import (
    KINDS,
    Wish,
    _on_offer,
    daily_puzzle,
    first_release,
    fresh_puzzle,
    nearest,
    set_file,
    set_of,
    shipped,
    shortlist,
    wish_for,
)
from bot.search.lines import line_of
from bot.search.position import position_of
from bot.search.solver import solve
from bot.search.ways import Ways, turning_up
from tests.rigs.puzzle_proof import card_moves, drawn, flaw_in, goal_of, is_met_within, state_of

SAMPLE = [read_puzzle(entry.text) for entry in shipped()[::-150]]


def digest(texts):
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def test_the_sets_are_large_small_and_without_repeats():
    assert len({entry.id for entry in shipped()}) == len(shipped())
    assert len(_on_offer(Wish(CANFIELD))) >= 3_000
    assert len(_on_offer(Wish(KLONDIKE))) >= 1_000
    assert len(set_file(CANFIELD).read_bytes()) <= 1_000_000


def test_released_puzzles_and_past_dailies_never_change():
    """Both digests were taken from the release that first shipped them."""
    puzzles = (entry.text.split("|") for entry in first_release())
    assert digest("|".join((rating, goal, *rest)) for rating, goal, _, *rest in puzzles) == "67fb40349b2f9f3a"
    assert digest(daily_puzzle(date(2026, 1, 1) + timedelta(days)).id for days in range(366)) == "263603128bd5d8d8"


@pytest.mark.parametrize("variant", [CANFIELD, KLONDIKE, QUADRUPLE], ids=lambda each: each.id)
def test_the_command_makes_the_start_of_each_set_again(variant):
    start = len(first_release()) if variant is CANFIELD else 0
    made = [write_puzzle(puzzle) for puzzle in islice(new_puzzles(variant), 3)]
    assert made == [entry.text for entry in set_of(variant)[start : start + 3]]


def test_the_command_finds_the_same_puzzles_in_a_game_again():
    found = [write_puzzle(puzzle) for seed in "012" for puzzle in puzzles_in(seed, Goal.FACE_DOWN, KLONDIKE)]
    assert found
    assert set(found) <= {entry.text for entry in set_of(KLONDIKE)}


def test_a_sample_is_proved_by_the_search_without_pruning():
    kinds = {(entry.text.split("|")[3].split()[0], entry.text.split("|")[1]): entry for entry in shipped()}
    assert {goal for _, goal in kinds} == set(Goal) - {Goal.BETTER}
    for puzzle in [*SAMPLE[::2], *(read_puzzle(entry.text) for entry in kinds.values())]:
        assert read_position(write_position(puzzle.table)) == puzzle.table
        assert flaw_in(puzzle) is None


def test_a_klondike_solution_works_whatever_lies_face_down():
    rng = random.Random(0)
    for puzzle in (read_puzzle(entry.text) for entry in set_of(KLONDIKE)[::10]):
        cards = [card for pile in puzzle.table.face_down for card in pile]
        rng.shuffle(cards)
        face_down = tuple(tuple(cards.pop() for _ in pile) for pile in puzzle.table.face_down)
        end = replace(puzzle.table, face_down=face_down).play_all(puzzle.line)
        assert goal_of(puzzle)(state_of(end))


def _takes_back(now, source, target, end):
    return source == "f"


def _splits(now, source, target, end):
    if not isinstance(source, int) or target == "f":
        return False
    return len(end.piles[target]) - len(now.piles[target]) < len(now.piles[source])


def _makes_or_uses_a_space(now, source, target, end):
    refills = isinstance(source, int) and len(end.reserve) < len(now.reserve)
    return refills or (target != "f" and not now.piles[target])


@pytest.mark.parametrize(
    ("theme", "has_it"), [(Theme.TAKE_BACK, _takes_back), (Theme.SPLIT, _splits), (Theme.SPACE, _makes_or_uses_a_space)]
)
def test_a_puzzle_cannot_be_solved_without_its_theme(theme, has_it):
    named = [it for it in shipped() if theme in it.tags and not it.tags.isdisjoint(LIMITED) and it.rating < 1800]
    for puzzle in (read_puzzle(entry.text) for entry in named[:: len(named) // 20]):
        start, goal = state_of(puzzle.table), goal_of(puzzle)
        assert not is_met_within(goal, start, puzzle.length, lambda *move: not has_it(*move))


def test_no_theme_is_on_half_of_the_puzzles():
    themes = Counter(tag for entry in shipped() for tag in entry.tags if tag in list(Theme))
    assert 2 * max(themes.values()) < len(shipped())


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
    piles = zip(state.piles, state.face_down or [()] * len(state.piles), strict=True)
    return state._replace(piles=tuple(sorted(piles)), face_down=())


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
    assert flaw_in(replace(longer, line=longer.line[:-1])) == "its line doesn't meet the goal"


def test_the_proof_refuses_a_win_without_a_trap():
    puzzle = next(read_puzzle(entry.text) for entry in shipped() if Goal.WIN in entry.tags)
    end = puzzle.table.play_all(puzzle.line)
    last_card = end.play_all(solve(end, seconds=10).line[:-1])
    assert flaw_in(replace(puzzle, table=last_card, line=())) == "no tempting move loses"


def test_the_proof_refuses_an_only_move_that_has_a_rival():
    puzzle = read_puzzle("1500|only-move||canfield A JCJDJHQS KC QC/QD/QH/KH KDKS - seen|move w f")
    assert flaw_in(puzzle) == "another card wins too"


def _way_from(table):
    return line_of(position_of(table), Ways(turning_up, 50_000).shortest(position_of(table), 5) or ())


@pytest.mark.parametrize("kind", [None, *KINDS])
@pytest.mark.parametrize("playing", [CANFIELD, KLONDIKE], ids=lambda each: each.id)
def test_a_shortlist_holds_what_was_asked_for_and_nothing_had(kind, playing):
    rng, wish = random.Random(0), wish_for(kind, playing)
    had = {entry.id for entry in shortlist(1500, wish, (), rng)[:3]}
    entries = shortlist(1500, wish, had, rng)
    assert entries
    for puzzle in (read_puzzle(entry.text) for entry in entries):
        assert puzzle.id not in had
        assert kind in (None, puzzle.table.variant.id, puzzle.goal, *puzzle.themes)


def test_the_choice_goes_by_present_ratings():
    easy, hard = min(shipped(), key=lambda entry: entry.rating), max(shipped(), key=lambda entry: entry.rating)
    assert nearest([easy, hard], 1200, {}) == easy
    assert nearest([easy, hard], 1200, {easy.id: 2000, hard.id: 1300}) == hard


def test_a_year_of_dailies_differ_and_are_never_given_otherwise():
    dailies = {daily_puzzle(date(2027, 1, 1) + timedelta(days)).id for days in range(365)}
    rng = random.Random(0)
    assert len(dailies) == 365
    assert not dailies & {entry.id for _ in range(20) for entry in shortlist(1750, Wish(CANFIELD), (), rng)}


@pytest.mark.parametrize("wish", [Wish(CANFIELD, Theme.THREES), Wish(KLONDIKE, Goal.HOME), Wish(QUADRUPLE)])
def test_a_fresh_puzzle_is_sound_and_in_no_set(wish):
    puzzle = fresh_puzzle("test", wish)
    assert (puzzle.table.variant, wish.tag in (None, puzzle.goal, *puzzle.themes)) == (wish.variant, True)
    assert puzzle.id not in {entry.id for entry in shipped()}
    assert flaw_in(puzzle) is None
