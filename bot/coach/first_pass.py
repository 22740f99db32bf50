"""Advice while part of the stock is unseen.

Looking through it costs nothing until a card has left the waste. From then on, the rest of this pass turns up cards
that later passes skip, so in a one-deck game each is weighed as it comes, against guesses at every unseen card.
"""

import random
from dataclasses import replace
from functools import reduce
from statistics import fmean

from bot.coach.chances import chance_as_dealt, chance_of
from bot.coach.decision import Aim, Decision
from bot.coach.knowledge import Knowledge, fingerprint, knowledge_of
from bot.coach.plans import nearest_talon_plays
from bot.coach.playouts import Playouts
from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.solver.position import Position
from bot.solver.steps import Mover, Step, after

_GUESSES, _MOST_PLAYS = 80, 3


def look_through(view: View) -> tuple[Move, ...]:
    """The draws that bring the stock to its end."""
    return (DRAW,) * -(-(view.stock_count or view.waste_count) // view.variant.draw)


def looking_is_free(view: View) -> bool:
    """With more decks it is as good as free, since every card has copies."""
    return view.variant.decks > 1 or not view.stock_count or view.waste_count % view.variant.draw == 0


def seen_so_far(view: View) -> Knowledge:
    """Enough to play the waste's top card by. Its talon is the waste alone, and its hidden cards only fill places."""
    known = _with_stock_hidden(view)
    return known._replace(hidden=known.hidden[: max(0, view.reserve_count - 1)])


def _with_stock_hidden(view: View) -> Knowledge:
    waste = tuple(filter(None, view.seen))
    return knowledge_of(replace(view, seen_stock=waste, waste_count=len(waste)))


def decide_unseen(view: View) -> Decision:
    """Either the shortest way to play the waste's top card, or no step, which means to draw."""
    variant = view.variant
    if view.home == 1 and view.reserve_count == variant.reserve and all(len(pile) == 1 for pile in view.tableau):
        return Decision(Aim.FIRST_PASS, (), chance_as_dealt(variant))
    known, playouts = _with_stock_hidden(view), Playouts(variant)
    tableau, top, waste, size, wanted = known.position
    plays = [] if looking_is_free(view) else _plays_of_the_waste(known)
    scores: dict[tuple[Step, ...], list[float]] = {steps: [] for steps in [(), *plays]}
    rng, in_reserve = random.Random(fingerprint(known.position)), max(0, view.reserve_count - 1)
    for _ in range(_GUESSES // variant.decks):
        guess = bytes(rng.sample(known.hidden, len(known.hidden)))
        order, talon = guess[:in_reserve], waste + guess[in_reserve:]
        for steps, results in scores.items():
            start: Position = (tableau, top, talon, size if steps else min(size + variant.draw, len(talon)), wanted)
            results.append(playouts.score(reduce(after, steps, start), order))
    best = max(scores, key=lambda steps: fmean(scores[steps]))
    return Decision(Aim.FIRST_PASS, best, chance_of(variant, scores[best], in_reserve))


def _plays_of_the_waste(known: Knowledge) -> list[tuple[Step, ...]]:
    tableau, top, waste, size, wanted = known.position
    plans = nearest_talon_plays(Mover(known.variant), (tableau, top, waste[-1:], 1, wanted))[:_MOST_PLAYS]
    return [(*lead_up, (*last[:3], size - 1, last[4], 0)) for *lead_up, last in (plan.steps for plan in plans)]
