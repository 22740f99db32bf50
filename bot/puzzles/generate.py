"""Finding puzzles in games, and their first ratings."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile

from bot.coach.themes import themes_of
from bot.engine.variants import DEFAULT_VARIANT, Variant
from bot.puzzles.games import Moment, dealt, played_from
from bot.puzzles.puzzle import Goal, Puzzle
from bot.search.habits import plain_steps
from bot.search.lines import line_of
from bot.search.position import Position
from bot.search.steps import StepKind, Steps
from bot.search.ways import TooLong, Ways, making_routine, turning_up, winning

_LONGEST = 9  # card moves
_KNOWN_RESERVE = 2  # the top card shows, and the one under it is known by elimination
_LOSSES = Ways(winning, 150)  # a larger dead end is too hard to see through
_WAYS = {Goal.RESERVE: Ways(turning_up, 5_000), Goal.WIN: Ways(making_routine, 2_000)}
_TALLEST = {Goal.RESERVE: 12, Goal.WIN: 17}  # cards in a pile, to be read on a phone
_FEWEST_CHOICES = 3
_FEWEST_TRAPS = {Goal.RESERVE: 2 / 3, Goal.WIN: 1 / 3}  # as a share of the first moves
_LEAST_RATING = {Goal.RESERVE: 950, Goal.WIN: 1_200}  # a win has no last move to work back from
_EASILY_MISSED = {StepKind.UNCOVER: 0.5, StepKind.BRIDGE: 1.0, StepKind.SPLIT: 1.3, StepKind.TAKE_BACK: 1.5}


def puzzles_in(seed: str, goal: Goal, variant: Variant = DEFAULT_VARIANT) -> Iterator[Puzzle]:
    """The puzzles in one game: at most one for each reserve card, or one for its ending."""
    game, used = played_from(dealt(variant, f"{goal}-{seed}")), set[int]()
    for moment in takewhile(_is_middle, game) if goal is Goal.RESERVE else _turning_point(list(game)):
        with suppress(TooLong):
            if moment.position.left_to_turn_up not in used and (puzzle := _puzzle_at(moment, goal)):
                yield puzzle
                used.add(moment.position.left_to_turn_up)


def _is_middle(moment: Moment) -> bool:
    return moment.position.left_to_turn_up > 1


def _turning_point(game: Sequence[Moment]) -> list[Moment]:
    """In an ending that the player loses, the point just before the move that lost it."""
    ending = [moment for moment in game if moment.position.left_to_turn_up <= _KNOWN_RESERVE]
    if not ending or ending[-1].position.is_won:
        return []
    alive = (each for each in reversed(ending) if not _LOSSES.is_dead_end(each.position.drawn_out()))
    return list(islice(alive, 1))


def _puzzle_at(moment: Moment, goal: Goal) -> Puzzle | None:
    """None unless the moment makes a good puzzle. Raises TooLong."""
    position = moment.position.drawn_out()
    if max(map(len, position.tableau)) > _TALLEST[goal] or len(position.steps()) < _FEWEST_CHOICES:
        return None
    if goal is Goal.WIN and not _tempts_to_lose(position):
        return None
    if not (way := _WAYS[goal].shortest(position, _LONGEST)):
        return None
    # A puzzle is as hard as its plainest solution, and has only the themes that no solution avoids.
    ways = list(_WAYS[goal].every_way(position, len(way))) if goal is Goal.RESERVE else [way]
    way = min(ways, key=partial(_subtlety, position))
    if _is_dull(way):
        return None
    choices = list(_choices_along(goal, position, way))
    first_moves, first_traps = choices[0]
    if first_traps < first_moves * _FEWEST_TRAPS[goal]:
        return None
    table = moment.table()
    first, *others = (themes_of(table.view(), line_of(position, each)) for each in ways)
    themes = tuple(theme for theme in first if all(theme in other for other in others))
    bits = sum(math.log2(moves / (moves - traps)) for moves, traps in choices[:-1])  # the odds against guessing
    rating = _LEAST_RATING[goal] + 80 * len(way) + 35 * bits + 130 * _subtlety(position, way)
    return Puzzle(goal, table, line_of(position, way), 10 * round(rating / 10), themes)


def _is_dull(way: Steps) -> bool:
    """One move, or a long count up the foundations."""
    return len(way) < 2 or (len(way) > 3 and all(step.goes_home for step in way[1:]))


def _tempts_to_lose(position: Position) -> bool:
    return any(_LOSSES.is_dead_end(position.after(step)) for step in plain_steps(position)[:1])


def _choices_along(goal: Goal, start: Position, way: Steps) -> Iterator[tuple[int, int]]:
    """At each point of a solution, how many card moves there are, and after how many the goal can't be met."""
    for made, (position, right) in enumerate(zip(start.along(way), way, strict=False)):
        if goal is Goal.RESERVE:
            moves = len(position.steps())
            yield moves, moves - len(_WAYS[goal].first_steps(position, len(way) - made))
        else:  # with no limit, a split or a take-back that leads nowhere is neither right nor wrong
            others = set(plain_steps(position)) - {right}
            yield len(others) + 1, sum(_LOSSES.is_dead_end(position.after(step)) for step in others)


def _subtlety(start: Position, way: Steps) -> float:
    """Counts the steps that are easily missed, and the cards played that drawing passes over at the start."""
    in_reach = start.in_reach()
    shifts = sum(step.card not in in_reach for step in way if step.from_talon)
    return sum(_EASILY_MISSED.get(step.kind, 0) for step in way) + shifts
