"""Once every card is known, the solver takes over. Its work is counted here, where elsewhere it is timed."""

from collections.abc import Sequence

from bot.engine.count import counts_draws
from bot.engine.variants import Variant
from bot.solver.beam import shorten
from bot.solver.position import Position
from bot.solver.search import Verdict
from bot.solver.steps import Step
from bot.solver.sweep import Sweep

_DIVES = 80  # for one deck; a dive through more decks costs more
_BEAM_ROUNDS = 700
_SMALL = 8_000_000  # bytes held. A nearly stuck table takes thousands of tiny dives, and little time.


def find_win(variant: Variant, position: Position, dives: int | None = None) -> tuple[Verdict, list[Step]]:
    """Without a number of `dives`, it also goes on for as long as the search stays small."""
    search, left = Sweep(variant).dives(position), (dives or _DIVES) // variant.decks**2 - 1
    try:
        while next(search) < (0 if dives else _SMALL) or left > 0:
            left -= 1
    except StopIteration as end:
        return (Verdict.UNWINNABLE, []) if end.value is None else (Verdict.WINNABLE, end.value)
    return Verdict.UNKNOWN, []


def shortened(variant: Variant, position: Position, win: Sequence[Step]) -> tuple[Step, ...]:
    """In the variant's count."""
    search = shorten(variant, position, win, draws_cost=counts_draws(variant))
    try:
        for _ in range(_BEAM_ROUNDS):
            next(search)
    except StopIteration as end:
        win = end.value
    return tuple(win)
