"""Choices while part of the stock is unseen.

Looking through it costs nothing until a card has left the waste. From then on, the rest of this pass turns up cards
that later passes skip, so in a one-deck game each is weighed as it comes, against guesses at every unseen card.
"""

from functools import reduce

from bot.coach.judge import Judge
from bot.coach.knowledge import Knowledge
from bot.coach.plans import Plan, nearest_talon_plays
from bot.engine.count import counts_draws
from bot.solver.position import WASTE_SIZE, Position
from bot.solver.steps import Mover, after

_MOST_PLAYS = 3


def looking_is_free(knowledge: Knowledge) -> bool:
    """For the chance, that is. With more decks it is as good as free, since every card has copies."""
    return knowledge.variant.decks > 1 or knowledge.position[WASTE_SIZE] % knowledge.variant.draw == 0


def draws_to_look(knowledge: Knowledge) -> int:
    """How many draws to make before thinking again."""
    if counts_draws(knowledge.variant) or not looking_is_free(knowledge):
        return 1
    return -(-knowledge.unseen_stock // knowledge.variant.draw)


def plan_unseen(knowledge: Knowledge, judge: Judge) -> Plan:
    """Either the shortest way to play the waste's top card, or no step, which means to draw."""
    if looking_is_free(knowledge):
        return Plan((), knowledge.position)
    return max([Plan((), drawn(knowledge)), *plays_of_the_waste(knowledge)], key=lambda plan: judge.chance(plan.end))


def drawn(knowledge: Knowledge) -> Position:
    """After a draw whose cards have yet to show."""
    tableau, top, waste, size, wanted = knowledge.position
    return tableau, top, waste, size + min(knowledge.variant.draw, knowledge.unseen_stock), wanted


def plays_of_the_waste(knowledge: Knowledge) -> list[Plan]:
    tableau, top, waste, size, wanted = position = knowledge.position
    plans = nearest_talon_plays(Mover(knowledge.variant), (tableau, top, waste[-1:], 1, wanted))[:_MOST_PLAYS]
    lines = [(*lead_up, (*last[:3], size - 1, last[4], 0)) for *lead_up, last in (each.steps for each in plans)]
    return [Plan(steps, reduce(after, steps, position)) for steps in lines]
