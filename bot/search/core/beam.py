"""Shortens a win. Of the positions that cost the same to reach, a beam search keeps only the furthest on."""

import cython

from bot.search.core.arrays import Flag, Int, Ints, Long, nogil, zeros
from bot.search.core.bits import draws_in, first_in, kind_in, packed, pair, second_in
from bot.search.core.board import Board
from bot.search.core.constants import SPLIT, TAKE_BACK
from bot.search.core.moves import Moves
from bot.search.core.tables import NO_NODE, ROOT, Heap, Tree, Visited
from bot.search.steps import Steps

ONE_MOVE = cython.declare(cython.longlong, 2**20)  # more than any distance, so that the heap sorts by cost first


@cython.final
@cython.cclass
class Beam:
    """The positions of the given win never fall off the beam, so there is always a way through."""

    board: Board
    _moves: Moves
    _tree: Tree
    _heap: Heap
    _visited: Visited
    _on_course: Visited
    _entered: Ints  # for each cost
    _width: Int
    _draws_count: Flag

    def __init__(self, board: Board, win: Steps, width: Int, draws_count: Flag, room: Int) -> None:
        self.board, self._moves, self._width, self._draws_count = board, Moves(board, False), width, draws_count
        self._tree, self._heap = Tree(board, room, len(board.history) // 4), Heap(room)
        self._visited, self._on_course = Visited(room // 4), Visited(len(win) + 1)
        self._on_course.add(board.key(False), 0)
        for step in win:
            self._tree.forward(packed(step), NO_NODE)
            self._on_course.add(board.key(False), 0)
        self._tree.go_to(ROOT)
        self._entered = zeros("i", 1 + sum([1 + step.draws * draws_count for step in win]))

    def shorter_win(self) -> Steps | None:
        """None if the room ran out first."""
        won: Flag
        with cython.nogil:
            won = self._search()
        return self._tree.line() if won else None

    @nogil
    def _search(self) -> Flag:
        self._heap.push(pair(0, ROOT))
        while self._heap.count and self._visited.count < self._visited.room:
            item = self._heap.pop()
            cost, distance = first_in(item) // ONE_MOVE, first_in(item) % ONE_MOVE
            if distance and self._entered[cost] >= self._width:
                continue
            self._tree.go_to(second_in(item))
            if self.board.is_won():
                return True
            if self._visited.visit_exactly(self.board):
                self._entered[cost] += distance > 0
                self._expand(second_in(item), cost, distance == 0)
        return False

    @nogil
    def _expand(self, node: Int, cost: Long, is_on_course: Flag) -> None:
        if self._tree.length == self._tree.longest:
            return
        for index in range(self._moves.list_all()):
            step = self._moves.steps[index]
            total: Long = cost + 1 + draws_in(step) * self._draws_count
            is_aimless: Flag = not is_on_course and (kind_in(step) == SPLIT or kind_in(step) == TAKE_BACK)
            if is_aimless or total >= len(self._entered) or self._tree.count == self._tree.room:
                continue
            self.board.play(step)
            stays: Flag = is_on_course and self._on_course.contains(self.board.key(False))
            distance: Long = 0 if stays else 1 + 256 * self._distance() + draws_in(step)
            self.board.take_back(step)
            self._heap.push(pair(total * ONE_MOVE + distance, self._tree.add(node, step)))

    @nogil
    def _distance(self) -> Int:
        """How far the board is from a win. Where draws count, a card is better off on the tableau than in the talon."""
        face_up: Int = 0
        for pile in range(self.board.rules.piles):
            face_up += self.board.face_up(pile)
        if self._draws_count:
            return 9 * self.board.left_to_turn_up() + 7 * self.board.talon_size + 4 * face_up
        return 9 * self.board.left_to_turn_up() + 8 * (self.board.talon_size + face_up)
