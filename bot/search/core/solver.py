"""The search for a win with every card known. It ends only when it has won, or has tried everything.

It makes short depth-first dives. The positions where a dive left steps untried go into buckets, by how far the game has
come. The next dive starts from a random bucket, so that one early mistake can't swallow the whole search.
"""

import cython

from bot.search.core.arrays import Flag, Int, Ints, Long, Longs, large_zeros, nogil, zeros
from bot.search.core.bits import TURNS_UP, draws_in, has, is_from_talon, kind_in, place_in, random_below
from bot.search.core.board import Board
from bot.search.core.buckets import Buckets
from bot.search.core.constants import KINDS, LOST, OUT_OF_ROOM, SEARCHING, UNLIMITED, WON
from bot.search.core.easier import EasierGame
from bot.search.core.moves import Moves
from bot.search.core.tables import NO_NODE, ROOT, Tree, Visited
from bot.search.steps import StepKind, Steps

ALL_STEPS = cython.declare(cython.int, 1_000_000)
DIVE = cython.declare(cython.int, 100)  # in positions
DIVE_IN_LIMITED_PASSES = cython.declare(cython.int, 30)
DIVE_GROWTH = cython.declare(cython.int, 500)  # dives grow by a position for so many that have been searched
NODES_A_GROWTH = cython.declare(cython.int, 25)  # or for so many nodes of the tree
QUESTION = cython.declare(cython.int, 2_000)  # how many positions the easier game may search for one answer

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
    _buckets: Buckets
    _too_deep: Flag
    _easier: EasierGame | None

    def __init__(self, board: Board, room: Int, longest: Int, merge_twins: Flag) -> None:
        """`room` is for positions, and `longest` is the longest line that the board can play."""
        self.board, self.moves, self._visited = board, Moves(board, merge_twins), Visited(room)
        self.tree = Tree(board, min(room, room // 16 + 50_000) + longest, longest)
        self._untried, self._buckets = large_zeros("i", self.tree.room), Buckets(self.tree.room)
        self._todo = large_zeros("q", 32 * longest + len(self.moves.steps))
        self._todo_order, self._todo_end = zeros("i", len(self.moves.steps)), zeros("i", longest + 2)
        self._order = zeros("i", 2 * KINDS)
        for kind, (early, late) in _ORDER.items():
            self._order[kind], self._order[KINDS + kind] = early, late
        self._easier = None
        self.restart()

    def consult(self, easier: EasierGame) -> None:
        """From now on, it skips the positions that are lost in this easier game, which must be on the same board."""
        self._easier = easier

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
        self._buckets.clear()
        self.positions, self._too_deep, self.outcome = 0, False, SEARCHING
        self._visited.visit(self.board, self.board.key(self.moves.merge_twins))
        self._put_in_bucket(ROOT, ALL_STEPS)

    @nogil
    def run(self, until: Long) -> Int:
        while not self.board.is_won():
            if self._buckets.is_empty():
                return OUT_OF_ROOM if self._too_deep else LOST
            if self._visited.count >= self._visited.room or self.tree.count + self.tree.longest >= self.tree.room:
                return OUT_OF_ROOM
            if self.positions >= until:
                return SEARCHING
            self._dive(self._buckets.take(self.positions + self.tree.count))
        return WON

    @nogil
    def _dive(self, node: Int) -> None:
        """Ends on a won board, or with everything that it left untried in the buckets."""
        self.tree.go_to(node)
        start = self.tree.length
        self._todo_end[start] = 0
        self._list_steps(self._untried[node])
        # Longer dives leave fewer nodes behind. Once every card is turned up a win is likely, so the dive goes further.
        dive: Int = DIVE if self.board.turnovers == UNLIMITED else DIVE_IN_LIMITED_PASSES
        patience: Long = 4 * (dive + max(self.positions // DIVE_GROWTH, self.tree.count // NODES_A_GROWTH))
        most: Long = self.positions + 4 * patience  # the easier game's positions count too
        while patience > 0 and self.positions < most and self._has_room():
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
                if self._is_hopeless(step):
                    self.tree.back()
                else:
                    patience -= 4 if self._list_steps(ALL_STEPS) else 1
            else:
                self.tree.back()
        self._keep_untried(start)

    @nogil
    def _is_hopeless(self, step: Long) -> Flag:
        """The step has just been played. Other kinds of step seldom change the easier game's answer."""
        if self._easier is None or not (has(step, TURNS_UP) or is_from_talon(step)):
            return False
        before = self._easier.positions
        self._easier.decide(QUESTION)
        self.positions += self._easier.positions - before
        return self._easier.outcome == LOST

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
            # A card that is passed over may be lost, so near cards come first. Splits and take-backs count as 3 draws.
            return 256 * (draws_in(step) if order < 5 else 3) + order + 1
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
        """Within a bucket the order is random. With limited passes, it leans towards a small waste."""
        self._untried[node] = untried
        left, talon = self.board.left_to_turn_up(), self.board.talon_size
        luck = random_below(self.positions + node, 1024)
        if self.board.turnovers == UNLIMITED:
            self._buckets.add(node, 37 * left + talon, luck)
        else:
            stock: Int = talon - self.board.waste
            self._buckets.add(node, 37 * left + stock + 101 * self.board.turnovers, 384 * talon + luck)
