"""Every table of a game, and its moves as the player made and counted them."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.count import count_of
from bot.engine.draws import play_runs, runs_of
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW, Move, Transfer
from bot.engine.table import Table
from bot.notation.steps import is_from_waste, steps_of

_MOST_TABLES_KEPT = 400  # the longest game has a quarter of a million


class AsPlayed(NamedTuple):
    """Some moves in the player's own terms. To the player, the draws and the move of `s qs t1` are one step."""

    count_before: int  # what the table's count read before them
    count_after: int
    steps: tuple[tuple[Move, ...], ...]
    drew_first: bool = False  # whether the first step's command had already drawn, to bring up that step's card


class Replay:
    """`replay[n]` is the table after n single moves, draws included."""

    def __init__(self, start: Table, moves: Sequence[Move], command_ends: Container[int] = ()) -> None:
        """`command_ends` holds the number of each move that was the last of a command."""
        self.moves, self._command_ends = moves, command_ends
        self._spacing, self._kept = 1 + len(moves) // _MOST_TABLES_KEPT, [start]

    @classmethod
    def of(cls, history: History) -> "Replay":
        command_ends = set(accumulate(len(read_line(line)) for line in history.lines))
        return cls(history.table_after(0), history.moves(), command_ends)

    def __len__(self) -> int:
        return len(self.moves) + 1

    def __getitem__(self, played: int) -> Table:
        kept, spacing = self._kept, self._spacing
        while len(kept) <= played // spacing:
            kept.append(self._played_on(len(kept) - 1, len(kept) * spacing))
        return self._played_on(played // spacing, played)

    def count_after(self, played: int) -> int:
        """The table's own count, which leaves out draws in a one-deck game."""
        return count_of(self._kept[0].variant, self.moves[:played])

    def as_played(self, start: int, end: int) -> AsPlayed:
        """`moves[start:end]`. If they end among the draws of a command such as `s qs t1`, its move is added."""
        moves, last = self.moves, end
        while moves[last - 1] == DRAW and last < len(moves) and last not in self._command_ends:
            last += 1
        end = last if is_from_waste(moves[last - 1]) else end
        cuts = [start, *(cut for cut in range(start + 1, end) if cut in self._command_ends), end]
        steps = tuple(tuple(step) for at, cut in pairwise(cuts) for step in steps_of(moves[at:cut]))
        follows_draws = start > 0 and moves[start - 1] == DRAW and start not in self._command_ends
        drew_first = follows_draws and is_from_waste(moves[start]) and self[start - 1].stock_seen
        return AsPlayed(self.count_after(start), self.count_after(end), steps, drew_first)

    def _played_on(self, kept: int, played: int) -> Table:
        return play_runs(self._kept[kept], runs_of(self.moves[kept * self._spacing : played]))


def cards_moved(table: Table, line: Sequence[Move]) -> Iterator[tuple[Card, Transfer]]:
    """Each of a line's moves other than a draw, with the card that it moves."""
    for move in line:
        if isinstance(move, Transfer):
            yield table.view().lead_card(move), move
        table = table.play(move)


def moves_in_common(one: Sequence[Move], other: Sequence[Move]) -> int:
    """How many moves the two lines share before they part."""
    return sum(takewhile(bool, (first == second for first, second in zip(one, other, strict=False))))
