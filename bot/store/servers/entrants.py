"""People who were dealt the same cards, in a race or through Try my deal, and how they rank."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Row, func, or_

from bot.store.records import Result
from bot.store.schema import games, players

_SHY = or_(func.coalesce(players.c.tables, "") == "private", func.coalesce(players.c.leaderboards, "") == "off")
ENTRANT_COLUMNS = (*games.c[Result._fields], players.c.id.label("entrant"), _SHY.label("shy"))


class Entrant(NamedTuple):
    player: int
    result: Result | None  # None until they open their table
    shy: bool  # keeps their tables private or stays off the boards, so is never named in public
    seat: int = 0  # in a race
    tries: int = 1  # which of their tries at a deal this is

    @property
    def begun(self) -> bool:
        return self.result is not None and self.result.moves > 0


def read_entrant(row: Row[*tuple[Any, ...]]) -> Entrant:
    result = Result._make(row[: len(Result._fields)]) if row.number else None
    return Entrant(row.entrant, result, bool(row.shy))


def best_first(entrants: Iterable[Entrant], *, by_the_clock: bool = False) -> list[Entrant]:
    """By cards home. Of two wins `by_the_clock` the earlier leads; otherwise the unaided, then the shorter."""

    def merit(entrant: Entrant) -> tuple[int, ...]:
        result = entrant.result
        if not result or not result.moves:
            return (0, entrant.seat)
        lead = (result.ended_at or 0) * result.won if by_the_clock else result.assisted
        return (-result.home, lead, result.counted, not result.timed, result.active_ms, entrant.seat)

    return sorted(entrants, key=merit)
