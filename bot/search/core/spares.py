"""An easier game for rules under which piles split anywhere: every card at home is a *spare*.

A spare may be borrowed for the tableau at any time, even from the middle of a foundation, and it still counts as home.
So going home costs a card nothing, and take-backs and splits need no steps of their own. A position is just a few sets
of cards, and each step turns up a card or plays one from the talon.

It is easier still with the talon's cards as spares too. That game is tiny, so it is tried first after each card that
turns up.
"""

import cython

from bot.engine.variants import Runs, Spaces, Variant
from bot.search.core.arrays import Bits, Flag, Int, Ints, Longs, nogil, zeros
from bot.search.core.bits import card_in, hashed, holds, lowest_missing, new_step, only, ordered
from bot.search.core.board import Board
from bot.search.core.constants import DECK, HIDDEN, LOST, NO_PILE, NUMBERS, SEARCHING, TALON_BUILD, UNLIMITED, WON
from bot.search.core.easier import EasierGame
from bot.search.core.moves import Moves
from bot.search.core.tally import Tally


def suits_spares_game(variant: Variant) -> bool:
    """A set can hold a card only once. And if only Kings fill spaces, the tally needs them to be built on nothing."""
    kings_end_runs = variant.starts_from_aces and not variant.builds_on_base
    return variant.decks == 1 and variant.runs is Runs.ANY and (variant.spaces is not Spaces.KINGS or kings_end_runs)


@cython.final
@cython.cclass
class SparesGame(EasierGame):
    """`placed` cards are face up on the tableau, and are no spares. `reserve` is a size.

    The `anchors` are the placed cards that start a pile and can't come back once they have moved, because a card turns
    up under them or because no space takes them. Of the board, only the talon follows the search.
    """

    _moves: Moves
    _tally: Tally
    _under: Ints  # for each card, the face-down card that it lies on, or HIDDEN
    _pinned: Bits  # the cards that are anchors even when the reserve fills no spaces
    _steps: Longs  # a row for each size of the talon

    def __init__(self, board: Board, room: Int) -> None:
        EasierGame.__init__(self, board, room)
        self._moves, self._tally, self._steps = Moves(board, False), Tally(self.rules), zeros("q", DECK * DECK)
        self._under, self._pinned = zeros("i", NUMBERS), only(DECK) - 1 - self.rules.fills_space
        for card in range(NUMBERS):
            self._under[card] = HIDDEN
        for pile in range(self.rules.piles):
            for place in range(0, -board.face_down[pile], -1):
                self._under[board.card_at(pile, place)] = board.card_at(pile, place - 1)
                self._pinned |= only(board.card_at(pile, place))

    @nogil
    def search_board(self) -> Int:
        spare: Bits = 0
        placed: Bits = 0
        bottoms: Bits = 0
        for suit in range(4):
            spare |= self.rules.below[self.board.foundations[suit]]
        for pile in range(self.rules.piles):
            if self.board.size[pile]:
                bottoms |= only(self.board.card_at(pile, 0))
            elif self._moves.turns_up_under(pile):
                return WON  # no play leaves a space beside a reserve that fills spaces, so nothing is claimed
            for place in range(self.board.face_up(pile)):
                placed |= only(self.board.card_at(pile, place))
        return self._turned_up(spare, placed, bottoms, self.board.reserve_size, self.board.talon_cards())

    @nogil
    def _turned_up(self, spare: Bits, placed: Bits, bottoms: Bits, reserve: Int, talon: Bits) -> Int:
        anchors: Bits = bottoms if reserve and self.rules.reserve_fills_spaces else bottoms & self._pinned
        outcome: Int = self._search(spare | talon, placed, anchors, reserve, 0)
        return self._search(spare, placed, anchors, reserve, talon) if talon and outcome == WON else outcome

    @nogil
    def _search(self, spare: Bits, placed: Bits, anchors: Bits, reserve: Int, talon: Bits) -> Int:
        if not (reserve or anchors or talon):
            return WON
        is_tallied: Flag = False
        while not is_tallied and (going := lowest_missing(spare) & placed & ~anchors):
            self._tally.take(spare, placed, anchors)
            going &= self._tally.exposable
            spare, placed, is_tallied = spare | going, placed ^ going, not going
        key = hashed(ordered(hashed(ordered(hashed(ordered(hashed(spare), placed)), anchors)), reserve))
        outcome: Int = (LOST if self.known.has_visited(self.board, key) else SEARCHING) if talon else self.recall(key)
        if outcome != SEARCHING or not self.may_enter():
            return outcome
        if not is_tallied:
            self._tally.take(spare, placed, anchors)
        movable = self._tally.movable
        outcome = self._turn_up(spare, placed, anchors, reserve, talon)
        if not talon:
            return self.remember(key, outcome)
        if outcome == LOST:
            outcome = self._play_talon(spare, placed, anchors, reserve, talon, movable)
        if outcome == LOST:
            self.known.visit(self.board, key)
        return outcome

    @nogil
    def _turn_up(self, spare: Bits, placed: Bits, anchors: Bits, reserve: Int, talon: Bits) -> Int:
        """Plays the reserve's top card, or an anchor. A card that can go home does, since it can be borrowed back."""
        wanted = lowest_missing(spare)
        top: Bits = only(self.board.cells[self.board.reserve_row + reserve - 1]) if reserve else 0
        homeward: Bits = wanted & (top | anchors & self._tally.exposable)
        playable: Bits = homeward | (top | anchors) & self._tally.movable
        outcome: Int = LOST
        if playable & top:
            outcome = self._turned_up(spare | top & homeward, placed | top & ~homeward, anchors, reserve - 1, talon)
        for card in range(DECK if playable & anchors else 0):
            if outcome != LOST or not holds(playable & anchors, card):
                continue
            is_refilled: Flag = self._under[card] == HIDDEN and reserve > 0 and self.rules.reserve_fills_spaces
            shown: Bits = top if is_refilled else 0 if self._under[card] == HIDDEN else only(self._under[card])
            home: Bits = only(card) & homeward
            bottoms: Bits = anchors ^ only(card) | shown
            outcome = self._turned_up(spare | home, placed ^ home | shown, bottoms, reserve - is_refilled, talon)
        return outcome

    @nogil
    def _play_talon(self, spare: Bits, placed: Bits, anchors: Bits, reserve: Int, talon: Bits, movable: Bits) -> Int:
        wanted, start = lowest_missing(spare), DECK * (self.board.talon_size - 1)
        count = self._list_talon_steps(start, wanted, movable)
        for index in range(count):
            # Where passes are unlimited, taking a late card leaves the earlier cards where the draws reach them.
            step = self._steps[start + (count - 1 - index if self.board.turnovers == UNLIMITED else index)]
            card = only(card_in(step))
            self.board.take_from_talon(step)
            outcome = self._search(spare | card & wanted, placed | card & ~wanted, anchors, reserve, talon ^ card)
            self.board.return_to_talon(step)
            if outcome != LOST:
                return outcome
        return LOST

    @nogil
    def _list_talon_steps(self, start: Int, wanted: Bits, movable: Bits) -> Int:
        count: Int = 0
        for index in range(self._moves.list_reach()):
            place = self._moves.reach[index]
            card = self.board.talon_card(place)
            if not holds(wanted | movable, card):
                continue
            # Drawing one card at a time, nothing is gained by drawing past a card that can go home.
            is_last: Flag = self.rules.draw == 1 and holds(wanted, card)
            count = 0 if is_last and self.rules.talon_is_at_hand else count
            self._steps[start + count] = new_step(
                TALON_BUILD, card, NO_PILE, place, NO_PILE, self._moves.reach_draws[index]
            )
            count += 1
            if is_last:
                break
        return count
