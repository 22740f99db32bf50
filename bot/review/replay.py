"""Every table of a game, without holding them all: the longest game has a quarter of a million."""

from collections.abc import Sequence
from itertools import takewhile

from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import Move
from bot.engine.table import Table

_MOST_KEPT = 400


class Replay:
    """`replay[n]` is the table after n moves."""

    def __init__(self, start: Table, moves: Sequence[Move]) -> None:
        self.moves, self._pitch, self._kept = moves, 1 + len(moves) // _MOST_KEPT, [start]

    def __len__(self) -> int:
        return len(self.moves) + 1

    def __getitem__(self, played: int) -> Table:
        kept, pitch = self._kept, self._pitch
        while len(kept) <= played // pitch:
            kept.append(self._onward(len(kept) - 1, len(kept) * pitch))
        return self._onward(played // pitch, played)

    def _onward(self, kept: int, played: int) -> Table:
        return play_runs(self._kept[kept], runs_of(self.moves[kept * self._pitch : played]))


def moves_in_common(one: Sequence[Move], other: Sequence[Move]) -> int:
    return sum(takewhile(bool, (first == second for first, second in zip(one, other, strict=False))))
