"""What the coach has learned about each game by playing it. `make fit` writes the files in `fitted/`."""

import json
import math
from array import array
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.engine.variants import VARIANTS, Variant

FITTED = files("bot.coach") / "fitted"
_WEIGHT_UNIT = 2000  # the files hold whole numbers
_NEVER_SURE = 0.99


class Curve(NamedTuple):
    """Turns the share of playouts won into the chance that the coach wins. The coach plays better than its playouts."""

    constant: float = 0.0
    log_odds: float = 1.0
    hidden: float = 0.0

    def chance(self, share: float, playouts: int, hidden: int) -> float:
        return round(min(_NEVER_SURE, max(1 - _NEVER_SURE, logistic(self, curve_terms(share, playouts, hidden)))), 4)


def logistic(weights: Sequence[float], terms: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(weight * term for weight, term in zip(weights, terms, strict=True))))


def curve_terms(share: float, playouts: int, hidden: int) -> tuple[float, float, float]:
    """Half a win and half a loss are added, so that no share is certain."""
    smoothed = (share * playouts + 0.5) / (playouts + 1)
    return 1.0, math.log(smoothed / (1 - smoothed)), min(hidden, 20) / 10


class Model(NamedTuple):
    weights: "array[float]"  # of a position's features, as core/value.py lists them
    prices: "array[int]"  # of each sort of step, as core/planner.py lists them
    curve: Curve
    solver_share: float = 0.0  # how much of a careful score comes from the solver, and not from the blind playout


@cache
def model_for(variant: Variant) -> Model:
    """A game that has not been fitted yet borrows from the fitted game whose record is most like its own."""
    fitted = [other for other in VARIANTS.values() if (FITTED / f"{other.id}.json").is_file()]
    nearest = max(fitted, key=lambda other: _likeness(variant, other))
    saved = json.loads((FITTED / f"{nearest.id}.json").read_text("ascii"))
    weights = array("d", [weight / _WEIGHT_UNIT for weight in saved["weights"]])
    return Model(weights, array("i", saved["prices"]), Curve(*saved["curve"]), saved["solver_share"])


def write_model(model: Model) -> str:
    weights = [round(weight * _WEIGHT_UNIT) for weight in model.weights]
    curve = [round(each, 3) for each in model.curve]
    saved = {"solver_share": model.solver_share, "curve": curve, "prices": list(model.prices), "weights": weights}
    return json.dumps(saved, separators=(",", ":")) + "\n"


def _likeness(one: Variant, other: Variant) -> int:
    return sum(getattr(one, field.name) == getattr(other, field.name) for field in fields(Variant))
