"""A puzzle has a theme only if it can't be solved without that idea."""

from dataclasses import replace

from bot.coach.themes import Theme, themes_of
from bot.engine.variants import Runs
from bot.puzzles.goals import ways_to
from bot.puzzles.puzzle import Goal, Puzzle
from bot.search.limit import Limit
from bot.search.lines import line_of
from bot.search.position import Position, position_of
from bot.search.solver import Verdict, find_win
from bot.search.steps import Step, Steps

THEMES = (Theme.THREES, Theme.SPLIT, Theme.TAKE_BACK, Theme.HOLD, Theme.TWIN, Theme.SPACE)
_PROOF = Limit(positions=50_000)


def with_needed_themes(puzzle: Puzzle) -> Puzzle:
    """Raises TooLong."""
    position = position_of(puzzle.table)
    if puzzle.limit:
        themes = _shared_by(puzzle, list(ways_to(puzzle).every_way(position, puzzle.limit)))
    elif puzzle.goal is Goal.WIN:
        used = themes_of(puzzle.table.view(), puzzle.line)
        themes = [theme for theme in used if _is_lost_without(position, theme)]
    else:
        themes = []  # The other goals have too many solutions to list.
    return replace(puzzle, themes=tuple(themes))


def _shared_by(puzzle: Puzzle, ways: list[Steps]) -> list[Theme]:
    position, view = position_of(puzzle.table), puzzle.table.view()
    first, *others = (themes_of(view, line_of(position, way)) for way in ways)
    candidates = (theme for theme in first if theme in THEMES and theme is not Theme.SPACE)
    themes: list[Theme] = [theme for theme in candidates if all(theme in other for other in others)]
    # Most ways to a reserve card end by emptying a pile. That is the puzzle's point only if it has no other.
    is_the_point = not themes and all(_lets_the_reserve_in(position, way) for way in ways)
    return [*themes, Theme.SPACE] if is_the_point or all(_makes_room(position, way) for way in ways) else themes


def _empties_a_pile(before: Position, step: Step) -> bool:
    return step.source in range(len(before.tableau)) and not step.place and not before.face_down[step.source]


def _lets_the_reserve_in(start: Position, way: Steps) -> bool:
    return any(step.turns_up and _empties_a_pile(now, step) for now, step in zip(start.along(way), way, strict=False))


def _makes_room(start: Position, way: Steps) -> bool:
    """Whether the way uses more spaces than there are at the start."""
    return sum(step.into_space for step in way) > start.tableau.count(b"")


def _is_lost_without(position: Position, theme: Theme) -> bool:
    """A win may take any number of moves, so the proof is that the game is lost under rules that forbid the idea."""
    stricter = {
        Theme.TAKE_BACK: replace(position.variant, take_backs=False),
        Theme.SPLIT: replace(position.variant, runs=Runs.WHOLE_PILE),
    }
    return theme in stricter and find_win(position._replace(variant=stricter[theme]), _PROOF)[0] is Verdict.UNWINNABLE
