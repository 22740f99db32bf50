"""Spots lost positions by playing an easier game, in which every talon card is always at hand.

Only the cards now in the reserve and the tableau are moved. One goes home when none of the others must go first. One
is built on any card that a run could join it to, as long as the talon holds enough cards to fill all the gaps this
leaves. Erase the talon's cards from a real win and what is left clears the reserve in the easier game, so a position
whose reserve can't be cleared here is lost.
"""

from functools import cache

from bot.engine.variants import Runs, Variant
from bot.solver.building import fitting
from bot.solver.position import DECK, Position

# Sets of cards are bits of an int. A gap is the bit of the first card that can fill it; the second is two bits higher.
_LOWER_IN_SUIT = [sum(1 << lower for lower in range(card % 4, card, 4)) for card in range(DECK)]
_MOST_REMEMBERED = 150_000
_BIT = [1 << card for card in range(DECK)]


@cache
def applies_to(variant: Variant) -> bool:
    """The easier game has one of each card, runs that never wrap or split, and cards that stay home.

    Each gap must also be one that exactly two cards fill, and those two must take the same cards.
    """
    if variant.decks > 1 or variant.builds_on_base or variant.runs is Runs.ANY or variant.take_backs:
        return False
    fits = fitting(variant)
    return all(cards == bytes([cards[0], cards[0] + 2]) and fits[cards[0]] == fits[cards[1]] for cards in fits if cards)


@cache
def _gaps(variant: Variant) -> list[list[int | None]]:
    """The gaps in a run from one card down to another, or None if no run joins them."""
    fits, table = fitting(variant), [list[int | None]([None] * DECK) for _ in range(DECK)]
    for under, row in enumerate(table):
        gaps, cards = 0, fits[under]
        while cards:
            for over in cards:
                row[over] = gaps
            gaps, cards = gaps | _BIT[cards[0]], fits[cards[0]]
    return table


class RelaxedGame:
    def __init__(self, variant: Variant) -> None:
        self._gaps = _gaps(variant)
        self._known: dict[tuple[bytes, int], bool] = {}

    def is_lost(self, position: Position) -> bool:
        tableau, reserve, talon, _, _ = position
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        placed = sum(map(_BIT.__getitem__, b"".join(tableau) + reserve))
        spare = sum(map(_BIT.__getitem__, talon))
        return bool(reserve) and not self._clears(list(tableau), reserve, placed, spare, 0, 0)

    def _clears(self, piles: list[bytes], reserve: bytes, placed: int, spare: int, once: int, twice: int) -> bool:
        """`placed` cards are in the piles or the reserve, and `spare` ones in the talon or in gaps.

        `once` holds the gaps that some pile has, and `twice` those that two piles have.
        """
        if once & ~(spare | spare >> 2) or twice & ~(spare & spare >> 2):
            return False
        if not reserve:
            return True
        key = (b"\xff".join(sorted(piles)) + reserve, spare)
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = self._any_move_clears(piles, reserve, placed, spare, once, twice)
        return known

    def _any_move_clears(
        self, piles: list[bytes], reserve: bytes, placed: int, spare: int, once: int, twice: int
    ) -> bool:
        card, top, rest = reserve[-1], reserve[-1:], reserve[:-1]
        lower = _LOWER_IN_SUIT[card]
        if not placed & lower and self._clears(piles, rest, placed ^ _BIT[card], spare & ~lower, once, twice):
            return True

        for source, pile in enumerate(piles):
            lower = _LOWER_IN_SUIT[pile[-1]]
            if not placed & lower:
                moved = piles.copy()
                moved[source] = pile[:-1] or top
                left, closed = (reserve, self._gaps[pile[-2]][pile[-1]] or 0) if len(pile) > 1 else (rest, 0)
                gaps_left = once & ~closed | twice, twice & ~closed
                if self._clears(moved, left, placed ^ _BIT[pile[-1]], spare & ~lower, *gaps_left):
                    return True

        sources = [*enumerate(piles), (-1, top)]
        for target, pile in enumerate(piles):
            gaps_under = self._gaps[pile[-1]]
            for source, run in sources:
                gaps = gaps_under[run[0]]
                if gaps is not None and not gaps & twice:
                    moved = piles.copy()
                    moved[target] = pile + run
                    if source >= 0:
                        moved[source] = top
                    if self._clears(moved, rest, placed, spare, once | gaps, twice | once & gaps):
                        return True
        return False
