"""Finding puzzles in games, and their first ratings."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, takewhile

from bot.coach.knowledge import from_talon
from bot.coach.themes import themes_of
from bot.engine.variants import CANFIELD, Variant
from bot.puzzles.games import Moment, Player
from bot.puzzles.plain import drawn_out, plain_steps
from bot.puzzles.puzzle import Goal, Puzzle
from bot.puzzles.search import Search, TooLong
from bot.solver import steps
from bot.solver.lines import moves_of
from bot.solver.position import RESERVE, TABLEAU, TALON, WASTE_SIZE, Position, is_won, reach_mask
from bot.solver.steps import CARD, KIND, TARGET, Step, after

_LONGEST = 9  # card moves
_KNOWN_RESERVE = 2  # the top card shows, and the one under it is known by elimination
_LOST_WITHIN = 150  # positions that a move may leave, for its loss to count as proved
_PATIENCE = {Goal.RESERVE: 2_500, Goal.WIN: 5_000}
_PLANS = {Goal.RESERVE: 0.55, Goal.WIN: 0.1}  # less planning leaves less stock, and so a shorter ending
_ENDINGS = 5  # tried for each game that comes near one
_TALLEST = {Goal.RESERVE: 12, Goal.WIN: 17}  # cards in a pile, to be read on a phone
_FEWEST_CHOICES = 3
_FEWEST_TRAPS = {Goal.RESERVE: 2 / 3, Goal.WIN: 1 / 3}  # as a share of the first moves
_LEAST_RATING = {Goal.RESERVE: 950, Goal.WIN: 1_200}  # a win has no last move to work back from
_EASILY_MISSED = {steps.UNCOVER: 0.5, steps.BRIDGE: 1.0, steps.SPLIT: 1.3, steps.TAKE_BACK: 1.5}


def puzzles_in(seed: str, goal: Goal, variant: Variant = CANFIELD) -> Iterator[Puzzle]:
    """The puzzles in one game: at most one for each reserve card, or one for its ending."""
    player, used = Player(variant, f"{goal}-{seed}", _PLANS[goal]), set[int]()
    for moment in _middle(player) if goal is Goal.RESERVE else _turning_points(player, Search(variant, goal)):
        left = len(moment.position[RESERVE])
        with suppress(TooLong):
            if left not in used and (puzzle := _puzzle_at(moment, Search(variant, goal, _PATIENCE[goal]))):
                yield puzzle
                if goal is Goal.WIN:
                    return
                used.add(left)


def _middle(player: Player) -> Iterator[Moment]:
    return takewhile(lambda moment: len(moment.position[RESERVE]) > 1, player.play_from(player.start))


def _turning_points(player: Player, search: Search) -> Iterator[Moment]:
    """In each of several endings that the player loses, the point just before the move that lost it."""
    game = player.play_from(player.start)
    known = next((moment for moment in game if len(moment.position[RESERVE]) <= _KNOWN_RESERVE), None)
    met: set[Position] = set()
    for _ in range(_ENDINGS if known else 0):
        assert known
        *earlier, last = player.play_from(known)
        if is_won(last.position) or not search.dead_end(drawn_out(last.position), _LOST_WITHIN):
            continue
        alive = (each for each in reversed(earlier) if not search.dead_end(drawn_out(each.position), _LOST_WITHIN))
        if (moment := next(alive, None)) and moment.position not in met:
            met.add(moment.position)
            yield moment


def _puzzle_at(moment: Moment, search: Search) -> Puzzle | None:
    """None unless the moment makes a good puzzle. Raises TooLong."""
    goal, variant, position = search.goal, search.mover.variant, drawn_out(moment.position)
    if max(map(len, position[TABLEAU])) > _TALLEST[goal] or len(search.steps(position)) < _FEWEST_CHOICES:
        return None
    if goal is Goal.WIN and not _tempts_to_lose(search, position):
        return None
    if not (way := search.shortest(position, _LONGEST)):
        return None
    # A puzzle is as hard as its plainest solution, and has only the themes that no solution avoids.
    ways = list(search.every_way(position, len(way))) if goal is Goal.RESERVE else [way]
    way = min(ways, key=partial(_subtlety, variant, position))
    if _is_dull(way):
        return None
    choices = list(_choices_along(search, position, way))
    first_moves, first_traps = choices[0]
    if first_traps < first_moves * _FEWEST_TRAPS[goal]:
        return None
    table = moment.table()
    first, *others = (themes_of(table.view(), moves_of(table, each)) for each in ways)
    themes = tuple(theme for theme in first if all(theme in other for other in others))
    bits = sum(math.log2(moves / (moves - traps)) for moves, traps in choices[:-1])  # the odds against guessing
    rating = _LEAST_RATING[goal] + 80 * len(way) + 35 * bits + 130 * _subtlety(variant, position, way)
    return Puzzle(goal, table, moves_of(table, way), 10 * round(rating / 10), themes)


def _is_dull(way: Sequence[Step]) -> bool:
    """One move, or a long count up the foundations."""
    return len(way) < 2 or (len(way) > 3 and all(step[TARGET] == steps.NO_PILE for step in way[1:]))


def _tempts_to_lose(search: Search, position: Position) -> bool:
    tempting = plain_steps(search.mover, position)
    return bool(tempting and search.dead_end(after(position, tempting[0]), _LOST_WITHIN))


def _choices_along(search: Search, start: Position, way: Sequence[Step]) -> Iterator[tuple[int, int]]:
    """At each point of a solution, how many card moves there are, and after how many the goal can't be met."""
    for made, (position, right) in enumerate(zip(accumulate(way, after, initial=start), way, strict=False)):
        if search.goal is Goal.RESERVE:
            moves = search.steps(position)
            traps = [step for step in moves if not search.starting_with(step, position, len(way) - made)]
        else:  # with no limit, a split or a take-back that leads nowhere is neither right nor wrong
            moves = list({right, *plain_steps(search.mover, position)})
            traps = [step for step in moves if step != right and search.dead_end(after(position, step), _LOST_WITHIN)]
        yield len(moves), len(traps)


def _subtlety(variant: Variant, start: Position, way: Sequence[Step]) -> float:
    """Counts the steps that are easily missed, and the cards played that drawing passes over at the start."""
    talon = start[TALON]
    reach = reach_mask(len(talon), start[WASTE_SIZE], variant.draw)
    shifts = sum(not reach >> talon.index(step[CARD]) & 1 for step in way if from_talon(step))
    return sum(_EASILY_MISSED.get(step[KIND], 0) for step in way) + shifts
