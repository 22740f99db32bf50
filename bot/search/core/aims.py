"""Explorers for two goals that only puzzles set."""

import cython

from bot.search.core.arrays import Flag, Int, Long, nogil
from bot.search.core.bits import card_in, target_in
from bot.search.core.board import Board
from bot.search.core.constants import NO_PILE
from bot.search.core.explorer import Explorer


@cython.final
@cython.cclass
class HomeExplorer(Explorer):
    """Its goal is to send one card home."""

    _card: Int

    def __init__(self, board: Board, room: Int, longest: Int, card: Int) -> None:
        Explorer.__init__(self, board, room, longest, False)
        self._card = card

    @nogil
    def is_goal(self, step: Long) -> Flag:
        return target_in(step) == NO_PILE and card_in(step) == self._card


@cython.final
@cython.cclass
class ClearingExplorer(Explorer):
    """Its goal is to leave no card in the reserve, or face down."""

    @nogil
    def is_goal(self, step: Long) -> Flag:
        return not self.board.left_to_turn_up()
