"""Detours: the parts of a game that took more moves than they needed to.

The game is cut into stretches, each starting where the player left the coach's plan. From there the coach plays on,
seeing no face-down card, until it has got as far as the stretch did. If it needs fewer moves, the stretch is a detour.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from bot.coach.decision import decide, moves_for, polished
from bot.coach.judge import Judge
from bot.coach.selfplay import coached_game
from bot.coach.short_play import moves_left, plays_for_the_count, short_steps
from bot.engine.count import count_of, counts_draws, draws_kept
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.engine.variants import Variant
from bot.engine.view import View
from bot.review.points import Curve
from bot.review.replay import Replay, moves_in_common
from bot.search.lines import line_of
from bot.search.position import position_of, seen_position

_MOST_SHOWN = 3
_STRETCH_A_DECK = 12  # in the table's count
_MOST_STRETCHES = 16  # a longer game has longer stretches
_MOST_PLANS_A_DECK = 80  # bounds the work on a game that was made to be long
_RUINOUS = 1 / 3  # a game that lost this share of its count scores nothing


class Detour(NamedTuple):
    start: int  # how many moves came before it
    end: int
    lost: int  # in the table's count
    better: tuple[Move, ...]


def detours_in(replay: Replay, own: Sequence[range]) -> Iterator[Detour]:
    """`own` holds the moves that the player made without advice, counted from 0."""
    variant, moves = replay[0].variant, replay.moves
    length = max(_STRETCH_A_DECK * variant.decks, count_of(variant, moves) // _MOST_STRETCHES)
    plans_left = _MOST_PLANS_A_DECK * variant.decks
    for span in own:
        start = span.start
        while start < span.stop and plans_left:
            plan, plans_left = _quick_plan(replay[start].view()), plans_left - 1
            if followed := moves_in_common(plan, moves[start : min(span.stop, start + len(plan))]):
                start += followed
                continue
            end = start + _stretch_of(variant, moves[start : span.stop], length)
            spent = count_of(variant, moves[start:end])
            better = _shorter_way(replay[start], plan, spent, replay[end], replay[len(moves)])
            if better and (not counts_draws(variant) or _plan(replay[start].view()) == plan):
                yield Detour(start, end, spent - count_of(variant, better), better)
            start = end


def within_the_coachs_lead(replay: Replay, detours: Sequence[Detour]) -> list[Detour]:
    """The costliest detours that together cost no more than the coach saves over the whole game.

    Each detour is measured by itself, and a short way through one stretch can leave more to do in the next. So their
    plain sum can promise more than there was to save.
    """
    lead = _coachs_lead(replay) if detours else 0
    if lead is None:
        return list(detours)
    kept = []
    for detour in sorted(detours, key=attrgetter("lost"), reverse=True):
        if detour.lost <= lead:
            kept.append(detour)
            lead -= detour.lost
    return sorted(kept)


def _coachs_lead(replay: Replay) -> int | None:
    """How much less the coach needs, from the start, to get as far as the player did. None if it gets stuck."""
    table, moves = replay[0], len(replay.moves)
    goal, lead = replay[moves], replay.count_after(moves)
    for turn in coached_game(table):
        for move in turn.line:
            table, lead = table.play(move), lead - count_of(table.variant, [move])
            if lead <= 0 or (move != DRAW and _is_as_far(table, goal)):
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


def _plan(view: View) -> tuple[Move, ...]:
    known = seen_position(view)
    return moves_for(known, polished(known, decide(known, Judge(known))))


def _quick_plan(view: View) -> tuple[Move, ...]:
    """The coach's plan, unless the win is in doubt. Where draws count, most of its time goes on finding that out."""
    known = seen_position(view)
    if steps := short_steps(known):
        return line_of(known, steps)
    return (DRAW,) if known.unseen_stock and plays_for_the_count(view.variant) else _plan(view)


def _stretch_of(variant: Variant, moves: Sequence[Move], length: int) -> int:
    """How many of these moves make a stretch. It ends on a move of cards, or runs to the end if little is left."""
    spent = 0
    for played, move in enumerate(moves, 1):
        spent += move != DRAW or counts_draws(variant)
        if move != DRAW and spent >= length:
            return played if count_of(variant, moves[played:]) > length // 2 else len(moves)
    return len(moves)


def _shorter_way(table: Table, plan: Sequence[Move], spent: int, goal: Table, last: Table) -> tuple[Move, ...]:
    """Empty if the coach gets stuck, saves nothing, or would show a card that the player never saw."""
    way: list[Move] = []
    while plan:
        for move in plan:
            table = table.play(move)
            way.append(move)
            shows_more = _left_to_turn_up(table) < _left_to_turn_up(last) or draws_kept(table, last) > 0
            if shows_more or count_of(table.variant, way) >= spent:
                return ()
            if move != DRAW and _is_as_far(table, goal):
                return tuple(way)
        plan = _quick_plan(table.view())
    return ()


def _left_to_turn_up(table: Table) -> int:
    return len(table.reserve) + sum(map(len, table.face_down))


def _is_as_far(table: Table, goal: Table) -> bool:
    if table.home < goal.home or _left_to_turn_up(table) > _left_to_turn_up(goal):
        return False
    if table.won or not counts_draws(table.variant):
        return True
    return moves_left(position_of(table)) <= moves_left(position_of(goal))
