"""Play by habit, with no plan. It grades deals, tells what is routine, and finds the moves of `finish`."""

from typing import Any

import cython

from bot.search.core.arrays import Bits, Flag, Int, Ints, Long, Longs, large_zeros, nogil, zeros
from bot.search.core.bits import (
    INTO_SPACE,
    TURNS_UP,
    card_in,
    draws_in,
    has,
    is_from_talon,
    kind_in,
    new_step,
    place_in,
    random_below,
    source_in,
    target_in,
)
from bot.search.core.board import Board
from bot.search.core.constants import DRAW, HIDDEN, KINDS, LAST_HOME, NO_PILE, UNLIMITED, WHOLE_PILE
from bot.search.core.explorer import Explorer
from bot.search.core.moves import Moves
from bot.search.core.tables import NO_NODE, Tree, Visited
from bot.search.steps import Steps

NEVER = cython.declare(cython.int, -1)


@cython.final
@cython.cclass
class PlainPlayer:
    """Plays the step that it likes best. From a dead end it steps back, if it has second thoughts left."""

    board: Board
    gave_up: Flag
    _moves: Moves
    _tree: Tree
    _visited: Visited
    _liking: Ints  # for each kind of step, 0 for the best liked
    _nearest_first: Flag
    _home_first: Flag
    _only_home: Flag
    _looks_first: Flag
    _random_ties: Flag
    _overlooks: Int
    _second_thoughts: Int
    _dead_ends: Int
    _dice: Bits
    _steps: Longs  # of each position on the line, the best liked first
    _orders: Longs

    def __init__(self, board: Board, habit: Any, room: Int) -> None:
        """`habit` is a `bot.search.habits.Habit`."""
        self.board, self._moves, self._visited = board, Moves(board, False), Visited(room)
        self._tree, self._liking = Tree(board, 1, len(board.history) // 4), zeros("i", KINDS)
        self._orders = zeros("q", len(self._moves.steps))
        self._steps = large_zeros("q", len(self._orders) * (self._tree.longest + 1))
        for kind in range(KINDS):
            self._liking[kind] = habit.likes.index(kind) if kind in habit.likes else NEVER
        self._nearest_first, self._home_first = habit.nearest_first, habit.home_first
        self._looks_first, self._random_ties, self._only_home = habit.looks_first, habit.random_ties, habit.only_home
        self._overlooks, self._second_thoughts, self._dice = habit.overlooks, habit.second_thoughts, 0

    def wins(self) -> Flag:
        """Plays one more game from the start. Each game throws other dice."""
        won: Flag
        with cython.nogil:
            while self._tree.length:
                self._tree.back()
            won = self.play()
        return won

    def line(self) -> Steps:
        return self._tree.line()

    def tried_everything(self) -> Flag:
        return not self.gave_up

    @nogil
    def play(self) -> Flag:
        """From the board as it stands."""
        self._tree.clear()
        self._visited.clear()
        self._dead_ends, self.gave_up = 0, False
        return self._wins_from_here(0, self._looks_first and self.board.turnovers == UNLIMITED)

    @nogil
    def _wins_from_here(self, start: Int, will_look: Flag) -> Flag:
        if self.board.is_won():
            return True
        if not self._visited.visit_exactly(self.board):
            return False
        count = self._list_liked(start)
        self._dead_ends += not count
        if count and will_look and is_from_talon(self._steps[start]):
            self._visited.clear()
            while self.board.waste < self.board.talon_size:
                self._tree.forward(new_step(DRAW, HIDDEN, NO_PILE, 0, NO_PILE, 1), NO_NODE)
            return self._wins_from_here(start, False)
        for index in range(start, start + count):
            self.gave_up = self.gave_up or self._is_tired()
            if self.gave_up:
                return False
            self._tree.forward(self._steps[index], NO_NODE)
            if self._wins_from_here(start + count, will_look):
                return True
            if not self.gave_up:
                self._tree.back()
        return False

    @nogil
    def _is_tired(self) -> Flag:
        is_too_long: Flag = self._tree.length + self.board.talon_size + 1 >= self._tree.longest
        return is_too_long or self._dead_ends > self._second_thoughts or self._visited.count > self._visited.room

    @nogil
    def _list_liked(self, start: Int) -> Int:
        count: Int = 0
        for index in range(self._moves.list_all()):
            step = self._moves.steps[index]
            if self._liking[kind_in(step)] == NEVER:
                continue
            if self._only_home and source_in(step) != NO_PILE and self._every_copy_fits_home(card_in(step)):
                self._steps[start] = step  # no other card needs its place, so it may as well go first
                return 1
            order, at = self._order_of(step), count
            while at and self._orders[at - 1] > order:
                self._orders[at], self._steps[start + at] = self._orders[at - 1], self._steps[start + at - 1]
                at -= 1
            self._orders[at], self._steps[start + at], count = order, step, count + 1
        return count

    @nogil
    def _every_copy_fits_home(self, card: Int) -> Flag:
        return self.board.wanted & self.board.rules.below[card] == 0

    @nogil
    def _order_of(self, step: Long) -> Long:
        """The lowest goes first. Each line below breaks the ties of the lines above it."""
        order: Long = self._throw(100) < self._overlooks
        order = 2 * order + (self._home_first and target_in(step) != NO_PILE)
        order = 256 * order + (draws_in(step) if self._nearest_first else 0)
        order = 16 * order + self._liking[kind_in(step)]
        order = 64 * order + (self._throw(64) if self._random_ties else 63 - card_in(step))
        return ((16 * order + source_in(step) + 1) * 256 + place_in(step)) * 16 + target_in(step) + 1

    @nogil
    def _throw(self, sides: Int) -> Int:
        self._dice += 1
        return random_below(self._dice, sides)


@cython.final
@cython.cclass
class RoutineExplorer(Explorer):
    """Its goal is a step that gains something, and after which a plain player wins with no card left to turn up."""

    _player: PlainPlayer

    def __init__(self, board: Board, room: Int, longest: Int, player: PlainPlayer) -> None:
        Explorer.__init__(self, board, room, longest, False)
        self._player = player

    @nogil
    def is_goal(self, step: Long) -> Flag:
        empties: Flag = LAST_HOME <= kind_in(step) <= WHOLE_PILE and not has(step, INTO_SPACE)
        if self.board.left_to_turn_up() or not (empties or has(step, TURNS_UP) or is_from_talon(step)):
            return False
        self._player.board.copy(self.board)
        if self.board.turnovers == UNLIMITED:
            self._player.board.waste = self.board.talon_size
        return self._player.play()
