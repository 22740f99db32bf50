"""`python -m bot.puzzles` writes the shipped set. It is seeded, and comes out the same on any machine."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.coach.themes import Theme
from bot.puzzles.generate import puzzles_in
from bot.puzzles.puzzle import Goal, Puzzle, write_puzzle

GAMES = {Goal.RESERVE: 2_600, Goal.WIN: 36_000}
# Within a hundred points. Games give far more easy puzzles than hard ones, and most easy wins are the same trick.
_MOST_ALIKE = {Goal.RESERVE: 520, Goal.WIN: 25}
_HARDEST = 2_900


def chosen(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    alike: Counter[tuple[Goal, int]] = Counter()
    for puzzle in puzzles:
        alike[kind := (puzzle.goal, puzzle.rating // 100)] += 1
        is_rare = Theme.SPLIT in puzzle.themes or (puzzle.goal is Goal.WIN and Theme.TAKE_BACK not in puzzle.themes)
        if (alike[kind] <= _MOST_ALIKE[puzzle.goal] or is_rare) and puzzle.rating <= _HARDEST:
            yield puzzle


def main() -> None:
    found = (puzzle for goal, games in GAMES.items() for game in range(games) for puzzle in puzzles_in(str(game), goal))
    text = "".join(f"{write_puzzle(puzzle)}\n" for puzzle in chosen(found))
    Path(__file__).with_name("shipped.txt").write_text(text, "ascii", newline="\n")


if __name__ == "__main__":
    main()
