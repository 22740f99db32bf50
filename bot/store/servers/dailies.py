"""Each day's deal and par, and what an attempt at it scores."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.cards import read_cards, write_cards
from bot.engine.count import count_of, counts_draws
from bot.engine.deals import Deal
from bot.engine.history import write_line
from bot.engine.moves import Move
from bot.engine.variants import Variant
from bot.store.copies import with_same_cards
from bot.store.database import Database
from bot.store.records import Game, Result
from bot.store.schema import dailies, games
from bot.store.secrecy import public_from
from bot.store.servers.points import points_for, usual_par

_OF_DAY = select(dailies).filter_by(day=bindparam("day"), variant=bindparam("variant"))
_SEALED = select(games.c.cards).filter_by(player=bindparam("player"), sealed_until=bindparam("until"), day=None)


class Terms(NamedTuple):
    deal: Deal | None  # None until one has been found
    par: int  # the par that points are worked out from
    shown_par: int | None  # None unless the day has a par in the moves that its variant counts
    line: str  # par's game, as a log holds it; empty for a day from before those were kept


class Score(NamedTuple):
    day: date
    points: int


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def terms(self, variant: Variant, day: date) -> Terms:
        rows = await self._database.rows(_OF_DAY, {"day": day, "variant": variant.id})
        return _terms_in(rows[0] if rows else None, variant)

    async def propose(self, deal: Deal, day: date, par_line: Sequence[Move] = ()) -> None:
        """Save a deal for a day. If several processes each find one, the first to be saved stands."""
        row = {"day": day, "variant": deal.variant.id, "code": deal.code, "cards": write_cards(deal.deck)}
        par = {"par": count_of(deal.variant, par_line), "par_line": write_line(par_line)} if par_line else {}
        await self._database.write(self._database.insert(dailies).values(**row, **par).on_conflict_do_nothing())

    async def score(self, connection: AsyncConnection, game: Game) -> None:
        """Save an attempt's points, in the transaction that has just saved its end.

        The result is read back from the row, because help may have been noted there since the game was loaded.
        """
        if not game.day or not game.begun:
            return
        this = (games.c.player == game.player, games.c.number == game.number)
        result = Result._make((await connection.execute(select(*games.c[Result._fields]).where(*this))).one())
        of_day = await connection.execute(_OF_DAY, {"day": game.day, "variant": game.variant.id})
        terms = _terms_in(of_day.first(), game.variant)
        await connection.execute(update(games).where(*this).values(points=points_for(result, terms.par)))

    async def score_of(self, game: Game) -> Score | None:
        """None unless the game was a ranked attempt that scored."""
        query = select(games.c.day, games.c.points).filter_by(player=game.player, number=game.number)
        return next((Score(*row) for row in await self._database.rows(query) if row.points is not None), None)

    async def has_practised(self, player: int, deal: Deal, day: date) -> bool:
        """Whether the player has dealt that day's cards in another game. Such a copy is sealed like the daily."""
        sealed = await self._database.rows(_SEALED, {"player": player, "until": public_from(day)})
        return bool(with_same_cards(sealed, deal))

    async def attempts_used(self, player: int, day: date) -> list[str]:
        """The variants whose attempt has shown the player more than the opening table."""
        touched = or_(games.c.played_at.is_not(None), games.c.ended_at.is_not(None), games.c.helped)
        attempts = select(games.c.variant).where(games.c.player == player, games.c.day == day, touched)
        return [row.variant for row in await self._database.rows(attempts)]


def _terms_in(row: Row[*tuple[Any, ...]] | None, variant: Variant) -> Terms:
    if not row:
        return Terms(None, usual_par(variant), None, "")
    # Before par's games were saved, par was in card moves, which isn't the count of a variant that counts draws.
    shown_par = row.par if row.par_line or not counts_draws(variant) else None
    deal = Deal(variant, read_cards(row.cards), row.code)
    return Terms(deal, row.par or usual_par(variant), shown_par, row.par_line or "")
