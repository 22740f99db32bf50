"""A game cut into stretches wherever a new card showed. Nothing is learned within a stretch, so it is one decision."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.coach.first_pass import looking_is_free, plays_of_the_waste
from bot.coach.knowledge import knowledge_of
from bot.engine.draws import draws_left, play_runs, runs_of
from bot.engine.moves import DRAW
from bot.engine.table import Table
from bot.review.replay import Replay


class Stretch(NamedTuple):
    start: int  # how many moves came before it
    end: int
    shows_card: bool  # whether its last move showed a new card
    is_advised: bool = False
    only_looks: bool = False  # draws through the unseen stock that pass nothing up, however many cards they show


def stretches_of(replay: Replay, advised: Sequence[range] = ()) -> list[Stretch]:
    """A stretch also ends where advised moves begin or end. A game with no move has no stretch."""
    shown = set(cards_shown(replay))
    cuts = sorted({0, len(replay.moves), *shown, *(edge for moves in advised for edge in (moves.start, moves.stop))})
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
    table, played = replay[0], 0
    for move, times in runs_of(replay.moves):
        before, table = table, play_runs(table, [(move, times)])
        if move == DRAW and not before.stock_seen:
            yield from range(played + 1, played + 1 + min(times, draws_left(before)))
        elif len(before.reserve) > max(1, len(table.reserve)) and not knowledge_of(before.view()).is_complete:
            yield played + 1
        played += times


def may_look(table: Table) -> bool:
    """Whether a draw would show new cards without passing over a card that could be played."""
    if table.stock_seen:
        return False
    knowledge = knowledge_of(table.view())
    return looking_is_free(knowledge) or not plays_of_the_waste(knowledge)
