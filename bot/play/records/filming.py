"""Makes a replay. It runs in a worker, which imports no more than this needs."""

from bot.engine.history import History
from bot.engine.moves import Draw
from bot.render.replay import replay_gif
from bot.render.theme import Theme


def film(history: History, theme: Theme, most_bytes: int, locale: str) -> bytes | None:
    """One frame for each move of cards, and one for each run of draws."""
    table, moves = history.table_after(0), history.moves()
    views = [table.view()]
    for move, following in zip(moves, [*moves[1:], None], strict=True):
        table = table.play(move)
        if not (isinstance(move, Draw) and isinstance(following, Draw)):
            views.append(table.view())
    return replay_gif(views, theme, most_bytes, locale)
