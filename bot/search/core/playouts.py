"""Playouts: quick games from a position, each against one guess at the hidden cards.

The guessed cards stay off the board until they turn up, so a playout plays as blindly as a person does.
"""

from typing import Any

import cython

from bot.search.core.arrays import Bits, Float, Floats, Int, Ints, Long, nogil, zeros
from bot.search.core.bits import hashed, random_below, unordered
from bot.search.core.board import Board
from bot.search.core.constants import HIDDEN, UNLIMITED, WON
from bot.search.core.planner import Planner
from bot.search.core.solver import Solver
from bot.search.core.tables import NO_NODE
from bot.search.core.value import chance_from
from bot.search.steps import Step, Steps

LONGEST_ENDING = cython.declare(cython.int, 1000)  # in steps
FEW = cython.declare(cython.int, 6)  # hidden cards
PLAYING = cython.declare(cython.int, -1)


@cython.cclass
class Playouts:
    """For positions in which the same cards are hidden. Guess number 7 is the same order of them for each position."""

    board: Board
    planner: Planner
    _start: Board
    _solver: Solver
    _hidden: Ints
    _hidden_count: Int
    _still_hidden: Int
    _shuffled: Ints
    _guess: Ints  # for each cell of the board
    _seed: Bits
    _breadth: Int
    _patience: Int
    _solves_from: Int

    def __init__(self, position: Any, weights: Floats, prices: Ints, room: Int) -> None:
        self._start, self.board = Board(position, 0), Board(position, LONGEST_ENDING)
        self.planner, self._solver = (
            Planner(self.board, room, weights, prices),
            Solver(self.board, room, LONGEST_ENDING, True),
        )
        self._hidden, self._shuffled = zeros("i", self.board.rules.room), zeros("i", self.board.rules.room)
        self._guess = zeros("i", len(self.board.cells))

    def start_from(self, position: Any, hidden: bytes, seed: Bits) -> None:
        self._start.load(position)
        self._hidden_count, self._seed = len(hidden), hashed(seed)
        for index in range(self._hidden_count):
            self._hidden[index] = hidden[index]

    def set_skill(self, breadth: Int, patience: Int, solves_from: Int) -> None:
        """For each plan it enters `breadth` positions, and up to `patience` while it has found no plan at all.

        Once only `solves_from` cards are hidden, the solver plays the rest with those cards known.
        """
        self._breadth, self._patience, self._solves_from = breadth, patience, solves_from

    def scores(self, first: Int, last: Int, horizon: Int) -> list[float]:
        """For those guesses: 1 for a win, 0 for a loss, or the value of the position after `horizon` plans."""
        guess: Int
        scores: Floats = zeros("d", last - first + 1)
        with cython.nogil:
            for guess in range(first, last):
                scores[guess - first] = self.play(guess, horizon)
        return [scores[index] for index in range(last - first)]

    def searched(self) -> Long:
        return self.planner.positions

    def trial(self, guess: Int, horizon: Int) -> tuple[bytes, Steps, bool]:
        """A guess's cards as `Position.with_hidden` takes them, the steps played, and whether it got stuck."""
        steps: list[Step] = []
        self.deal(guess)
        order = bytes([self._guessed(guess, index) for index in range(self._hidden_count)])
        for _ in range(horizon):
            if not self.board.left_to_turn_up():
                break
            self.planner.plan(self._patience, self._breadth, self._breadth)
            if self.planner.best == NO_NODE:
                return order, tuple(steps), True
            steps += self.planner.tree.line_to(self.planner.best)
            self.follow_plan()
        return order, tuple(steps), False

    @nogil
    def play(self, guess: Int, horizon: Int) -> Float:
        self.deal(guess)
        for plans in range(1, horizon + 1):
            if (outcome := self.think()) != PLAYING:
                return outcome
            if plans < horizon:
                self.follow_plan()
        return chance_from(self.planner.best_log_odds)

    @nogil
    def think(self) -> Int:
        """Leaves the next plan in the planner. Returns 1 or 0 instead if the game is won or lost."""
        if self._still_hidden <= self._solves_from:
            self._turn_up_everything()
            self._solver.restart()
            outcome = self._solver.run(self._patience)
            self.planner.positions += self._solver.positions
            return outcome == WON
        self.planner.plan(self._patience, self._breadth, self._breadth)
        return 0 if self.planner.best == NO_NODE else PLAYING

    @nogil
    def follow_plan(self) -> None:
        self.planner.tree.go_to(self.planner.best)
        self._turn_up()

    @nogil
    def deal(self, guess: Int) -> None:
        self.board.copy(self._start)
        self._shuffle(guess)
        self._still_hidden = 0
        for cell in range(self.board.reserve_row + self.board.reserve_size - 1, self.board.reserve_row - 1, -1):
            self._guess_at(cell, guess)
        for pile in range(self.board.rules.piles):
            for cell in range(self.board.size[pile] - 1, -1, -1):
                self._guess_at(pile * self.board.rules.room + cell, guess)
        for place in range(self.board.talon_size):
            self._guess_at(self.board.talon[place], guess)
        if self.board.turnovers == UNLIMITED:  # then a player can look through the stock first
            for place in range(self.board.talon_size):
                self._show(self.board.talon[place])
        self._turn_up()

    @nogil
    def _shuffle(self, guess: Int) -> None:
        """Guesses come in rounds that rotate one shuffle, so that every card has its turn in every place.

        With few hidden cards, the rounds go through every order before any comes again.
        """
        turn: Int = guess // max(1, self._hidden_count)
        seed: Bits = hashed(unordered(self._seed, turn))
        for index in range(self._hidden_count):
            other: Int = 0
            if index and self._hidden_count <= FEW:
                other, turn = 1 + turn % index, turn // index
            elif index:
                other = 1 + random_below(unordered(seed, index), index)
            self._shuffled[index] = self._shuffled[other]
            self._shuffled[other] = self._hidden[index]

    @nogil
    def _guessed(self, guess: Int, index: Int) -> Int:
        return self._shuffled[(guess + index) % self._hidden_count]

    @nogil
    def _guess_at(self, cell: Int, guess: Int) -> None:
        if self.board.cells[cell] == HIDDEN:
            self._guess[cell] = self._guessed(guess, self._still_hidden)
            self._still_hidden += 1

    @nogil
    def _show(self, cell: Int) -> None:
        if self.board.cells[cell] == HIDDEN:
            self.board.cells[cell] = self._guess[cell]
            self._still_hidden -= 1

    @nogil
    def _turn_up(self) -> None:
        """Fills in each hidden card that now lies face up."""
        if self.board.reserve_size:
            self._show(self.board.reserve_row + self.board.reserve_size - 1)
        for pile in range(self.board.rules.piles):
            if self.board.size[pile]:
                self._show(pile * self.board.rules.room + self.board.size[pile] - 1)
        for place in range(max(0, self.board.waste - self.board.rules.draw), self.board.waste):
            self._show(self.board.talon[place])

    @nogil
    def _turn_up_everything(self) -> None:
        for cell in range(self.board.reserve_size):
            self._show(self.board.reserve_row + cell)
        for pile in range(self.board.rules.piles):
            for cell in range(self.board.face_down[pile]):
                self._show(pile * self.board.rules.room + cell)
        for place in range(self.board.talon_size):
            self._show(self.board.talon[place])
