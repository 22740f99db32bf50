"""What each goal asks of the search, and of a table."""

from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.puzzles.puzzle import Goal, Puzzle
from bot.search.cards import numbers_of
from bot.search.ways import Ways, clearing, sending_home, turning_up

_ROOM = 60_000  # positions


def turning_up_goal(variant: Variant) -> Goal:
    return Goal.RESERVE if variant.reserve else Goal.FACE_DOWN


def ways_to(puzzle: Puzzle) -> Ways:
    """For a goal that limits the card moves."""
    if puzzle.card:
        return Ways(sending_home(numbers_of([puzzle.card], puzzle.table.base)[0]), _ROOM)
    return Ways(clearing if puzzle.goal is Goal.CLEAR else turning_up, _ROOM)


def left_to_turn_up(table: Table) -> int:
    return len(table.reserve) + sum(map(len, table.face_down))
