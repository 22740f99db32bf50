"""An easier game for rules under which piles never split: can the reserve be cleared if the talon is all at hand?

Only the cards that are now in the reserve or the tableau move. Say a pile ends in a red Nine. A black Six may go on it
at once, which leaves two *gaps*, as long as the talon has a black Eight and a red Seven that no other gap needs. A card
may go home when each lower card of its suit is home or in the talon. Those talon cards then fill no more gaps.

Erase the talon's cards from a real win, and what is left clears the reserve in this game.
"""

import cython

from bot.engine.variants import Building, Runs, Variant
from bot.search.core.arrays import Bits, BitSets, Int, Ints, nogil, zeros
from bot.search.core.bits import hashed, holds, only, ordered, twins_of, unordered
from bot.search.core.board import Board
from bot.search.core.constants import DECK, LOST, NO_PILE, NUMBERS, SEARCHING, WON
from bot.search.core.easier import EasierGame


def suits_gaps_game(variant: Variant) -> bool:
    """The game needs exactly two cards for each gap, and piles that leave only whole, or card by card for home."""
    has_pairs = variant.decks == 1 and variant.building is Building.ALTERNATING and not variant.builds_on_base
    stays = variant.runs is Runs.WHOLE_PILE and not variant.take_backs
    return has_pairs and stays and variant.reserve_fills_spaces and not variant.staircase


@cython.final
@cython.cclass
class GapsGame(EasierGame):
    """A set of gaps holds both cards that could fill each gap."""

    _between: BitSets  # for each card, and each card that could lie above it, the gaps between the two
    _cards: BitSets  # of each pile
    _top: Ints
    _bottom: Ints
    _under: Ints  # for each card in a pile, the next card down
    _reserve: Int  # its size

    def __init__(self, board: Board, room: Int) -> None:
        EasierGame.__init__(self, board, room)
        self._between, self._under = zeros("Q", NUMBERS * NUMBERS), zeros("i", NUMBERS)
        piles = self.rules.piles
        self._cards, self._top, self._bottom = zeros("Q", piles), zeros("i", piles), zeros("i", piles)
        for under in range(DECK):
            for card in range(under):
                gaps = self.rules.descendants[under] & ~self.rules.descendants[card]
                self._between[NUMBERS * under + card] = gaps & ~only(card) & ~twins_of(only(card))

    @nogil
    def search_board(self) -> Int:
        self._reserve = self.board.reserve_size
        placed: Bits = 0
        for pile in range(self.rules.piles):
            if not self.board.size[pile]:
                return WON
            self._start_pile(pile, self.board.card_at(pile, 0))
            for place in range(1, self.board.size[pile]):
                card = self.board.card_at(pile, place)
                self._join(pile, card, card, only(card))
            placed |= self._cards[pile]
        for place in range(self._reserve):
            placed |= only(self.board.cells[self.board.reserve_row + place])
        return self._search(placed, self.board.talon_cards(), 0, 0)

    @nogil
    def _search(self, placed: Bits, talon: Bits, gaps: Bits, doubled: Bits) -> Int:
        """`placed` cards are in the piles or the reserve. `doubled` are the gaps that two piles have."""
        if gaps & ~(talon | twins_of(talon)) or doubled & ~talon:
            return LOST
        if not self._reserve:
            return WON
        key: Bits = hashed(ordered(hashed(talon), self._reserve))
        for pile in range(self.rules.piles):
            key = unordered(key, hashed(self._cards[pile]))
        if (outcome := self.recall(key)) != SEARCHING or not self.may_enter():
            return outcome
        outcome = self._play_reserve(placed, talon, gaps, doubled)
        for pile in range(self.rules.piles):
            if outcome == LOST:
                outcome = self._play_pile(pile, placed, talon, gaps, doubled)
        return self.remember(key, outcome)

    @nogil
    def _play_reserve(self, placed: Bits, talon: Bits, gaps: Bits, doubled: Bits) -> Int:
        card = self._take_from_reserve()
        outcome: Int = LOST
        if not placed & self.rules.below[card]:
            outcome = self._search(placed ^ only(card), talon & ~self.rules.below[card], gaps, doubled)
        if outcome == LOST:
            outcome = self._build(NO_PILE, card, card, only(card), placed, talon, gaps, doubled)
        self._reserve += 1
        return outcome

    @nogil
    def _play_pile(self, pile: Int, placed: Bits, talon: Bits, gaps: Bits, doubled: Bits) -> Int:
        bottom, top, cards, reserve = self._bottom[pile], self._top[pile], self._cards[pile], self._reserve
        outcome: Int = LOST
        if not placed & self.rules.below[top]:
            closed: Bits = 0
            if top == bottom:
                self._start_pile(pile, self._take_from_reserve())
            else:
                closed = self._between[NUMBERS * self._under[top] + top]
                self._top[pile], self._cards[pile] = self._under[top], cards ^ only(top)
            left: Bits = talon & ~self.rules.below[top]
            outcome = self._search(placed ^ only(top), left, gaps & ~closed | doubled, doubled & ~closed)
        if outcome == LOST:
            self._reserve = reserve
            self._start_pile(pile, self._take_from_reserve())
            outcome = self._build(pile, bottom, top, cards, placed, talon, gaps, doubled)
        self._bottom[pile], self._top[pile], self._cards[pile], self._reserve = bottom, top, cards, reserve
        return outcome

    @nogil
    def _build(
        self, source: Int, bottom: Int, top: Int, cards: Bits, placed: Bits, talon: Bits, gaps: Bits, doubled: Bits
    ) -> Int:
        """Tries these cards, which have left their source, on each other pile."""
        for pile in range(self.rules.piles):
            under = self._top[pile]
            opened = self._between[NUMBERS * under + bottom]
            if pile == source or not holds(self.rules.descendants[under], bottom) or opened & doubled:
                continue
            self._join(pile, bottom, top, cards)
            outcome = self._search(placed, talon, gaps | opened, doubled | gaps & opened)
            self._top[pile], self._cards[pile] = under, self._cards[pile] ^ cards
            if outcome != LOST:
                return outcome
        return LOST

    @nogil
    def _take_from_reserve(self) -> Int:
        self._reserve -= 1
        return self.board.cells[self.board.reserve_row + self._reserve]

    @nogil
    def _start_pile(self, pile: Int, card: Int) -> None:
        self._bottom[pile], self._top[pile], self._cards[pile] = card, card, only(card)

    @nogil
    def _join(self, pile: Int, bottom: Int, top: Int, cards: Bits) -> None:
        self._under[bottom], self._top[pile], self._cards[pile] = self._top[pile], top, self._cards[pile] | cards
