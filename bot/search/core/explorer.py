"""The search for the cheapest ways to a near goal, such as the next card that turns up."""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Ints, Long, nogil, zeros
from bot.search.core.bits import (
    FORCED,
    NO_STEP,
    TURNS_UP,
    card_in,
    draws_in,
    first_in,
    has,
    hashed,
    holds,
    is_from_talon,
    kind_in,
    only,
    pair,
    second_in,
    source_in,
    target_in,
)
from bot.search.core.board import Board
from bot.search.core.constants import BRIDGE, DECK, DRAW, NO_PILE, TAKE_BACK
from bot.search.core.moves import Moves
from bot.search.core.tables import ROOT, Heap, Tree, Visited
from bot.search.steps import Steps

STEPS_A_POSITION = cython.declare(cython.int, 12)  # the room that is set aside, on average
A_STEP = cython.declare(cython.int, 4096)  # in draws, so that draws only break ties


@cython.cclass
class Explorer:
    """Enters positions cheapest first, and collects the lines that meet the goal. These are its *ends*.

    This class counts steps, and its goal is to turn up a card. Subclasses change `price` and `is_goal`.
    """

    board: Board
    moves: Moves
    tree: Tree
    prunes: Flag  # if so, it may miss the shortest way, though it never misses every way
    ends: Ints
    end_count: Int
    positions: Long  # entered in all its searches
    sent_home: Bits  # the cards that went home on some line
    is_complete: Flag  # whether the last search tried every line that is short enough
    met_longest: Flag
    _visited: Visited
    _heap: Heap

    def __init__(self, board: Board, room: Int, longest: Int, prunes: Flag) -> None:
        """`room` is for positions, and `longest` is the most steps in a line."""
        self.board, self.moves, self.prunes, self.positions = board, Moves(board, prunes), prunes, 0
        self.tree = Tree(board, STEPS_A_POSITION * room + len(self.moves.steps), longest)
        self._visited, self._heap, self.ends = Visited(room), Heap(self.tree.room), zeros("i", min(room, 1000))

    def ways(self, enough: Int) -> list[Steps]:
        """Up to that many lines that meet the goal, cheapest first."""
        with cython.nogil:
            self.search(self._visited.room, self._visited.room, enough)
        return [self.tree.line_to(self.ends[index]) for index in range(self.end_count)]

    def tried_every_short_line(self) -> Flag:
        return self.is_complete and not (self.moves.merge_twins and self.moves.met_circle)

    def tried_everything(self) -> Flag:
        return self.tried_every_short_line() and not self.met_longest

    def searched(self) -> Long:
        return self.positions

    def cards_sent_home(self) -> set[int]:
        return {card for card in range(DECK) if holds(self.sent_home, card)}

    @nogil
    def price(self, step: Long, last: Long) -> Int:
        return A_STEP + draws_in(step)

    @nogil
    def is_goal(self, step: Long) -> Flag:
        """The step has just been played."""
        return has(step, TURNS_UP)

    @nogil
    def reach_goal(self, node: Int) -> None:
        self.ends[self.end_count] = node
        self.end_count += 1

    @nogil
    def enter(self, node: Int) -> None:
        """Called for each position that doesn't meet the goal."""

    @nogil
    def search(self, most: Int, most_once_found: Int, enough: Int) -> None:
        """From the board as it stands. It enters at most so many positions, and stops at `enough` ends."""
        self.tree.clear()
        self._visited.clear()
        self._heap.count, self.end_count, self.sent_home = 0, 0, 0
        self.is_complete, self.met_longest = True, False
        self._visited.visit(self.board, self.board.key(self.moves.merge_twins))
        self._expand(ROOT, 0)
        entered: Int = 0
        while self._heap.count:
            has_room: Flag = self._visited.count < self._visited.room and self.end_count < min(enough, len(self.ends))
            if not has_room or entered >= (most_once_found if self.end_count else most):
                self.is_complete = False
                break
            item = self._heap.pop()
            entered += self._try(second_in(item), first_in(item))
        self.positions += entered

    @nogil
    def _try(self, node: Int, cost: Long) -> Flag:
        """Returns whether the position was new."""
        self.tree.go_to(node)
        step = self.tree.step[node]
        if self.is_goal(step):
            # The same cards can lie the same way without the goal having been met, so an end has a key of its own.
            if not self._visited.visit(self.board, hashed(self.board.key(self.moves.merge_twins))):
                return False
            self.reach_goal(node)
            return True
        is_midway: Flag = self.prunes and self.moves.is_midway(step)
        if not is_midway and not self._visited.visit(self.board, self.board.key(self.moves.merge_twins)):
            return False
        if target_in(step) == NO_PILE:
            self.sent_home |= only(card_in(step))
        self.enter(node)
        self._expand(node, cost)
        return True

    @nogil
    def _expand(self, node: Int, cost: Long) -> None:
        last = self.tree.step[node]
        count = self.moves.list_useful(last) if self.prunes else self.moves.list_all()
        if self.tree.length == self.tree.longest:
            self.met_longest = self.met_longest or count > 0
            return
        if self.tree.count + count > self.tree.room:
            self.is_complete = False
            return
        for index in range(count):
            step = self.moves.steps[index]
            if not (self.prunes and has(step, TURNS_UP) and can_wait(last, step)):
                self._heap.push(pair(cost + self.price(step, last), self.tree.add(node, step)))


@nogil
def leads_to(last: Long, step: Long) -> Flag:
    """Whether the last step may have made this one possible."""
    if is_from_talon(last) and (is_from_talon(step) or kind_in(step) == DRAW):
        return True
    if source_in(step) != NO_PILE and source_in(step) == source_in(last):
        return True
    if target_in(step) != NO_PILE:
        is_next_back: Flag = BRIDGE <= kind_in(step) <= TAKE_BACK and card_in(step) == card_in(last) - 4
        return is_next_back or target_in(step) == target_in(last) or target_in(step) == source_in(last)
    if kind_in(step) == DRAW:
        return False
    return card_in(step) == card_in(last) + (4 if target_in(last) == NO_PILE else 0)


@nogil
def can_wait(last: Long, step: Long) -> Flag:
    """Whether the last step could as well be played after this one, when the new card has been seen."""
    return last != NO_STEP and not has(last, FORCED | TURNS_UP) and not leads_to(last, step)


@cython.final
@cython.cclass
class ProgressExplorer(Explorer):
    """Its goal is to turn up a card or to play from the talon. It also notes the line that gets most cards home."""

    _best_node: Int
    _fewest_left: Int

    def __init__(self, board: Board, room: Int, longest: Int) -> None:
        Explorer.__init__(self, board, room, longest, False)
        self._best_node, self._fewest_left = ROOT, self._on_tableau()

    def most_home(self) -> Steps:
        return self.tree.line_to(self._best_node)

    @nogil
    def is_goal(self, step: Long) -> Flag:
        return has(step, TURNS_UP) or is_from_talon(step)

    @nogil
    def enter(self, node: Int) -> None:
        if self._on_tableau() < self._fewest_left:
            self._best_node, self._fewest_left = node, self._on_tableau()

    @nogil
    def _on_tableau(self) -> Int:
        count: Int = 0
        for pile in range(self.board.rules.piles):
            count += self.board.size[pile]
        return count


@cython.final
@cython.cclass
class WinExplorer(Explorer):
    """Its goal is a win. That is for small dead ends, whose every position is worth a look."""

    @nogil
    def is_goal(self, step: Long) -> Flag:
        return self.board.is_won()


@cython.final
@cython.cclass
class ClearingExplorer(Explorer):
    """Its goal is to leave no card in the reserve, and no card face down."""

    @nogil
    def is_goal(self, step: Long) -> Flag:
        return not self.board.left_to_turn_up()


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
