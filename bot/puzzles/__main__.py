"""`python -m bot.puzzles` writes the shipped sets. It is seeded, and comes out the same on any machine."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.puzzles.generate import puzzles_in, starters_in
from bot.puzzles.puzzle import Goal, Puzzle, read_puzzle, write_puzzle
from bot.puzzles.rating import STARTER_RATINGS
from bot.puzzles.supply import PUZZLE_VARIANTS, first_release, set_file
from bot.puzzles.themes import with_needed_themes

_STARTERS = 120
_FEW = 100  # Rare kinds of puzzle are taken as they come.
_HARDEST = 2_900
_BANDS = 6  # Games give far more easy puzzles than hard ones. A band of 100 rating points gets a sixth at most.


def wanted(variant: Variant) -> dict[Goal, int]:
    """How many puzzles of each goal to find."""
    if variant.staircase:
        return {Goal.FACE_DOWN: 1_000, Goal.HOME: 300}
    if variant.decks > 1:
        return {Goal.RESERVE: 100, Goal.HOME: 40}
    return {Goal.HOME: 330, Goal.CLEAR: 200, Goal.ONLY_MOVE: 60}  # The first release has the other goals.


def new_puzzles(variant: Variant) -> Iterator[Puzzle]:
    if variant.decks == 1:
        starters = _found_by(partial(starters_in, variant=variant))
        yield from _spread(starters, _STARTERS, _STARTERS // len(STARTER_RATINGS), band_width=1)
    for goal, count in wanted(variant).items():
        found = _found_by(partial(puzzles_in, goal=goal, variant=variant))
        yield from _spread(found, count, count // _BANDS + 1 if count > _FEW else count, band_width=100)


def _found_by(search: Callable[[str], Iterable[Puzzle]]) -> Iterator[Puzzle]:
    return (puzzle for seed in itertools.count() for puzzle in search(str(seed)) if puzzle.rating <= _HARDEST)


def _spread(puzzles: Iterator[Puzzle], count: int, most_alike: int, band_width: int) -> Iterator[Puzzle]:
    taken: Counter[int] = Counter()
    while taken.total() < count:
        puzzle = next(puzzles)
        if taken[band := puzzle.rating // band_width] < most_alike:
            taken[band] += 1
            yield puzzle


def main() -> None:
    for variant in PUZZLE_VARIANTS.values():
        # Past dailies are drawn from the first release, so its positions, solutions and ratings stay as they are.
        kept = [read_puzzle(entry.text) for entry in first_release()] if variant is DEFAULT_VARIANT else []
        puzzles = [*map(with_needed_themes, kept), *new_puzzles(variant)]
        text = "".join(f"{write_puzzle(puzzle)}\n" for puzzle in puzzles)
        Path(str(set_file(variant))).write_text(text, "ascii", newline="\n")
        print(f"{variant.id}: {len(puzzles):,} puzzles")


if __name__ == "__main__":
    main()
