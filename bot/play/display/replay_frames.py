"""The frames of a replay."""

from bot.engine.draws import play_runs, runs_of
from bot.engine.history import History
from bot.engine.view import View

MOST_FRAMES = 400


def frames_of(history: History) -> list[View]:
    """One frame for each move of cards and each run of draws. If that is too many, frames are dropped evenly."""
    table, runs = history.table_after(0), list(runs_of(history.moves()))
    kept = {round(frame * len(runs) / (MOST_FRAMES - 1)) for frame in range(MOST_FRAMES)}
    views = [table.view()]
    for number, run in enumerate(runs, 1):
        table = play_runs(table, [run])
        if number in kept:
            views.append(table.view())
    return views
