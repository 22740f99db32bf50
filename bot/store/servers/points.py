"""What a daily scores. The points are saved with the game, so a change of rule leaves past days as they were."""

from bot.engine.variants import VARIANTS, Variant
from bot.store.records import Result

BEST_DAYS = 5
AT_PAR_A_DECK = 200


def at_par(variant: Variant) -> int:
    """What an unaided win adds if its count is par."""
    return AT_PAR_A_DECK * variant.decks


def points_for(result: Result, par: int) -> int:
    if not result.won or result.assisted:
        return result.home
    return result.home + at_par(VARIANTS[result.variant]) * par // result.scored_moves


def usual_par(variant: Variant) -> int:
    """The par, in card moves, for a day that was dealt without one."""
    return variant.cards * 3 // 2
