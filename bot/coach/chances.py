"""From playout scores to the chance that the coach wins. The coach plays better than its playouts, so they differ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.variants import Runs, Variant


class _Fit(NamedTuple):
    """A logistic regression of games won on the playouts' log odds and the number of hidden cards."""

    constant: float
    log_odds: float
    hidden: float


_LOOSE, _TIGHT = _Fit(0.97, 1.07, 0.01), _Fit(-0.31, 1.27, 0.075)  # where runs split, and where they don't
_NEVER_SURE = 0.99


def chance_of(variant: Variant, scores: Sequence[float], hidden: int) -> float:
    fit = _LOOSE if variant.runs is Runs.ANY else _TIGHT
    share = (sum(scores) + 0.5) / (len(scores) + 1)
    odds = math.exp(fit.constant + fit.log_odds * math.log(share / (1 - share)) + fit.hidden * hidden)
    return min(_NEVER_SURE, max(1 - _NEVER_SURE, odds / (1 + odds)))


def chance_in_the_dark(variant: Variant) -> float:
    """A stand-in for programs that need a number when the searches gave up. No player is ever told it."""
    return 0.2 if variant.decks == 1 else 0.7
