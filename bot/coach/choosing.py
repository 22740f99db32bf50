"""Which of several plans is best: the safest, and of those that are as safe, the shortest."""

import math
from statistics import fmean

from bot.coach.judge import FEW_ENOUGH_TO_SOLVE, Judge
from bot.coach.knowledge import from_talon
from bot.coach.plans import Plan, varied
from bot.engine.count import counts_draws
from bot.engine.variants import Runs, Variant
from bot.solver.position import Position
from bot.solver.steps import DRAWS, INDEX, NO_PILE, TARGET

_MOST_PLANS_SOLVED, _MOST_IN_A_ROUND = 14, 60

# Playouts undervalue keeping one's options, since the greedy player makes little of them. These put that right.
_TALON_CARD_SPENT, _TALON_PLAY_KEPT = 0.015, 0.015


def best_plan(judge: Judge, plans: list[Plan]) -> Plan:
    """By successive halving: after each round of playouts, the worse half of the plans is dropped."""
    variant, effort = judge.variant, judge.effort
    solves = len(judge.hidden) <= FEW_ENOUGH_TO_SOLVE
    rivals = varied(plans, min(effort.plans, _MOST_PLANS_SOLVED) if solves else effort.plans)
    rivals.sort(key=lambda plan: length_of(variant, plan))  # so that every tie goes to the shorter
    leaning = {plan: _leaning(judge, plan) for plan in rivals}
    if variant.decks == 1:
        favourites = [max(rivals, key=leaning.__getitem__)]
    else:  # every card has copies, so keeping one's options counts for little
        favourites = sorted(plans, key=lambda plan: length_of(variant, plan))[: effort.plans]
    if sure := next((plan for plan in favourites if judge.is_sure(plan.end)), None):
        return sure

    rounds, guesses = math.ceil(math.log2(len(rivals))), 0
    for _ in range(rounds):
        guesses += min(_MOST_IN_A_ROUND, max(2, effort.playouts // rounds // len(rivals)))
        worth = {plan: round(fmean(judge.scores(plan.end, guesses)) + leaning[plan], 6) for plan in rivals}
        rivals.sort(key=lambda plan: (-worth[plan], length_of(variant, plan)))
        del rivals[(len(rivals) + 1) // 2 :]
    return rivals[0]


def length_of(variant: Variant, plan: Plan) -> tuple[int, int]:
    """What a plan adds to the variant's count, and then its draws. Every card must go home, so those moves are free."""
    builds, draws = sum(step[TARGET] != NO_PILE for step in plan.steps), sum(step[DRAWS] for step in plan.steps)
    return builds + draws * counts_draws(variant), draws


def _leaning(judge: Judge, plan: Plan) -> float:
    spent = _TALON_CARD_SPENT * sum(map(from_talon, plan.steps))
    if judge.variant.runs is not Runs.ANY:
        return -spent
    return round(_TALON_PLAY_KEPT * stock_plays(judge, plan.end) / judge.variant.decks**2 - spent, 6)


def stock_plays(judge: Judge, position: Position) -> int:
    """How many talon cards are within reach and have a place to go."""
    return len({step[INDEX] for step in judge.mover.steps(position, shuffles=False) if from_talon(step)})
