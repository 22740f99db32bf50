"""Moves that tempt a player away from the plan, and what they would cost."""

from bot.coach.choosing import stock_plays
from bot.coach.decision import Aim, Decision, decide, solve_known
from bot.coach.judge import Judge
from bot.coach.plans import find_plans
from bot.coach.refuting import by_next_card
from bot.search.position import Position
from bot.search.solver import Verdict
from bot.search.steps import Step, StepKind
from bot.text.messages import NOTHING, Message, any_of, msg

# The most tempting kind of step comes first.
_TEMPTING = (
    StepKind.RESERVE_HOME,
    StepKind.LAST_HOME,
    StepKind.TOP_HOME,
    StepKind.RESERVE_BUILD,
    StepKind.WHOLE_PILE,
    StepKind.TALON_HOME,
    StepKind.TALON_BUILD,
    StepKind.TALON_SPACE,
)
_MOVES_LOOKED_AT, _MOST_NAMED = 2, 3
_GLANCE, _SUSPICIOUS = 24, 2.0  # guesses, and standard errors
_SHORT_LOOK = 10_000  # positions


def short_way(known: Position, judge: Judge, decision: Decision) -> Message:
    """Why the plan goes the long way round, if one move would also turn up a card."""
    if not (short := _short_step(known, decision)) or not decision.end:
        return NOTHING
    end, card = known.after(short), known.card(short.card)
    if found := by_next_card(known, judge, decision.end, end):
        cards = any_of(found.cards[:_MOST_NAMED])
        return msg(
            "Playing {card} at once is shorter, but then you are stuck if {cards} comes next.", card=card, cards=cards
        )
    if round(chance := judge.chance(end), 2) < round(decision.chance, 2):
        return msg("Playing {card} at once is shorter, but leaves {chance:.0%}.", card=card, chance=chance)
    if stock_plays(end) < stock_plays(decision.end):
        return msg("Playing {card} at once is shorter, but leaves fewer stock cards with a place to go.", card=card)
    return NOTHING


def warning_for(known: Position, judge: Judge, decision: Decision) -> Message:
    """A warning against a tempting move that the plan leaves out, if that move is clearly worse."""
    if decision.aim not in (Aim.NEXT_CARD, Aim.WIN):
        return NOTHING
    planned = {_gist(step) for step in decision.steps[: 1 if decision.aim is Aim.WIN else None]}
    short = _short_step(known, decision)  # The reason already deals with this step.
    others = [step for step in _tempting(known) if _gist(step) not in planned and step != short]
    for step in others[:_MOVES_LOOKED_AT]:
        if _looks_worse(known, judge, decision, step):  # A closer look is costly, so only one step gets it.
            left = _chance_if_worse(known, judge, decision.end, step) if decision.end else 0.0
            return NOTHING if left is None else _warning(known, step, left)
    return NOTHING


def _short_step(known: Position, decision: Decision) -> Step | None:
    is_long = decision.aim is Aim.NEXT_CARD and len(decision.steps) > 1
    return next((step for step in _tempting(known) if step.turns_up), None) if is_long else None


def _tempting(known: Position) -> list[Step]:
    found = [step for step in known.steps() if step.kind in _TEMPTING]
    return sorted(found, key=lambda step: (step.draws, _TEMPTING.index(step.kind)))


def _gist(step: Step) -> tuple[int, bool]:
    """A player thinks of two steps as the same move if they send one card home, or both build it."""
    return step.card, step.goes_home


def _looks_worse(known: Position, judge: Judge, decision: Decision, step: Step) -> bool:
    if not decision.end:
        return solve_known(known.after(step), _SHORT_LOOK)[0] is Verdict.UNWINNABLE
    return judge.lead(decision.end, known.after(step), _GLANCE) >= _SUSPICIOUS


def _chance_if_worse(known: Position, judge: Judge, best: Position, step: Step) -> float | None:
    """The chance that the coach would state after this step. None unless that is quick to tell, and clearly less."""
    end = known.after(step)
    if not step.turns_up:
        if not find_plans(end, _SHORT_LOOK).is_settled:
            return None
        then = decide(end, judge)
        if not then.end:
            return 0.0 if then.aim is Aim.LOST else None
        end = then.end
    return judge.chance(end) if judge.is_clearly_better(best, end) else None


def _warning(known: Position, step: Step, chance: float) -> Message:
    card = known.card(step.card)
    if step.goes_home:
        if not chance:
            return msg("Don't send {card} home now: that leaves no way on.", card=card)
        return msg(
            "Sending {card} home now is tempting, but cuts the chance to {chance:.0%}.", card=card, chance=chance
        )
    if (footing := known.footing(step)) is None:
        if not chance:
            return msg("Don't put {card} in a space now: that leaves no way on.", card=card)
        return msg("{card} in a space is tempting, but cuts the chance to {chance:.0%}.", card=card, chance=chance)
    under = known.card(footing)
    if not chance:
        return msg("Don't put {card} on {under} now: that leaves no way on.", card=card, under=under)
    return msg(
        "{card} on {under} is tempting, but cuts the chance to {chance:.0%}.", card=card, under=under, chance=chance
    )
