"""Detours: the parts of a game that took more moves than they needed to.

The game is cut into stretches, each starting where the player left the coach's plan. From there the coach plays on,
seeing no face-down card, until it has got as far as the stretch did. If it needs fewer moves, the stretch is a detour.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from bot.coach.short_play import moves_left, plays_for_the_count, short_steps
from bot.engine.count import count_of, counts_draws, draws_kept
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.review.opinions import Opinions
from bot.review.points import Curve
from bot.review.replay import Replay, moves_in_common
from bot.search.lines import line_of
from bot.search.position import Position, position_of, seen_position

_MOST_SHOWN = 3
_STRETCH_A_DECK = 12  # in the table's count
_MOST_STRETCHES = 16  # a longer game has longer stretches
_MOST_PLANS_A_DECK = 80  # bounds the work on a game that was made to be long
_RUINOUS = 1 / 3  # a game that lost this share of its count scores nothing

_Planner = Callable[[Position], Sequence[Move]]


class Detour(NamedTuple):
    start: int  # how many moves came before it
    end: int
    lost: int  # in the table's count
    better: tuple[Move, ...]


def detours_in(replay: Replay, own: Sequence[range], opinions: Opinions) -> Iterator[Detour]:
    """`own` holds the moves that the player made without advice, counted from 0."""
    variant, moves = replay[0].variant, replay.moves
    length = max(_STRETCH_A_DECK * variant.decks, count_of(variant, moves) // _MOST_STRETCHES)
    plans_left, quick_plan = _MOST_PLANS_A_DECK * variant.decks, partial(_quick_plan, opinions)
    for span in own:
        start = span.start
        while start < span.stop and plans_left:
            known = seen_position(replay[start].view())
            plan, plans_left = quick_plan(known), plans_left - 1
            if followed := moves_in_common(plan, moves[start : min(span.stop, start + len(plan))]):
                start += followed
                continue
            end = start + _stretch_of(variant, moves[start : span.stop], length)
            spent = count_of(variant, moves[start:end])
            better = _shorter_way(replay[start], quick_plan, spent, replay[end], replay[len(moves)])
            if better and opinions.plan(known) == plan:
                yield Detour(start, end, spent - count_of(variant, better), better)
            start = end


def within_the_coachs_lead(replay: Replay, detours: Sequence[Detour], opinions: Opinions) -> list[Detour]:
    """The costliest detours that together cost no more than the coach saves over the whole game.

    Each detour is measured by itself, and a short way through one stretch can leave more to do in the next. So their
    plain sum can promise more than there was to save.
    """
    lead = _coachs_lead(replay, opinions) if detours else 0
    if lead is None:
        return list(detours)
    kept = []
    for detour in sorted(detours, key=attrgetter("lost"), reverse=True):
        if detour.lost <= lead:
            kept.append(detour)
            lead -= detour.lost
    return sorted(kept)


def _coachs_lead(replay: Replay, opinions: Opinions) -> int | None:
    """How much less the coach needs, from the start, to get as far as the player did. None if it gets stuck."""
    moves = len(replay.moves)
    goal, lead = replay[moves], replay.count_after(moves)
    for move, table in _coached_moves(replay[0], opinions.plan):
        lead -= count_of(table.variant, [move])
        if lead <= _fewest_moves(table, goal):
            return 0
        if move != DRAW and _is_as_far(table, goal):
            return lead
    return None


def worth_showing(variant: Variant, detours: Sequence[Detour]) -> list[Detour]:
    costly = [detour for detour in detours if detour.lost > variant.decks]
    return sorted(costly, key=attrgetter("lost"), reverse=True)[:_MOST_SHOWN]


def curve_of_detours(detours: Sequence[Detour], count: int, moves: int) -> Curve:
    """(moves played, the share of a full score that is left), falling over each detour in a game of that `count`."""
    curve, lost = [(0, 1.0)], 0
    for detour in detours:
        lost += detour.lost
        curve += [(detour.start, curve[-1][1]), (detour.end, max(0.0, 1 - lost / count / _RUINOUS))]
    return tuple(dict.fromkeys([*curve, (moves, curve[-1][1])]))


def _quick_plan(opinions: Opinions, known: Position) -> tuple[Move, ...]:
    """The coach's plan, if the win is not in doubt. With several decks, making sure of that is most of the work."""
    if steps := short_steps(known):
        return line_of(known, steps)
    return (DRAW,) if known.unseen_stock and plays_for_the_count(known.variant) else opinions.plan(known)


def _coached_moves(table: Table, plan_for: _Planner) -> Iterator[tuple[Move, Table]]:
    """Each move of the coach's game from this table, with the table after it."""
    while not table.won and (plan := plan_for(seen_position(table.view()))):
        for move in plan:
            yield move, (table := table.play(move))


def _stretch_of(variant: Variant, moves: Sequence[Move], length: int) -> int:
    """How many of these moves make a stretch. It ends on a move of cards, or runs to the end if little is left."""
    spent = 0
    for played, move in enumerate(moves, 1):
        spent += move != DRAW or counts_draws(variant)
        if move != DRAW and spent >= length:
            return played if count_of(variant, moves[played:]) > length // 2 else len(moves)
    return len(moves)


def _shorter_way(start: Table, plan_for: _Planner, spent: int, goal: Table, last: Table) -> tuple[Move, ...]:
    """Empty if the coach gets stuck, saves nothing, or would show a card that the player never saw."""
    way: list[Move] = []
    for move, table in _coached_moves(start, plan_for):
        way.append(move)
        shows_more = _left_to_turn_up(table) < _left_to_turn_up(last) or draws_kept(table, last) > 0
        if shows_more or count_of(table.variant, way) + _fewest_moves(table, goal) >= spent:
            return ()
        if move != DRAW and _is_as_far(table, goal):
            return tuple(way)
    return ()


def _fewest_moves(table: Table, goal: Table) -> int:
    """No way gets as far as the goal in fewer, since a move sends at most one card home, and turns up at most one."""
    return max(0, goal.home - table.home, _left_to_turn_up(table) - _left_to_turn_up(goal))


def _left_to_turn_up(table: Table) -> int:
    return len(table.reserve) + sum(map(len, table.face_down))


def _is_as_far(table: Table, goal: Table) -> bool:
    if _fewest_moves(table, goal):
        return False
    if not table.won and (table.turnovers or 0) < (goal.turnovers or 0):
        return False
    if table.won or not counts_draws(table.variant):
        return True
    return moves_left(position_of(table)) <= moves_left(position_of(goal))
