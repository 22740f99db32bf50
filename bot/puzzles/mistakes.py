"""A review's mistakes, as puzzles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.coach.judge import MATTERS
from bot.coach.themes import themes_of
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import Goal, Puzzle
from bot.review.points import Point, PointKind
from bot.search.position import seen_position

_UNRATED = 0


def puzzles_from(points: Iterable[Point]) -> list[Puzzle]:
    return [puzzle for point in points if point.kind is PointKind.MISTAKE for puzzle in _puzzle_at(point)]


def _puzzle_at(point: Point) -> Iterator[Puzzle]:
    """No puzzle is made if the picture can't show the whole stock, or if the stock had not been seen."""
    table, view = point.table, point.table.view()
    if table.variant.decks > 1 or not table.stock_seen or not point.better:
        return
    if len(set(seen_position(view).hidden)) <= 1:
        puzzle = Puzzle(Goal.WIN, table, point.better, _UNRATED, ())
    else:
        puzzle = Puzzle(Goal.BETTER, table, point.better, _UNRATED, (), max(point.before - MATTERS, point.after))
    state, standing = judge(puzzle, (), point.better)
    if state is State.SOLVED:
        line = point.better[:standing]
        yield replace(puzzle, line=line, themes=themes_of(view, line))
