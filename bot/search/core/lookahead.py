"""Short play with several decks: the cheapest way through the next few draws.

The lines that it compares have all made the same draws, and differ in the moves of cards that they made on the way.
"""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Long, Longs, nogil, zeros
from bot.search.core.bits import draws_in, holds, kind_in, new_step, only, pair, second_in
from bot.search.core.board import Board
from bot.search.core.constants import DECK, DRAW, HIDDEN, NO_PILE, SPLIT
from bot.search.core.moves import Moves
from bot.search.core.tables import ROOT, Heap, Tree, Visited
from bot.search.steps import Steps

LINES_KEPT = cython.declare(cython.int, 6)
POSITIONS_A_DRAW = cython.declare(cython.int, 20)

# The estimate is in thousandths of a move, and was tuned for the lowest count with four decks. A card costs the moves
# that take it home and, in the talon, its share of the draws.
A_MOVE = cython.declare(cython.int, 1000)
IN_RESERVE = cython.declare(cython.int, 3000)
IN_TALON = cython.declare(cython.int, 2300)
IN_TABLEAU = cython.declare(cython.int, 1350)
A_SPACE = cython.declare(cython.int, -550)
CARD_WANTED = cython.declare(cython.int, -450)  # for each different card that could go home
PAIR_WANTED = cython.declare(cython.int, -400)  # for each pair of twins that could be built
HIGH_TOP = cython.declare(cython.int, 14)  # a high card on a pile is slow to leave it
WRAPPED = cython.declare(cython.int, 1000)  # and slower still over a card of the base rank
UNEVEN = cython.declare(cython.int, 7)  # on the square of each foundation's height, so that the lowest are built first
HEADROOM = cython.declare(cython.int, 100_000)  # keeps every outlook above zero


@cython.final
@cython.cclass
class Lookahead:
    board: Board
    _moves: Moves
    _tree: Tree
    _heap: Heap
    _kept: Heap
    _visited: Visited
    _lines: Longs  # the best so far, as pairs of outlook and node
    _line_count: Int

    def __init__(self, board: Board, most_draws: Int) -> None:
        self.board, self._moves, self._lines = board, Moves(board, False), zeros("q", LINES_KEPT)
        room = (most_draws + 1) * POSITIONS_A_DRAW * 64
        self._tree, self._visited = Tree(board, room, len(board.history) // 4), Visited(POSITIONS_A_DRAW)
        self._heap, self._kept = Heap(room), Heap(POSITIONS_A_DRAW)
        self._push(ROOT)
        self._play_on()

    def draw(self, times: Int) -> None:
        """Carries the best lines that many draws further."""
        with cython.nogil:
            for _ in range(times):
                self._draw()

    def best_line(self) -> Steps:
        """Its draws are steps of their own."""
        return self._tree.line_to(second_in(self._lines[0]))

    @nogil
    def _draw(self) -> None:
        self._heap.count = 0
        for index in range(self._line_count):
            node = second_in(self._lines[index])
            self._tree.go_to(node)
            if self.board.talon_size and self._has_room():
                node = self._tree.add(node, new_step(DRAW, HIDDEN, NO_PILE, 0, NO_PILE, 1))
            self._push(node)
        self._play_on()

    @nogil
    def _play_on(self) -> None:
        """Keeps the best of the lines on the heap, and of the lines that go on from them without a draw."""
        self._visited.clear()
        self._kept.count = 0
        while self._heap.count and self._kept.count < POSITIONS_A_DRAW:
            item = self._heap.pop()
            self._tree.go_to(second_in(item))
            if self._visited.visit_exactly(self.board):
                self._kept.push(item)
                self._expand(second_in(item))
        self._line_count = min(LINES_KEPT, self._kept.count)
        for index in range(self._line_count):
            self._lines[index] = self._kept.pop()

    @nogil
    def _expand(self, node: Int) -> None:
        for index in range(self._moves.list_all()):
            step = self._moves.steps[index]
            if not draws_in(step) and kind_in(step) < SPLIT and self._has_room():
                self._push(self._tree.add(node, step))

    @nogil
    def _has_room(self) -> Flag:
        return self._tree.count < self._tree.room and self._tree.length + 1 < self._tree.longest

    @nogil
    def _push(self, node: Int) -> None:
        self._tree.go_to(node)
        self._heap.push(pair(HEADROOM + A_MOVE * self._tree.length + estimate(self.board), node))


def moves_left(board: Board) -> float:
    """Roughly how many moves a win still needs. Only the differences between positions mean anything."""
    return estimate(board) / float(A_MOVE)


@nogil
def estimate(board: Board) -> Long:
    left: Long = IN_RESERVE * board.reserve_size + IN_TALON * board.talon_size
    counted: Bits = 0
    for index in range(4 * board.rules.decks):
        card = board.foundations[index]
        left += UNEVEN * (card // 4) * (card // 4) + CARD_WANTED * (card < DECK and not holds(counted, card))
        counted |= only(card)
    counted = 0
    for pile in range(board.rules.piles):
        left += IN_TABLEAU * board.size[pile] if board.size[pile] else A_SPACE
        if board.size[pile] and (card := board.top(pile)) != HIDDEN:
            left += HIGH_TOP * (card - DECK // 2) + WRAPPED * (board.face_up(pile) > board.card_at(pile, 0) // 4 + 1)
            left += PAIR_WANTED * (not holds(counted, board.rules.first_child[card]))
            counted |= only(board.rules.first_child[card])
    return left
