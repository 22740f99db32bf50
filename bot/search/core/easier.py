"""Easier games, which tell the solver where not to look.

An easier game allows everything that the real game allows, and more. So a position that is lost there is lost in the
real game too. It also ignores most details, so it has far fewer positions to search.
"""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Long, nogil
from bot.search.core.bits import hashed
from bot.search.core.board import Board
from bot.search.core.constants import DECK, LOST, SEARCHING, WON
from bot.search.core.rules import Rules
from bot.search.core.tables import Visited


@cython.cclass
class EasierGame:
    """It remembers every position that it decides. So a search that was cut short goes on when it is asked again."""

    board: Board  # a search leaves it as it found it
    rules: Rules
    positions: Long  # entered in all its searches
    known: Visited
    outcome: Int  # of the last search
    _until: Long

    def __init__(self, board: Board, room: Int) -> None:
        self.board, self.rules, self.known, self.positions = board, board.rules, Visited(room + 4 * DECK), 0
        self.outcome = SEARCHING

    def advance(self, positions: Int) -> Flag:
        """Searches that many more positions. Returns whether the board as it stands is decided."""
        with cython.nogil:
            self.decide(positions)
        return self.outcome != SEARCHING

    def is_lost(self) -> Flag:
        return self.outcome == LOST

    def searched(self) -> Long:
        return self.positions

    @nogil
    def decide(self, positions: Int) -> None:
        if self._is_full():
            self.known.clear()
        self._until = self.positions + positions
        self.outcome = self.search_board()

    @nogil
    def search_board(self) -> Int:
        """WON or LOST, or SEARCHING if `may_enter` said no."""
        return SEARCHING

    @nogil
    def _is_full(self) -> Flag:
        return self.known.count + 4 * DECK >= self.known.room  # each position on the current line may yet be added

    @nogil
    def may_enter(self) -> Flag:
        self.positions += 1
        return self.positions <= self._until and not self._is_full()

    @nogil
    def recall(self, key: Bits) -> Int:
        return LOST if self.known.contains(key) else WON if self.known.contains(hashed(key)) else SEARCHING

    @nogil
    def remember(self, key: Bits, outcome: Int) -> Int:
        if outcome != SEARCHING:
            self.known.add(key if outcome == LOST else hashed(key), 0)
        return outcome
