"""Finding puzzles in games, and their first ratings."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from bot.coach.puzzles.games import Moment, Player
from bot.coach.puzzles.plain import drawn_out, plain_steps
from bot.coach.puzzles.puzzle import Goal, Puzzle
from bot.coach.puzzles.search import Search, TooLong
from bot.coach.themes import themes_of
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, Variant
from bot.solver import steps
from bot.solver.lines import moves_of
from bot.solver.position import RESERVE, TABLEAU, TALON, WASTE_SIZE, Position, is_won, reach_mask
from bot.solver.steps import Step, after

LONGEST = 9  # card moves
KNOWN_RESERVE = 2  # the top card shows, and the one under it is known by elimination
LOST_WITHIN = 150  # positions that a move may leave, for its loss to count as proved
_PATIENCE = {Goal.RESERVE: 2_500, Goal.WIN: 5_000}
_PLANS = {Goal.RESERVE: 0.55, Goal.WIN: 0.1}  # less planning leaves less stock, and so a shorter ending
_ENDINGS = 5  # tried for each game that comes near one
_TALLEST = {Goal.RESERVE: 12, Goal.WIN: 17}  # cards in a pile, to be read on a phone
_FEWEST_CHOICES = 3
_FEWEST_TRAPS = {Goal.RESERVE: 2 / 3, Goal.WIN: 1 / 3}  # as a share of the first moves
_LEAST_RATING = {Goal.RESERVE: 950, Goal.WIN: 1_200}  # a win has no last move to work back from
_EASILY_MISSED = {steps.UNCOVER: 0.5, steps.BRIDGE: 1.0, steps.SPLIT: 1.3, steps.TAKE_BACK: 1.5}


class Choice(NamedTuple):
    """The card moves at one point of a solution."""

    moves: int
    traps: int  # those after which the goal can't be met


class Way(NamedTuple):
    steps: list[Step]
    rating: int


def puzzles_in(seed: str, goal: Goal, variant: Variant = CANFIELD) -> Iterator[Puzzle]:
    """Those of one game: at most one for each reserve card, or one for its ending."""
    player, used = Player(variant, f"{goal}-{seed}", _PLANS[goal]), set[int]()
    for moment in _middle(player) if goal is Goal.RESERVE else _turning_points(player, Search(variant, goal)):
        left = len(moment.position[RESERVE])
        if left not in used and (way := _worthy_way(variant, goal, drawn_out(moment.position))):
            yield puzzle_of(goal, moment.table(), way)
            if goal is Goal.WIN:
                return
            used.add(left)


def puzzle_of(goal: Goal, table: Table, way: Way) -> Puzzle:
    line = moves_of(table, way.steps)
    return Puzzle(goal, table, line, way.rating, themes_of(table.view(), line))


def _middle(player: Player) -> Iterator[Moment]:
    return takewhile(lambda moment: len(moment.position[RESERVE]) > 1, player.play_from(player.start))


def _turning_points(player: Player, search: Search) -> Iterator[Moment]:
    """In each of several endings that the player loses, the point just before the move that lost it."""
    game = player.play_from(player.start)
    known = next((moment for moment in game if len(moment.position[RESERVE]) <= KNOWN_RESERVE), None)
    met: set[Position] = set()
    for _ in range(_ENDINGS if known else 0):
        assert known
        *earlier, last = player.play_from(known)
        if is_won(last.position) or not search.is_hopeless(drawn_out(last.position), LOST_WITHIN):
            continue
        alive = (each for each in reversed(earlier) if not search.is_hopeless(drawn_out(each.position), LOST_WITHIN))
        if (moment := next(alive, None)) and moment.position not in met:
            met.add(moment.position)
            yield moment


def _worthy_way(variant: Variant, goal: Goal, position: Position) -> Way | None:
    """The solution, if the position makes a good puzzle."""
    search = Search(variant, goal, _PATIENCE[goal])
    if max(map(len, position[TABLEAU])) > _TALLEST[goal] or len(search.steps(position)) < _FEWEST_CHOICES:
        return None
    if goal is Goal.WIN and not _tempts_to_lose(search, position):
        return None
    try:
        way = search.shortest(position, LONGEST)
        if way is None or _is_dull(way):
            return None
        choices = _choices_along(search, position, way)
    except TooLong:
        return None
    if choices[0].traps < choices[0].moves * _FEWEST_TRAPS[goal]:
        return None
    return Way(way, first_rating(variant, goal, position, way, choices))


def _is_dull(way: Sequence[Step]) -> bool:
    """One move, or a long count up the foundations."""
    return len(way) < 2 or (len(way) > 3 and all(step[4] == steps.NO_PILE for step in way[1:]))


def _tempts_to_lose(search: Search, position: Position) -> bool:
    tempting = plain_steps(search.mover, position)
    return bool(tempting) and search.is_hopeless(after(position, tempting[0]), LOST_WITHIN)


def _choices_along(search: Search, start: Position, way: Sequence[Step]) -> list[Choice]:
    choices = []
    for made, (position, right) in enumerate(zip(accumulate(way, after, initial=start), way, strict=False)):
        if search.goal is Goal.RESERVE:
            moves = search.steps(position)
            traps = [step for step in moves if not search.starting_with(step, position, len(way) - made)]
        else:  # with no limit, a split or a take-back that leads nowhere is neither right nor wrong
            moves = list({right, *plain_steps(search.mover, position)})
            traps = [step for step in moves if step != right and search.is_hopeless(after(position, step), LOST_WITHIN)]
        choices.append(Choice(len(moves), len(traps)))
    return choices


def first_rating(variant: Variant, goal: Goal, start: Position, way: Sequence[Step], choices: Sequence[Choice]) -> int:
    """From the length, the odds against guessing past the traps, and the steps that are easily missed."""
    bits = sum(math.log2(moves / (moves - traps)) for moves, traps in choices[:-1])
    subtlety = sum(_EASILY_MISSED.get(step[0], 0) for step in way) + _shifts(variant, start, way)
    return 10 * round((_LEAST_RATING[goal] + 80 * len(way) + 35 * bits + 130 * subtlety) / 10)


def _shifts(variant: Variant, start: Position, way: Sequence[Step]) -> int:
    """How many of the cards played are ones that drawing passes over at the start."""
    talon = start[TALON]
    reach = reach_mask(len(talon), start[WASTE_SIZE], variant.draw)
    drawn = (step[1] for step in way if steps.TALON_HOME <= step[0] <= steps.TALON_SPACE)
    return sum(not reach >> talon.index(card) & 1 for card in drawn)
