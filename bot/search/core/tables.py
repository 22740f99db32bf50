"""What searches remember, in tables of a fixed size: the positions visited, the lines tried, and the lines to try."""

import cython

from bot.search.core.arrays import Bits, BitSets, Flag, Int, Ints, Long, Longs, large_zeros, nogil, zeros
from bot.search.core.bits import NO_STEP, first_slot, hashed, is_entry_for, new_entry, unordered, unpacked
from bot.search.core.board import Board
from bot.search.core.constants import UNLIMITED
from bot.search.steps import Steps

ROOT = cython.declare(cython.int, 0)
NO_NODE = cython.declare(cython.int, -1)
LISTED_SLOTS = cython.declare(cython.int, 1024)


@cython.final
@cython.cclass
class Visited:
    """A hash table of the positions that a search has entered."""

    count: Int
    room: Int
    _slots: Int
    _entries: BitSets
    _first_used: Ints  # so that a short search can be forgotten without wiping the whole table

    def __init__(self, room: int) -> None:
        self._slots = 1 << (room + room // 4 + 8).bit_length()
        self._entries, self._first_used = large_zeros("Q", self._slots), zeros("i", LISTED_SLOTS)
        self.count, self.room = 0, room

    @nogil
    def clear(self) -> None:
        if self.count <= LISTED_SLOTS:
            for index in range(self.count):
                self._entries[self._first_used[index]] = 0
        else:
            for index in range(self._slots):
                self._entries[index] = 0
        self.count = 0

    @nogil
    def add(self, key: Bits, spent: Int) -> Flag:
        """Whether the key is new, or was last added with more `spent`. The caller stops once the room is used."""
        slot = self._slot_of(key)
        entry = new_entry(key, spent)
        if not self._entries[slot]:
            if self.count < LISTED_SLOTS:
                self._first_used[self.count] = slot
            self.count += 1
        elif self._entries[slot] <= entry:
            return False
        self._entries[slot] = entry
        return True

    @nogil
    def contains(self, key: Bits) -> Flag:
        return self._entries[self._slot_of(key)] != 0

    @nogil
    def visit(self, board: Board, key: Bits) -> Flag:
        """Adds a board with this key. It is not new if an earlier visit could draw every card that this board can."""
        return self.add(_with_beat(board, key), _spent(board))

    @nogil
    def has_visited(self, board: Board, key: Bits) -> Flag:
        """Whether `visit` would find the board not new."""
        key = _with_beat(board, key)
        entry = self._entries[self._slot_of(key)]
        return 0 < entry <= new_entry(key, _spent(board))

    @nogil
    def visit_exactly(self, board: Board) -> Flag:
        """For a search that counts draws, where every size of the waste is another position."""
        return self.add(unordered(board.key(False), hashed(256 * (board.turnovers + 1) + board.waste + 1000)), 0)

    @nogil
    def _slot_of(self, key: Bits) -> Int:
        slot = first_slot(key, self._slots)
        while self._entries[slot] and not is_entry_for(self._entries[slot], key):
            slot = slot + 1 if slot + 1 < self._slots else 0
        return slot


@nogil
def _with_beat(board: Board, key: Bits) -> Bits:
    """Boards share a key only if the draws of one board reach all that the draws of the other reach."""
    waste, draw = board.waste, board.rules.draw
    if board.stock_is_unseen():
        return unordered(key, hashed(waste + 1000))
    if draw == 1 or _is_between_passes(board):
        return key
    return unordered(key, hashed(draw * (board.turnovers + 1) + waste % draw + 2000))


@nogil
def _spent(board: Board) -> Int:
    """Of two boards that share a key, the board that has spent less reaches more."""
    if _is_between_passes(board):
        return 0
    return board.waste if board.turnovers == UNLIMITED else 256 * (255 - board.turnovers) + board.waste


@nogil
def _is_between_passes(board: Board) -> Flag:
    """Whether the rest of this pass shows only what the next pass shows for free."""
    return board.turnovers == UNLIMITED and (board.waste == board.talon_size or board.waste % board.rules.draw == 0)


@cython.final
@cython.cclass
class Tree:
    """Lines of play from one position. A node is a step and the node before it.

    No position is stored. To get to a node, the one board takes steps back until it is on that node's line, and then
    plays forward.
    """

    board: Board
    count: Int
    room: Int
    longest: Int  # line, in steps
    parent: Ints
    depth: Ints
    step: Longs
    length: Int  # of the line that the board has played
    path_node: Ints  # at each depth of that line. NO_NODE stands for a step that is in no node.
    path_step: Longs
    _climbed: Ints

    def __init__(self, board: Board, room: Int, longest: Int) -> None:
        self.board, self.room, self.longest = board, room, longest
        self.parent, self.depth, self.step = large_zeros("i", room), large_zeros("i", room), large_zeros("q", room)
        self.path_node, self.path_step = zeros("i", longest + 1), zeros("q", longest + 1)
        self._climbed = zeros("i", longest + 1)
        self.clear()

    def line_to(self, node: Int) -> Steps:
        self.go_to(node)
        return self.line()

    def line(self) -> Steps:
        """The steps that the board has played."""
        return tuple([unpacked(self.path_step[depth]) for depth in range(1, self.length + 1)])

    @nogil
    def clear(self) -> None:
        """The board as it stands becomes the root."""
        self.count, self.length, self.board.played = 1, 0, 0
        self.step[ROOT], self.path_step[0] = NO_STEP, NO_STEP

    @nogil
    def add(self, parent: Int, step: Long) -> Int:
        node = self.count
        self.parent[node], self.depth[node], self.step[node] = parent, self.depth[parent] + 1, step
        self.count += 1
        return node

    @nogil
    def last_step(self) -> Long:
        return self.path_step[self.length]

    @nogil
    def forward(self, step: Long, node: Int) -> None:
        self.board.play(step)
        self.length += 1
        self.path_node[self.length], self.path_step[self.length] = node, step

    @nogil
    def back(self) -> None:
        self.board.take_back(self.path_step[self.length])
        self.length -= 1

    @nogil
    def go_to(self, node: Int) -> None:
        climbed: Int = 0
        while self.depth[node] > self.length or self.path_node[self.depth[node]] != node:
            self._climbed[climbed] = node
            climbed, node = climbed + 1, self.parent[node]
        while self.length > self.depth[node]:
            self.back()
        while climbed:
            climbed -= 1
            self.forward(self.step[self._climbed[climbed]], self._climbed[climbed])


@cython.final
@cython.cclass
class Heap:
    """Gives back the smallest of its numbers first."""

    count: Int
    _items: Longs

    def __init__(self, room: Int) -> None:
        self._items, self.count = large_zeros("q", room + 1), 0

    @nogil
    def push(self, item: Long) -> None:
        at = self.count
        self.count += 1
        while at and self._items[(at - 1) // 2] > item:
            self._items[at], at = self._items[(at - 1) // 2], (at - 1) // 2
        self._items[at] = item

    @nogil
    def pop(self) -> Long:
        self.count -= 1
        smallest, item = self._items[0], self._items[self.count]
        at: Int = 0
        child: Int = 1
        while child < self.count:
            child += self._items[child + 1] < self._items[child]
            if self._items[child] >= item:
                break
            self._items[at], at, child = self._items[child], child, 2 * child + 1
        self._items[at] = item
        return smallest
