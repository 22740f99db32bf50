"""Once every card is known, the solver takes over. Its work is counted here, where elsewhere it is timed."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from bot.engine.count import counts_draws
from bot.engine.variants import Variant
from bot.solver.beam import shorten
from bot.solver.position import Position
from bot.solver.search import Verdict
from bot.solver.steps import Step
from bot.solver.sweep import Sweep

T = TypeVar("T")
U = TypeVar("U")

_DIVES = 80  # for one deck; a dive through more decks costs more
_BEAM_ROUNDS = 700


def find_win(variant: Variant, position: Position, dives: int = _DIVES) -> tuple[Verdict, list[Step]]:
    win = _within(Sweep(variant).dives(position), max(1, dives // variant.decks**2), otherwise=Verdict.UNKNOWN)
    if isinstance(win, list):
        return Verdict.WINNABLE, win
    return win or Verdict.UNWINNABLE, []


def shortened(variant: Variant, position: Position, win: Sequence[Step]) -> tuple[Step, ...]:
    """In the variant's count."""
    search = shorten(variant, position, win, draws_cost=counts_draws(variant))
    return tuple(_within(search, _BEAM_ROUNDS, otherwise=win))


def _within(search: Generator[object, None, T], rounds: int, otherwise: U) -> T | U:
    try:
        for _ in range(rounds):
            next(search)
    except StopIteration as end:
        result: T = end.value
        return result
    return otherwise
