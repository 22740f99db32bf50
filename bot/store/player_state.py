"""What every command starts from, in one query: a player's settings, their focus, and the game on show."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sqlalchemy import Integer, bindparam, func, select, update

from bot.preferences import Preferences
from bot.store.database import Database, Values
from bot.store.games import GAME_COLUMNS, MAKE_CURRENT, read_game
from bot.store.players import PREFERENCE_COLUMNS, add_player, set_focus
from bot.store.records import Focus, Game
from bot.store.schema import focus, games, players

# The buttons of one screen. Each label's hash maps to its command, followed by the game and version that it acts on.
Labels = dict[str, list[str | int]]

_others = games.alias("others")
_LAST_SEEN = (
    select(_others.c.number)
    .where(_others.c.player == bindparam("owner"), _others.c.recency.is_not(None))
    .order_by(_others.c.recency.desc())
    .limit(1)
).scalar_subquery()
_ON_SHOW = func.coalesce(bindparam("pressed", type_=Integer), focus.c.game, _LAST_SEEN)
_UNFINISHED = (_others.c.player == bindparam("owner"), _others.c.slot.is_not(None))
_NEXT_DEADLINE = select(func.min(_others.c.deadline)).where(*_UNFINISHED).scalar_subquery().label("next_deadline")
_STATE = (
    select(*PREFERENCE_COLUMNS, *focus.c["game", "page", "labels"], _NEXT_DEADLINE, *GAME_COLUMNS)
    .select_from(
        players.outerjoin(focus).outerjoin(games, (games.c.player == players.c.id) & (games.c.number == _ON_SHOW))
    )
    .where(players.c.id == bindparam("owner"))
)


@dataclass
class PlayerState:
    """A player with nothing saved gets the defaults."""

    preferences: Preferences = field(default_factory=Preferences)
    focus: Focus = field(default_factory=Focus)
    labels: list[Labels] = field(default_factory=list)  # the labels of their latest screens, newest first
    row: Values | None = None

    @property
    def known(self) -> bool:
        return self.row is not None

    @property
    def number(self) -> int | None:
        return self.row["number"] if self.row else None

    def has_overdue_game(self, now: int) -> bool:
        deadline = self.row and self.row["next_deadline"]
        return bool(deadline and deadline <= now)

    @cached_property
    def game(self) -> Game | None:
        """The game on show.

        It is read only when needed, so that a damaged game spoils no other command. Raises DamagedGame.
        """
        return read_game(self.row) if self.row and self.number else None


class PlayerStates:
    """The methods that write raise Conflict if the player was just deleted, unless they are a `newcomer`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, player: int, pressed: int | None = None) -> PlayerState:
        """The state's game is the one `pressed`, or else the one in focus, or else the last one seen."""
        row = await self._database.first(_STATE, {"owner": player, "pressed": pressed and min(pressed, 2**31 - 1)})
        if not row:
            return PlayerState()
        return PlayerState(
            Preferences.read(row), Focus(row["game"], row["page"]), json.loads(row["labels"] or "[]"), row
        )

    async def look_at(self, player: int, new: Focus | None, labels: list[Labels], *, newcomer: bool) -> None:
        """Save the player's focus and labels. Without a `new` focus, only the labels change."""
        values: dict[str, Any] = {"labels": json.dumps(labels, separators=(",", ":")), **(new._asdict() if new else {})}
        if not new and not newcomer:
            await self._database.write(self._database.upsert(focus, *values), {"player": player, **values})
            return
        async with self._database.transaction() as connection:
            if newcomer:
                await add_player(self._database, connection, player)
            await set_focus(self._database, connection, player, **values)
            if new and new.game and not new.page:
                await connection.execute(MAKE_CURRENT, {"owner": player, "game": new.game})

    async def note_locale(self, player: int, locale: str, *, newcomer: bool) -> None:
        async with self._database.transaction() as connection:
            if newcomer:
                await add_player(self._database, connection, player)
            await connection.execute(update(players).where(players.c.id == player).values(locale=locale))
