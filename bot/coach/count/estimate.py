"""Roughly how many moves a position of several decks still needs. Only the differences between positions matter."""

from bot.engine.cards import RANKS
from bot.engine.variants import QUADRUPLE
from bot.solver.building import fitting
from bot.solver.position import DECK, Position

# In moves, and tuned for the lowest count in Quadruple. A card costs the moves that take it home and, in the talon,
# its share of the draws.
_IN_RESERVE, _IN_TALON, _IN_TABLEAU = 3.0, 2.3, 1.35
_SPACE = -0.55
_CARD_WANTED, _PAIR_WANTED = -0.45, -0.4  # for each different card that could go home, and pair that could be built
_HIGH_TOP = 0.75 / DECK  # a high card on a pile is long in leaving it
_WRAPPED = 1.0  # and longer still over a card of the base rank
_UNEVEN = 0.7 / (8 * RANKS)  # on the square of each foundation's height, so that the lowest are built first

_HEIGHT_SQUARED = bytes((card // 4) ** 2 % 256 for card in range(256))
_TAKEN = fitting(QUADRUPLE)


def moves_left(position: Position, hidden: int = 0) -> float:
    """`hidden` cards lie under the position's reserve. While there are any, an empty pile stands for one of them."""
    tableau, reserve, talon, _, wanted = position
    piles = [pile for pile in tableau if pile]
    refilled = min(hidden, len(tableau) - len(piles))
    left = (
        _IN_RESERVE * (len(reserve) + hidden - refilled)
        + _IN_TALON * len(talon)
        + _IN_TABLEAU * refilled
        + _SPACE * (len(tableau) - len(piles) - refilled)
        + _CARD_WANTED * len({card for card in wanted if card < DECK})
        + _PAIR_WANTED * len({_TAKEN[pile[-1]] for pile in piles})
        + _UNEVEN * sum(wanted.translate(_HEIGHT_SQUARED))
    )
    for pile in piles:
        left += _IN_TABLEAU * len(pile) + _HIGH_TOP * (pile[-1] - DECK / 2) + _WRAPPED * (len(pile) > pile[0] // 4 + 1)
    return left
