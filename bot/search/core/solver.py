"""The search for a win with every card known. It ends only when it has won, or has tried everything.

It makes short depth-first dives. The positions where a dive left steps untried go into buckets, by how many cards are
still to be turned up and drawn. The next dive starts from a random bucket, so that one early mistake can't swallow the
whole search.
"""

import cython

from bot.search.core.arrays import Flag, Int, Ints, Long, Longs, large_zeros, nogil, zeros
from bot.search.core.bits import TURNS_UP, draws_in, has, kind_in, place_in, random_below
from bot.search.core.board import Board
from bot.search.core.constants import KINDS, UNLIMITED
from bot.search.core.moves import Moves
from bot.search.core.tables import NO_NODE, ROOT, Tree, Visited
from bot.search.steps import StepKind, Steps

SEARCHING = cython.declare(cython.int, 0)
WON = cython.declare(cython.int, 1)
LOST = cython.declare(cython.int, 2)
OUT_OF_ROOM = cython.declare(cython.int, 3)

BUCKETS = cython.declare(cython.int, 1024)
ALL_STEPS = cython.declare(cython.int, 1_000_000)
DIVE = cython.declare(cython.int, 100)
DIVE_GROWTH = cython.declare(cython.int, 500)

# Which steps a dive tries first: (while there are cards to turn up, afterwards). The lowest number goes first.
_ORDER = {
    StepKind.RESERVE_HOME: (1, 0),
    StepKind.RESERVE_BUILD: (1, 0),
    StepKind.TALON_HOME: (2, 0),
    StepKind.TALON_BUILD: (2, 2),
    StepKind.TALON_SPACE: (2, 3),
    StepKind.TOP_HOME: (3, 1),
    StepKind.LAST_HOME: (2, 0),
    StepKind.WHOLE_PILE: (2, 2),
    StepKind.UNCOVER: (3, 4),
    StepKind.SPLIT: (5, 5),
    StepKind.BRIDGE: (3, 6),
    StepKind.TAKE_BACK: (6, 7),
    StepKind.DRAW: (7, 7),
}


@cython.final
@cython.cclass
class Solver:
    board: Board
    moves: Moves
    tree: Tree
    positions: Long  # entered since `restart`
    outcome: Int
    _visited: Visited
    _order: Ints
    _todo: Longs  # the untried steps of each position on the dive's line, the most promising last
    _todo_order: Ints
    _todo_end: Ints  # for each depth
    _untried: Ints  # for each node in a bucket, how many of its steps are left
    _next_in_bucket: Ints
    _bucket_first: Ints
    _bucket_last: Ints
    _stocked: Ints  # the buckets that hold a node
    _stocked_count: Int
    _too_deep: Flag

    def __init__(self, board: Board, room: Int, longest: Int, merge_twins: Flag) -> None:
        """`room` is for positions, and `longest` is the longest line that the board can play."""
        self.board, self.moves, self._visited = board, Moves(board, merge_twins), Visited(room)
        self.tree = Tree(board, min(room, room // 16 + 50_000) + longest, longest)
        self._untried, self._next_in_bucket = large_zeros("i", self.tree.room), large_zeros("i", self.tree.room)
        self._todo = large_zeros("q", 32 * longest + len(self.moves.steps))
        self._todo_order, self._todo_end = zeros("i", len(self.moves.steps)), zeros("i", longest + 2)
        self._bucket_first, self._bucket_last = zeros("i", BUCKETS), zeros("i", BUCKETS)
        self._stocked, self._stocked_count, self._order = zeros("i", BUCKETS), 0, zeros("i", 2 * KINDS)
        for bucket in range(BUCKETS):
            self._bucket_first[bucket] = NO_NODE
        for kind, (early, late) in _ORDER.items():
            self._order[kind], self._order[KINDS + kind] = early, late
        self.restart()

    def advance(self, positions: Int) -> Flag:
        """Searches about that many more positions. Returns whether the search is over."""
        with cython.nogil:
            self.outcome = self.run(self.positions + positions)
        return self.outcome != SEARCHING

    def win(self) -> Steps | None:
        return self.tree.line() if self.outcome == WON else None

    def tried_everything(self) -> Flag:
        return self.outcome == LOST

    def is_proof(self) -> Flag:
        """Whether having tried everything proves that there is no win."""
        return not (self.moves.merge_twins and self.moves.met_circle)

    def searched(self) -> Long:
        return self.positions

    @nogil
    def restart(self) -> None:
        """Starts again from the board as it stands."""
        self.tree.clear()
        self._visited.clear()
        for index in range(self._stocked_count):
            self._bucket_first[self._stocked[index]] = NO_NODE
        self._stocked_count, self.positions, self._too_deep, self.outcome = 0, 0, False, SEARCHING
        self._visited.visit(self.board, self.board.key(self.moves.merge_twins))
        self._put_in_bucket(ROOT, ALL_STEPS)

    @nogil
    def run(self, until: Long) -> Int:
        while not self.board.is_won():
            if not self._stocked_count:
                return OUT_OF_ROOM if self._too_deep else LOST
            if self._visited.count >= self._visited.room or self.tree.count + self.tree.longest >= self.tree.room:
                return OUT_OF_ROOM
            if self.positions >= until:
                return SEARCHING
            self._dive(self._take_from_bucket())
        return WON

    @nogil
    def _dive(self, node: Int) -> None:
        """Ends on a won board, or with everything that it left untried in the buckets."""
        self.tree.go_to(node)
        start = self.tree.length
        self._todo_end[start] = 0
        self._list_steps(self._untried[node])
        # Longer dives leave fewer nodes behind. Once every card is turned up a win is likely, so the dive goes further.
        patience: Long = 4 * (DIVE + self.positions // DIVE_GROWTH)
        while patience > 0 and self._has_room():
            depth = self.tree.length
            if self._todo_end[depth + 1] == self._todo_end[depth]:
                if depth == start:
                    return
                self.tree.back()
                continue
            self._todo_end[depth + 1] -= 1
            step = self._todo[self._todo_end[depth + 1]]
            self.tree.forward(step, NO_NODE)
            if self.board.is_won():
                return
            if self.moves.is_midway(step) or self._visited.visit(self.board, self.board.key(self.moves.merge_twins)):
                self.positions += 1
                patience -= 4 if self._list_steps(ALL_STEPS) else 1
            else:
                self.tree.back()
        self._keep_untried(start)

    @nogil
    def _has_room(self) -> Flag:
        has_room_for_steps: Flag = self._todo_end[self.tree.length + 1] <= 32 * self.tree.longest
        return has_room_for_steps and self._visited.count < self._visited.room

    @nogil
    def _list_steps(self, most: Int) -> Flag:
        """Puts the position's `most` least promising steps on `_todo`. Returns whether cards are left to turn up."""
        depth = self.tree.length
        is_early: Flag = self.board.left_to_turn_up() > 0
        start, count = self._todo_end[depth], self.moves.list_useful(self.tree.last_step())
        if depth == self.tree.longest:
            self._too_deep, count = True, 0
        for index in range(count):
            step, at = self.moves.steps[index], index
            order = self._order_of(step, is_early)
            while at and self._todo_order[at - 1] <= order:
                self._todo_order[at], self._todo[start + at] = self._todo_order[at - 1], self._todo[start + at - 1]
                at -= 1
            self._todo_order[at], self._todo[start + at] = order, step
        self._todo_end[depth + 1] = start + min(count, most)
        return is_early

    @nogil
    def _order_of(self, step: Long, is_early: Flag) -> Int:
        if has(step, TURNS_UP):
            return 0
        order = self._order[kind_in(step) if is_early else KINDS + kind_in(step)]
        if self.board.turnovers != UNLIMITED:
            return 256 * draws_in(step) + order + 1 if order < 5 else 70_000 + order  # a card passed over may be lost
        # Taking a late talon card leaves the earlier cards where the draws reach them.
        return 256 * order + 256 - place_in(step)

    @nogil
    def _keep_untried(self, start: Int) -> None:
        for depth in range(start + 1, self.tree.length + 1):
            self.tree.path_node[depth] = self.tree.add(self.tree.path_node[depth - 1], self.tree.path_step[depth])
        while True:
            depth = self.tree.length
            if untried := self._todo_end[depth + 1] - self._todo_end[depth]:
                self._put_in_bucket(self.tree.path_node[depth], untried)
            if depth == start:
                return
            self.tree.back()

    @nogil
    def _put_in_bucket(self, node: Int, untried: Int) -> None:
        """At either end by chance, which is as good as taking nodes out at random."""
        bucket: Int = (self.board.left_to_turn_up() * 37 + self.board.talon_size) % BUCKETS
        self._untried[node], self._next_in_bucket[node] = untried, NO_NODE
        if self._bucket_first[bucket] == NO_NODE:
            self._bucket_first[bucket], self._bucket_last[bucket] = node, node
            self._stocked[self._stocked_count] = bucket
            self._stocked_count += 1
        elif random_below(self.positions + node, 2):
            self._next_in_bucket[node], self._bucket_first[bucket] = self._bucket_first[bucket], node
        else:
            self._next_in_bucket[self._bucket_last[bucket]] = node
            self._bucket_last[bucket] = node

    @nogil
    def _take_from_bucket(self) -> Int:
        index = random_below(self.positions + self.tree.count, self._stocked_count)
        bucket = self._stocked[index]
        node = self._bucket_first[bucket]
        self._bucket_first[bucket] = self._next_in_bucket[node]
        if self._bucket_first[bucket] == NO_NODE:
            self._stocked_count -= 1
            self._stocked[index] = self._stocked[self._stocked_count]
        return node
