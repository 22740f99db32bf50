"""Which of several plans is best: the safest, and of those that are nearly as safe, the shortest."""

import math

from bot.coach.judge import Judge
from bot.coach.plans import Plan
from bot.engine.count import counts_draws
from bot.engine.variants import Variant
from bot.search.position import Position
from bot.search.steps import NO_PILE, Steps

THRIFT = 0.001  # how much of the chance the coach gives up to save a move
_GLANCE_IS_WORTH = 4  # playouts
_SHORTEST = 3  # so many of the shortest plans are played out, however they look


def best_plan(judge: Judge, position: Position, plans: list[Plan], thrift: float = THRIFT) -> Steps:
    """By successive halving: after each round of playouts, the worse half of the plans is dropped."""
    costs = {plan: thrift * length_of(judge.variant, plan.steps) for plan in plans}
    shortest = sorted(plans, key=lambda plan: (costs[plan], -plan.glance))[: min(_SHORTEST, judge.effort.plans // 2)]
    likeliest = sorted(plans, key=lambda plan: costs[plan] - plan.glance)
    rivals = list(dict.fromkeys(shortest + likeliest))[: judge.effort.plans]
    ends = {plan: position.after(*plan.steps) for plan in rivals}

    def worth(plan: Plan) -> float:
        total = guesses and guesses * judge.estimate(ends[plan], guesses)
        return (total + _GLANCE_IS_WORTH * plan.glance) / (guesses + _GLANCE_IS_WORTH) - costs[plan]

    rounds, guesses = math.ceil(math.log2(len(rivals))), 0
    for _ in range(rounds):
        guesses += judge.effort.playouts // rounds // max(4, len(rivals))
        rivals.sort(key=worth, reverse=True)
        del rivals[(len(rivals) + 1) // 2 :]
    return rivals[0].steps


def length_of(variant: Variant, steps: Steps) -> float:
    """What a plan adds to the game's count. Every card must go home, so those moves are free. Free draws break ties."""
    builds, draws = sum(step.target != NO_PILE for step in steps), sum(step.draws for step in steps)
    return builds + draws * (1 if counts_draws(variant) else 0.01) + 0.01 * len(steps)


def stock_plays(position: Position) -> int:
    """How many talon cards are within reach and have a place to go."""
    return len({step.place for step in position.steps() if step.from_talon})
