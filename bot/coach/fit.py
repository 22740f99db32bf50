"""`make fit ARGS=klondike` teaches the coach a game by self-play, and writes its file in `fitted/`. It is seeded.

With `--playouts 0`, it keeps the weights and fits only the chance curve. That is enough after a change to the playouts.
"""

import argparse
import random
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

from bot.coach.judge import Judge
from bot.coach.model import Curve, Model, curve_terms, logistic, model_for, write_model
from bot.coach.selfplay import coached_game
from bot.engine.cards import ONE_DECK
from bot.engine.table import Table
from bot.engine.variants import VARIANTS, Variant
from bot.search.native import core
from bot.search.position import seen_position

_ROUNDS, _GAMES_A_DEAL = 10, 16
_FIRST_RATE = 0.004
_BREADTH, _PATIENCE = 40, 1_000
_FIRST_PRICE = 10
_USUAL_CURVE = Curve(0.3, 1.0, 0.2)  # a fit on few games stays near this
_STIFFNESS = 3.0
_SOLVER_SHARES = (0.0, 0.4, 0.6, 0.8)

_Sample = tuple[tuple[float, ...], bool]  # the terms of the curve for one plan, and whether its game was won


def deals(variant: Variant, name: str) -> Iterator[Table]:
    dice, deck = random.Random(f"fit-{name}"), list(ONE_DECK * variant.decks)
    while True:
        dice.shuffle(deck)
        yield Table.deal(variant, tuple(deck))


def fit_weights(variant: Variant, games: int) -> Model:
    starts = (seen_position(table.view()) for table in deals(variant, "weights"))
    first = next(starts)
    weights = array("d", [0]) * core.Value(core.Board(first, 0), array("d", [0])).weights_needed()
    prices = array("i", [_FIRST_PRICE]) * core.prices_needed()
    training, count = (
        core.Training(first, weights, prices, _PATIENCE),
        games // variant.decks**2 // _ROUNDS // _GAMES_A_DEAL,
    )
    training.set_skill(_BREADTH, _PATIENCE, 1)
    # With several decks and limited passes, every copy of a card adds to one weight, so a full change would overshoot.
    rate = _FIRST_RATE / (variant.decks**4 if variant.passes else 1)
    for done in range(_ROUNDS):
        won = 0
        for number, start in enumerate(islice(starts, count)):
            training.start_from(start, start.hidden, done * count + number)
            won += training.learn(_GAMES_A_DEAL, rate * (1 - done / _ROUNDS) ** 2)
        training.fit_prices()
    print(f"{variant.id}: playouts won {won / count / _GAMES_A_DEAL:.1%} in the last round")
    return Model(weights, prices, _USUAL_CURVE)


def fit_chances(variant: Variant, games: int) -> Model:
    """A logistic regression of the coach's wins on what its playouts said, for the solver's share that fits best."""
    model, wins = model_for(variant), 0
    samples: dict[float, list[_Sample]] = {share: [] for share in (_SOLVER_SHARES if variant.passes is None else [0.0])}
    for table in islice(deals(variant, "curve"), games):
        turns = list(coached_game(table))
        wins += (won := turns[-1].table.won)
        for start, turn in zip([table, *(turn.table for turn in turns)], turns, strict=False):
            judge = Judge(seen_position(start.view()))
            for share, found in samples.items() if turn.decision.end else ():
                assert turn.decision.end
                judge.model = model._replace(solver_share=share)
                scores = judge.careful_scores(turn.decision.end)
                found.append((curve_terms(fmean(scores), len(scores), judge.playout_length), won))
    curves = {share: _regression(found, games) for share, found in samples.items()}
    errors = {share: _squared_error(curves[share], found) for share, found in samples.items()}
    print(f"{variant.id}: the coach won {wins} of {games}. The error for each share of the solver: {errors}")
    best = min(errors, key=errors.__getitem__)
    return model._replace(curve=curves[best], solver_share=best)


def _squared_error(curve: Curve, samples: Sequence[_Sample]) -> float:
    return round(fmean((won - logistic(curve, terms)) ** 2 for terms, won in samples), 5)


def _regression(samples: Sequence[_Sample], games: int) -> Curve:
    """By Newton's method, one weight at a time. A game's advices share one outcome, so together they count as three."""
    weights, share = list(_USUAL_CURVE), 3 * games / len(samples)
    for index in [0, 1, 2] * 40:
        slope, bend = _STIFFNESS * (_USUAL_CURVE[index] - weights[index]), _STIFFNESS
        for terms, won in samples:
            chance = logistic(weights, terms)
            slope += share * (won - chance) * terms[index]
            bend += share * chance * (1 - chance) * terms[index] ** 2
        weights[index] += slope / bend
    return Curve(*weights)


def save(variant: Variant, model: Model) -> None:
    Path(__file__).with_name("fitted").joinpath(f"{variant.id}.json").write_text(
        write_model(model), "ascii", newline="\n"
    )
    model_for.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(prog="make fit", description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--playouts", type=int, default=32_000, help="games to learn the weights from; 0 keeps them")
    parser.add_argument("--games", type=int, default=100, help="coached games to fit the curve on; 0 keeps it")
    arguments = parser.parse_args()
    for variant in map(VARIANTS.__getitem__, arguments.variants):
        if arguments.playouts:
            save(variant, fit_weights(variant, arguments.playouts))
        if arguments.games:
            save(variant, fit_chances(variant, arguments.games))


if __name__ == "__main__":
    main()
