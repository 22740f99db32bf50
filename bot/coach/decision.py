"""A position's one best plan and one chance, before they are put into words. Advice and reviews both come from here."""

from enum import Enum, auto
from typing import NamedTuple

from bot.coach.choosing import THRIFT, best_plan
from bot.coach.first_pass import draws_to_look, looking_is_free
from bot.coach.judge import Judge
from bot.coach.plans import Plan, find_plans, way_to_play_on
from bot.coach.short_play import DRAWS_AHEAD, short_steps
from bot.engine.count import counts_draws
from bot.engine.moves import DRAW, Move
from bot.search.limit import Limit
from bot.search.lines import line_of
from bot.search.native import affordable
from bot.search.position import Position
from bot.search.solver import Verdict, find_win, shortened
from bot.search.steps import StepKind, Steps

BEYOND_DOUBT = 0.9  # from this chance up, a game of several decks is played for the count

# The solver's work is counted and not timed, so that the advice is the same on every machine.
_TO_SOLVE, _TO_FIND_A_PLAN = 500_000, 50_000  # positions


class Aim(Enum):
    FIRST_PASS = auto()  # the plan ends by drawing unseen cards. With no step, it is to look through the stock.
    NEXT_CARD = auto()
    COUNT = auto()  # winning isn't in doubt, and these are the next few steps of a short game
    WIN = auto()
    KEEP_MOVING = auto()  # the searches gave up, so it plays what it can
    GAVE_UP = auto()  # and there is nothing to play
    LOST = auto()  # proved from the cards that show


class Decision(NamedTuple):
    aim: Aim
    steps: Steps = ()
    chance: float = 0.0
    end: Position | None = None  # where the plan leaves the table, if the chance comes from playing that out

    @property
    def gave_up(self) -> bool:
        """If so, the chance is only a stand-in, and nothing is proved."""
        return self.aim in (Aim.KEEP_MOVING, Aim.GAVE_UP)


class Style(NamedTuple):
    """How hard the coach tries to save moves."""

    thrift: float = THRIFT
    draws_ahead: int = DRAWS_AHEAD


USUAL = Style()


def decide(position: Position, judge: Judge, style: Style = USUAL) -> Decision:
    if short := _for_the_count(position, judge, style):
        return short
    if position.unseen_stock and looking_is_free(position):
        return _played_out(Aim.FIRST_PASS, position, (), judge)
    if is_complete := position.is_complete:
        verdict, win = solve_known(position)
        if verdict is not Verdict.UNKNOWN:
            return Decision(Aim.WIN, win, 1.0) if verdict is Verdict.WINNABLE else Decision(Aim.LOST)
    if position.left_to_turn_up or position.unseen_stock:
        plans, is_settled = find_plans(position)
        if not plans and is_settled:
            return Decision(Aim.LOST)
        if plans := plans or _plans_by_solving(position):
            steps = best_plan(judge, position, plans, style.thrift)
            if is_complete:
                return Decision(Aim.KEEP_MOVING, steps, _stand_in(position))
            return _played_out(
                Aim.FIRST_PASS if steps[-1].kind is StepKind.DRAW else Aim.NEXT_CARD, position, steps, judge
            )
    steps = way_to_play_on(position)
    return Decision(Aim.KEEP_MOVING if steps else Aim.GAVE_UP, steps, _stand_in(position))


def solve_known(position: Position, positions: int = _TO_SOLVE) -> tuple[Verdict, Steps]:
    """For a position in which every card's place is known."""
    return find_win(position.whole, Limit(positions=max(2_000, affordable(positions // position.variant.decks))))


def polished(position: Position, decision: Decision) -> Decision:
    """Fit to be shown. The first win found can be long, and shortening it takes time."""
    if decision.aim is not Aim.WIN:
        return decision
    steps = shortened(position.whole, decision.steps, draws_count=counts_draws(position.variant))
    return decision._replace(steps=steps)


def moves_for(position: Position, decision: Decision) -> tuple[Move, ...]:
    if decision.aim is Aim.FIRST_PASS and not decision.steps:
        return (DRAW,) * draws_to_look(position)
    return line_of(position, decision.steps)


def _for_the_count(position: Position, judge: Judge, style: Style) -> Decision | None:
    if not (steps := short_steps(position, style.draws_ahead)):
        return None
    if position.is_complete:
        verdict, _ = solve_known(position.after(*steps), _TO_FIND_A_PLAN)
        return Decision(Aim.COUNT, steps, 1.0) if verdict is Verdict.WINNABLE else None
    decision = _played_out(Aim.COUNT, position, steps, judge)
    return decision if decision.chance >= BEYOND_DOUBT else None


def _played_out(aim: Aim, position: Position, steps: Steps, judge: Judge) -> Decision:
    end = position.after(*steps)
    return Decision(aim, steps, judge.chance(end), end)


def _plans_by_solving(position: Position) -> list[Plan]:
    """For a plan too long for the planner: the start of the solver's win for a made-up order of the hidden cards."""
    _, win = solve_known(position, _TO_FIND_A_PLAN)
    return [Plan(win[:length]) for length, step in enumerate(win, 1) if step.turns_up][:1]


def _stand_in(position: Position) -> float:
    """For programs that need a number when the searches gave up. No player is ever told it."""
    return 0.2 if position.variant.decks == 1 else 0.7
