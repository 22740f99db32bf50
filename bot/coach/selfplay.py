"""The coach playing a whole game. The table is only ever shown to it as a view."""

from collections.abc import Iterator

from bot.coach.advice import Advice, advise
from bot.engine.table import Table


def coached_game(table: Table) -> Iterator[tuple[Advice, Table]]:
    """Each advice, with the table once it has been played. It ends with a win, or with an advice that is empty."""
    while not table.won:
        advice = advise(table.view())
        table = table.play_all(advice.line)
        yield advice, table
        if not advice.line:
            return
