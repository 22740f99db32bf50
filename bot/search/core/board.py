"""The one packed position, and the one way to play a step on it and take the step back."""

from __future__ import annotations

from typing import Any

import cython

from bot.search.core.arrays import Bits, Flag, Int, Ints, Long, nogil, zeros
from bot.search.core.bits import (
    card_in,
    draws_in,
    hashed,
    kind_in,
    only,
    ordered,
    packed,
    place_in,
    source_in,
    target_in,
    unordered,
    without,
)
from bot.search.core.constants import BRIDGE, DRAW, HIDDEN, NO_PILE, NUMBERS, RESERVE_BUILD, TALON_SPACE, UNLIMITED
from bot.search.core.rules import Rules, rules_of
from bot.search.steps import Steps

# What `Board.history` keeps for each step, so that the step can be taken back.
OLD_WASTE = cython.declare(cython.int, 0)
OLD_TURNOVERS = cython.declare(cython.int, 1)
MOVED = cython.declare(cython.int, 2)  # how many cards left a pile, or the cell of a talon card
UNCOVERED = cython.declare(cython.int, 3)
RECORD = cython.declare(cython.int, 4)

# What became of a pile that lost all its face-up cards.
NOTHING = cython.declare(cython.int, 0)
FLIPPED = cython.declare(cython.int, 1)
REFILLED = cython.declare(cython.int, 2)


@cython.final
@cython.cclass
class Board:
    """`cells` has a row for each tableau pile, one for the reserve, and one for the talon as it was at the start.

    Talon cards never change order, so they stay in their cells. `talon` lists the cells of those that are left.
    """

    rules: Rules
    cells: Ints
    size: Ints  # of each pile, with its face-down cards
    face_down: Ints
    reserve_row: Int
    reserve_size: Int
    talon_row: Int
    talon: Ints
    talon_size: Int
    talon_key: Bits
    waste: Int  # how many talon cards are in the waste
    turnovers: Int
    foundations: Ints  # the card that each foundation takes next. A suit's foundations are neighbours.
    wanted: Bits  # the same cards, as a set
    history: Ints
    played: Int

    def __init__(self, position: Any, most_steps: Int) -> None:
        self.rules = rules_of(position.variant)
        piles, room = self.rules.piles, self.rules.room
        self.reserve_row, self.talon_row = piles * room, (piles + 1) * room
        self.cells, self.talon = zeros("i", (piles + 2) * room), zeros("i", room)
        self.size, self.face_down = zeros("i", piles), zeros("i", piles)
        self.foundations, self.history = zeros("i", 4 * self.rules.decks), zeros("i", RECORD * most_steps)
        self.load(position)

    def load(self, position: Any) -> None:
        index: Int
        for index in range(self.rules.piles):
            cards = position.face_down[index] + position.tableau[index]
            self.size[index], self.face_down[index] = len(cards), len(position.face_down[index])
            self._fill(index * self.rules.room, cards)
        self._fill(self.reserve_row, position.reserve)
        self._fill(self.talon_row, position.talon)
        self.reserve_size, self.talon_size, self.talon_key = len(position.reserve), len(position.talon), 0
        for index in range(self.talon_size):
            self.talon[index] = self.talon_row + index
            self.talon_key = unordered(self.talon_key, hashed(self.talon_row + index))
        self.waste, self.played = position.waste, 0
        self.turnovers = UNLIMITED if position.turnovers is None else position.turnovers
        for index in range(4 * self.rules.decks):
            self.foundations[index] = position.wanted[index]
        self._list_wanted()

    def unload(self, start: Any) -> Any:
        """The board as a `Position` of the same game as `start`."""
        pile: Int
        room, tableau, face_down = self.rules.room, [], []
        for pile in range(self.rules.piles):
            face_down.append(self._read(pile * room, self.face_down[pile]))
            tableau.append(self._read(pile * room + self.face_down[pile], self.face_up(pile)))
        return type(start)(
            start.variant,
            start.base,
            tuple(tableau),
            tuple(face_down),
            self._read(self.reserve_row, self.reserve_size),
            bytes([self.talon_card(index) for index in range(self.talon_size)]),
            self.waste,
            bytes([self.foundations[index] for index in range(4 * self.rules.decks)]),
            None if self.turnovers == UNLIMITED else self.turnovers,
        )

    @cython.cfunc
    def _fill(self, start: Int, cards: bytes) -> None:
        for index in range(len(cards)):
            self.cells[start + index] = cards[index]

    @cython.cfunc
    def _read(self, start: Int, count: Int) -> bytes:
        return bytes([self.cells[start + index] for index in range(count)])

    @nogil
    def copy(self, other: Board) -> None:
        """Makes this board the same as another board of the same game."""
        for pile in range(self.rules.piles):
            self.size[pile], self.face_down[pile] = other.size[pile], other.face_down[pile]
            for cell in range(pile * self.rules.room, pile * self.rules.room + self.size[pile]):
                self.cells[cell] = other.cells[cell]
        for cell in range(self.reserve_row, self.reserve_row + other.reserve_size):
            self.cells[cell] = other.cells[cell]
        for index in range(other.talon_size):
            self.talon[index], self.cells[other.talon[index]] = other.talon[index], other.talon_card(index)
        for index in range(4 * self.rules.decks):
            self.foundations[index] = other.foundations[index]
        self.reserve_size, self.talon_size, self.talon_key = other.reserve_size, other.talon_size, other.talon_key
        self.waste, self.turnovers, self.wanted, self.played = other.waste, other.turnovers, other.wanted, 0

    # Looking at the board.

    @nogil
    def face_up(self, pile: Int) -> Int:
        return self.size[pile] - self.face_down[pile]

    @nogil
    def card_at(self, pile: Int, place: Int) -> Int:
        """Place 0 is the pile's lowest face-up card."""
        return self.cells[pile * self.rules.room + self.face_down[pile] + place]

    @nogil
    def top(self, pile: Int) -> Int:
        return self.cells[pile * self.rules.room + self.size[pile] - 1]

    @nogil
    def reserve_top(self) -> Int:
        """HIDDEN if the reserve is empty, since HIDDEN fits nowhere."""
        return self.cells[self.reserve_row + self.reserve_size - 1] if self.reserve_size else HIDDEN

    @nogil
    def talon_card(self, place: Int) -> Int:
        return self.cells[self.talon[place]]

    @nogil
    def talon_cards(self) -> Bits:
        cards: Bits = 0
        for place in range(self.talon_size):
            cards |= only(self.talon_card(place))
        return cards

    @nogil
    def stock_is_unseen(self) -> Flag:
        return self.waste < self.talon_size and self.talon_card(self.talon_size - 1) == HIDDEN

    @nogil
    def left_to_turn_up(self) -> Int:
        """How many cards are in the reserve, or face down in the tableau."""
        count: Int = self.reserve_size
        for pile in range(self.rules.piles):
            count += self.face_down[pile]
        return count

    @nogil
    def is_won(self) -> Flag:
        if self.talon_size or self.reserve_size:
            return False
        for pile in range(self.rules.piles):  # noqa: SIM110 (compiled code can't use `all`)
            if self.size[pile]:
                return False
        return True

    @nogil
    def key(self, merge_twins: Flag) -> Bits:
        """A hash of where the cards lie, whatever has been drawn. No rule names a pile, so their order is left out.

        With `merge_twins`, it also leaves out which pile holds each face-up card. `moves.py` says when that is sound.
        """
        key: Bits = hashed(ordered(self.talon_key, NUMBERS + self.reserve_size))  # unlike the hash of any card
        for pile in range(self.rules.piles):
            if not self.size[pile]:
                continue
            start: Int = pile * self.rules.room + self.face_down[pile]
            cards: Bits = start if self.face_down[pile] else 0
            if merge_twins:
                cards = ordered(self.rules.card_keys[self.cells[start]], cards)
                for cell in range(start + 1, start + self.face_up(pile)):
                    key = unordered(key, self.rules.card_keys[self.cells[cell]])
            else:
                for cell in range(start, start + self.face_up(pile)):
                    cards = ordered(cards, self.rules.card_keys[self.cells[cell]])
            key = unordered(key, hashed(cards))
        return key

    # Changing the board.

    @nogil
    def play(self, step: Long) -> None:
        kind, card, source, target = kind_in(step), card_in(step), source_in(step), target_in(step)
        record: Int = RECORD * self.played
        self.played += 1
        if source != NO_PILE:
            self._lift(source, self.face_up(source) - place_in(step), target, record)
        elif kind <= RESERVE_BUILD:
            self.reserve_size -= 1
        elif kind <= TALON_SPACE:
            self._draw_to(place_in(step) + 1, draws_in(step), record)
            self.history[record + MOVED] = self._take_from_waste()
        elif kind == DRAW:
            self._draw_to(min(self.waste % self.talon_size + self.rules.draw, self.talon_size), 1, record)
            return
        else:
            self._change_foundation(card + 4, card)
        if target == NO_PILE:
            self._change_foundation(card, card + 4)
        elif source == NO_PILE:
            self._put(card, target)

    @nogil
    def take_back(self, step: Long) -> None:
        """Undoes `play` of the latest step."""
        kind, card, source, target = kind_in(step), card_in(step), source_in(step), target_in(step)
        self.played -= 1
        record: Int = RECORD * self.played
        if source != NO_PILE:
            self._lower(source, card, target, record)
        elif kind <= RESERVE_BUILD:
            self.reserve_size += 1
        elif kind <= TALON_SPACE or kind == DRAW:
            self.waste, self.turnovers = self.history[record + OLD_WASTE], self.history[record + OLD_TURNOVERS]
            if kind == DRAW:
                return
            self._return_to_talon(self.history[record + MOVED], place_in(step))
        elif kind >= BRIDGE:
            self._change_foundation(card, card + 4)
        if target == NO_PILE:
            self._change_foundation(card + 4, card)
        elif source == NO_PILE:
            self.size[target] -= 1

    @nogil
    def take_from_talon(self, step: Long) -> None:
        """Plays the draws of a step from the talon, and takes its card off the board."""
        record: Int = RECORD * self.played
        self.played += 1
        self._draw_to(place_in(step) + 1, draws_in(step), record)
        self.history[record + MOVED] = self._take_from_waste()

    @nogil
    def return_to_talon(self, step: Long) -> None:
        """Undoes `take_from_talon`."""
        self.played -= 1
        record: Int = RECORD * self.played
        self.waste, self.turnovers = self.history[record + OLD_WASTE], self.history[record + OLD_TURNOVERS]
        self._return_to_talon(self.history[record + MOVED], place_in(step))

    @nogil
    def _put(self, card: Int, pile: Int) -> None:
        self.cells[pile * self.rules.room + self.size[pile]] = card
        self.size[pile] += 1

    @nogil
    def _shift(self, source: Int, count: Int, target: Int) -> None:
        self.size[source] -= count
        start: Int = source * self.rules.room + self.size[source]
        for cell in range(start, start + count):
            self._put(self.cells[cell], target)

    @nogil
    def _lift(self, source: Int, count: Int, target: Int, record: Int) -> None:
        if target == NO_PILE:
            self.size[source] -= 1
        else:
            self._shift(source, count, target)
        self.history[record + MOVED], self.history[record + UNCOVERED] = count, NOTHING
        if self.face_up(source):
            return
        if self.face_down[source]:
            self.face_down[source] -= 1
            self.history[record + UNCOVERED] = FLIPPED
        elif self.reserve_size and self.rules.reserve_fills_spaces:
            self._put(self.reserve_top(), source)
            self.reserve_size -= 1
            self.history[record + UNCOVERED] = REFILLED

    @nogil
    def _lower(self, source: Int, card: Int, target: Int, record: Int) -> None:
        if self.history[record + UNCOVERED] == FLIPPED:
            self.face_down[source] += 1
        elif self.history[record + UNCOVERED] == REFILLED:
            self.size[source] -= 1
            self.reserve_size += 1
        if target == NO_PILE:
            self._put(card, source)
        else:
            self._shift(target, self.history[record + MOVED], source)

    @nogil
    def _draw_to(self, waste: Int, draws: Int, record: Int) -> None:
        self.history[record + OLD_WASTE], self.history[record + OLD_TURNOVERS] = self.waste, self.turnovers
        if self.turnovers > 0 and draws and self.waste + (draws - 1) * self.rules.draw >= self.talon_size:
            self.turnovers -= 1
        self.waste = waste

    @nogil
    def _take_from_waste(self) -> Int:
        """Returns the card's cell."""
        self.waste -= 1
        self.talon_size -= 1
        cell = self.talon[self.waste]
        for place in range(self.waste, self.talon_size):
            self.talon[place] = self.talon[place + 1]
        self.talon_key = without(self.talon_key, hashed(cell))
        return cell

    @nogil
    def _return_to_talon(self, cell: Int, place: Int) -> None:
        for later in range(self.talon_size, place, -1):
            self.talon[later] = self.talon[later - 1]
        self.talon[place] = cell
        self.talon_size += 1
        self.talon_key = unordered(self.talon_key, hashed(cell))

    @nogil
    def _change_foundation(self, wanted: Int, then_wanted: Int) -> None:
        index: Int = wanted % 4 * self.rules.decks
        while self.foundations[index] != wanted:
            index += 1
        self.foundations[index] = then_wanted
        self._list_wanted()

    @nogil
    def _list_wanted(self) -> None:
        wanted: Bits = 0
        for index in range(4 * self.rules.decks):
            wanted |= only(self.foundations[index])
        self.wanted = wanted


def position_after(position: Any, steps: Steps) -> Any:
    board = Board(position, len(steps))
    for step in steps:
        board.play(packed(step))
    return board.unload(position)
