"""A line of moves as the steps that a player reads: `(1) 8♦ in 2 draws → t1, (2) r 7♣ → t1`.

A step is what one command plays: a move of cards, some draws, or the draws that bring up a card and that card's move.
"""

from collections.abc import Iterator, Sequence

from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import DRAW, Area, Draw, Move, Transfer
from bot.engine.stock import reachable_cards
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.describe import move_label, place, stock_label, warning_of_last_pass
from bot.text.messages import Message, joined, msg, plural

Step = Sequence[Move]

_LONGEST_TOLD_WHOLE, _START_OF_A_LONGER = 24, 8  # steps


def steps_of(line: Sequence[Move]) -> Iterator[Step]:
    start = 0
    for end, move in enumerate(line, 1):
        if move != DRAW or end == len(line) or not (line[end] == DRAW or is_from_waste(line[end])):
            yield line[start:end]
            start = end


def is_from_waste(move: Move) -> bool:
    return isinstance(move, Transfer) and move.source is Area.WASTE


def step_label(table: Table, step: Step, *, with_draws: bool = True) -> Message:
    """`8♦ in 2 draws → t1` or, without `with_draws`, `s 8♦ → t1`."""
    return warning_of_last_pass(_plain_label(table, step, with_draws), table.view(), step.count(DRAW))


def _plain_label(table: Table, step: Step, with_draws: bool) -> Message:
    *draws, last = step
    if isinstance(last, Draw):
        return _draws_label(len(step))
    view = play_runs(table, runs_of(draws)).view()
    if not draws:
        return move_label(view, last)
    card = view.lead_card(last)
    if with_draws:
        return stock_label(card, len(draws), last.target)
    if reachable_cards(table.view()).get(card) == len(draws):
        return from_stock_label(view, last)
    # The command `s 8♦` would not find this card: the stock is unseen, or another copy comes up sooner.
    return msg("{draws}, then {move}", draws=_draws_label(len(draws)), move=move_label(view, last))


def from_stock_label(view: View, move: Transfer) -> Message:
    """A move from the waste, written as the command that also draws to its card: `s 8♦ → t1`."""
    return joined([f"{Area.STOCK} {view.lead_card(move)} →", place(move.target)])


def _draws_label(times: int) -> Message:
    return msg("a draw") if times == 1 else plural("{count:,} draw", "{count:,} draws", times)


def listed(table: Table, line: Sequence[Move], most: int = 0, *, numbered: bool = True) -> Message:
    """The steps, numbered as on the picture of `table`. A lone step has no number.

    The picture says how many draws away each card is now. So a step gives its number of draws only until an
    earlier step has drawn or taken a card from the waste.
    """
    steps, labels, waste = list(steps_of(line)), [], table.waste
    with_draws = True
    for number, step in enumerate(steps[: steps_told(len(steps), most)], 1):
        label = step_label(table, step, with_draws=with_draws)
        labels.append(joined([f"**({number})**" if numbered and len(steps) > 1 else "", label]))
        table = play_runs(table, runs_of(step))
        with_draws = with_draws and DRAW not in step and table.waste == waste
    return with_steps_left(labels, len(steps))


def with_steps_left(labels: Sequence[Message], steps: int) -> Message:
    """The labels of the first few steps, and how many more there are."""
    left = steps - len(labels)
    return joined([*labels, plural("and {count:,} more step", "and {count:,} more steps", left) if left else ""], ", ")


def steps_told(steps: int, most: int = 0) -> int:
    """How many steps to list. A list never leaves out just one, so it can hold one more than `most`.

    Without a limit, a plan to the next card is listed whole, because its reason may be about any of its steps.
    """
    return steps if steps <= (most + 1 if most else _LONGEST_TOLD_WHOLE) else most or _START_OF_A_LONGER
