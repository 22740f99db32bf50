"""What a daily scores. The rule is SQL, so that the database can rank a whole server by it."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import ColumnElement, and_, case, func, or_

from bot.engine.variants import Variant
from bot.store.records import LOSSES, Status
from bot.store.schema import games
from bot.store.secrecy import public_from

FOR_A_WIN = 50
MOST_FROM_PAR = 25
BEST_DAYS = 5

Pars = Mapping[date, int]

ASSISTED = or_(games.c.used_undo, games.c.used_solver)
CARD_MOVES = func.coalesce(games.c.card_moves, games.c.moves)
FINISHED = and_(games.c.status.in_((Status.WON, *LOSSES)), games.c.played_at.is_not(None))


def usual_par(variant: Variant) -> int:
    """For a daily that was dealt without one."""
    return variant.cards * 3 // 2


def scores(pars: Pars) -> ColumnElement[bool]:
    """Whether a game is an attempt at one of these days, which follow each other, finished while it was secret."""
    closes = case(*((games.c.day == day, public_from(day)) for day in pars))
    return and_(games.c.day.between(min(pars), max(pars)), games.c.ended_at < closes, FINISHED)


def points(pars: Pars) -> ColumnElement[int]:
    under = case(*((games.c.day == day, par) for day, par in pars.items())) - CARD_MOVES
    from_par = case((under > MOST_FROM_PAR, MOST_FROM_PAR), (under < -MOST_FROM_PAR, -MOST_FROM_PAR), else_=under)
    return games.c.home + case((and_(games.c.status == Status.WON, ~ASSISTED), FOR_A_WIN + from_par), else_=0)
