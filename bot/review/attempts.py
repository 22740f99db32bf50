"""A player's second try at a position where they made a mistake."""

from bot.coach.knowledge import knowledge_of
from bot.engine.history import History
from bot.review.replay import Replay
from bot.review.stretches import stretches_of
from bot.review.weighing import Scales


def is_decided(history: History) -> bool:
    """Once a new card has shown or, where every card was known, once one has moved."""
    start, now = history.table_after(0).view(), history.table.view()
    if knowledge_of(start).is_complete:
        return (start.tableau, start.foundations) != (now.tableau, now.foundations)
    return start.unseen != now.unseen


def chance_kept(history: History) -> float | None:
    """By the first decision of a try that is decided. None if the search gave up."""
    replay = Replay(history.table_after(0), history.moves())
    stretch = stretches_of(replay)[0]
    kept = Scales(replay).kept(stretch.end, stretch)
    return None if kept.gave_up else kept.chance
