"""A game cut into stretches wherever a new card showed. Nothing is learned within a stretch, so it is one decision."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.coach.first_pass import can_play_on, looking_is_free
from bot.engine.draws import draws_left, play_runs, runs_of
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.review.replay import Replay
from bot.search.position import seen_position


class Stretch(NamedTuple):
    start: int  # how many moves came before it
    end: int
    shows_card: bool  # whether its last move showed a new card
    is_advised: bool = False
    only_looks: bool = False  # draws through the unseen stock that pass nothing up, however many cards they show


def stretches_of(replay: Replay, advised: Sequence[range] = ()) -> list[Stretch]:
    """A stretch also ends where advised moves begin or end. A game with no move has no stretch."""
    shown, edges = set(cards_shown(replay)), (edge for moves in advised for edge in (moves.start, moves.stop))
    cuts = sorted({0, len(replay.moves), *shown, *edges, *_open_reserve_plays(replay)})
    stretches: list[Stretch] = []
    for start, end in pairwise(cuts):
        only_looks = end - start == 1 and replay.moves[start] == DRAW and may_look(replay[start])
        stretch = Stretch(start, end, end in shown, any(start in moves for moves in advised), only_looks)
        if only_looks and stretches and stretches[-1][2:] == stretch[2:]:
            stretch = stretch._replace(start=stretches.pop().start)
        stretches.append(stretch)
    return stretches


def cards_shown(replay: Replay) -> Iterator[int]:
    """The number of each move that showed a card which couldn't have been known."""
    for played, before, move, times, after in _runs_in(replay):
        if move == DRAW and not before.stock_seen:
            yield from range(played + 1, played + 1 + min(times, draws_left(before)))
        elif _shows_a_card(before, after):
            yield played + 1


def _open_reserve_plays(replay: Replay) -> Iterator[int]:
    """An open reserve shows nothing new. Each of its cards still ends a stretch, or the game would be one decision."""
    for played, before, _, _, after in _runs_in(replay) if replay[0].variant.open_reserve else ():
        if before.stock_seen and before.reserve != after.reserve:
            yield played + 1


def _runs_in(replay: Replay) -> Iterator[tuple[int, Table, Move, int, Table]]:
    """For each move, or run of draws: the moves played so far, the table, the move, how often, and the next table."""
    table, played = replay[0], 0
    for move, times in runs_of(replay.moves):
        before, table = table, play_runs(table, [(move, times)])
        yield played, before, move, times, table
        played += times


def _shows_a_card(before: Table, after: Table) -> bool:
    if (len(before.reserve), before.face_down) == (len(after.reserve), after.face_down):
        return False
    known = seen_position(before.view())
    return not known.is_complete and len(seen_position(after.view()).hidden) < len(known.hidden)


def may_look(table: Table) -> bool:
    """Whether a draw would show new cards without passing over a card that could be played."""
    if table.stock_seen:
        return False
    known = seen_position(table.view())
    return looking_is_free(known) or not can_play_on(known)
