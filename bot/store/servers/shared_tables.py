"""Tables that a whole channel plays: where each one is, who has played at it, and what each of them did.

The game itself is a row of `games` like any other. It belongs to EVERYONE, so no player's deletion takes it away.
"""

import secrets
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, case, func, select, update

from bot.days import DAY_MS
from bot.preferences import Names
from bot.store.database import Database
from bot.store.games import Games, Transaction
from bot.store.live_messages import LiveMessages
from bot.store.players import IS_PRIVATE, add_player
from bot.store.records import Game, Status
from bot.store.results import FINISHED
from bot.store.schema import EVERYONE, games, players, shared_players, shared_tables, shared_turns

# A button names its game by number alone, so these numbers are ones that no player's own game reaches.
_NUMBERS = range(1_100_000_000, 2_100_000_000)
_ITS_GAME = and_(games.c.player == EVERYONE, games.c.number == shared_tables.c.id)
_turns, _seats = shared_turns.c, shared_players.c


class SharedTable(NamedTuple):
    id: int  # the number of its game
    guild: int | None
    played_in: int  # its channel
    locale: str


class TurnKind(StrEnum):
    MOVE = auto()
    UNDO = auto()
    COACH = auto()


class Turn(NamedTuple):
    """One thing that a player did at the table."""

    player: int | None  # None once they have deleted their data
    kind: str
    line: int | None = None  # for a move that hasn't been undone: its line in the game's log, from 0
    turned_up: int = 0
    sent_home: int = 0  # below 0 if it took cards back from the foundations


class Participant(NamedTuple):
    player: int
    name: str | None
    is_starter: bool | None
    seen_at: int  # when they last used the table from its channel
    private: bool


class Credit(NamedTuple):
    player: int | None
    turned_up: int
    sent_home: int


def slot_of(channel: int) -> str:
    """A slot holds one unfinished game, so the database itself keeps a channel to one table at a time."""
    return f"channel {channel}"


class SharedTables:
    def __init__(self, database: Database) -> None:
        self._database, self._games = database, Games(database)
        self.messages = LiveMessages(database, shared_tables)

    async def create(self, game: Game, table: SharedTable, names: Names | None) -> Game:
        """Save `game` as the channel's, with its player as the starter. Raises Conflict if the channel has one."""
        starter, number = game.player, secrets.choice(_NUMBERS)
        game = replace(game, player=EVERYONE, number=number, slot=slot_of(table.played_in))
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, EVERYONE)
            game = await self._games.insert(connection, game)
            await connection.execute(shared_tables.insert().values(table._replace(id=number)._asdict()))
            await self.seat(connection, number, starter, names, game.dealt_at, is_starter=True)
        return game

    async def load(self, number: int) -> SharedTable | None:
        query = select(*shared_tables.c[SharedTable._fields]).where(shared_tables.c.id == number)
        rows = await self._database.rows(query) if number in _NUMBERS else []
        return SharedTable(*rows[0]) if rows else None

    async def game(self, number: int) -> Game | None:
        return await self._games.numbered(EVERYONE, number)

    async def running_in(self, channel: int) -> Game | None:
        return await self._games.in_slot(EVERYONE, slot_of(channel))

    async def join(self, number: int, player: int, names: Names | None, now: int) -> None:
        async with self._database.transaction() as connection:
            await self.seat(connection, number, player, names, now)

    async def seat(
        self, transaction: Transaction, number: int, player: int, names: Names | None, now: int, **facts: bool
    ) -> None:
        """Note that the player has used the table from its channel."""
        await add_player(self._database, transaction, player)
        row = {"seen_at": now, **({"name": names.here} if names else {}), **facts}
        await transaction.execute(
            self._database.upsert(shared_players, *row), {"game": number, "player": player, **row}
        )

    async def participants(self, number: int, among: Collection[int] | None = None) -> dict[int, Participant]:
        """Those who have used the table, the latest first."""
        query = select(*_seats[Participant._fields[:-1]], IS_PRIVATE).join(players).where(_seats.game == number)
        query = query if among is None else query.where(_seats.player.in_(among))
        rows = await self._database.rows(query.order_by(_seats.seen_at.desc()))
        return {row.player: Participant(*row) for row in rows}

    async def add_turn(self, transaction: Transaction, number: int, turn: Turn, now: int) -> None:
        """The game's row must be locked already, so that two turns can't take the same number."""
        last = await transaction.scalar(select(func.max(_turns.number)).where(_turns.game == number))
        row = {"game": number, "number": (last or 0) + 1, "taken_at": now, **turn._asdict()}
        await transaction.execute(shared_turns.insert().values(row))

    async def take_back(self, transaction: Transaction, number: int, lines_left: int) -> None:
        undone = update(shared_turns).where(_turns.game == number, _turns.line >= lines_left)
        await transaction.execute(undone.values(line=None, turned_up=0, sent_home=0))

    async def last_turns(self, number: int, most: int) -> list[Turn]:
        """The latest first. Moves that were undone are left out."""
        return await self._latest(number, most, (_turns.kind != TurnKind.MOVE) | _turns.line.is_not(None))

    async def last_moves(self, number: int, most: int) -> list[Turn]:
        return await self._latest(number, most, _turns.line.is_not(None))

    async def last_change(self, number: int) -> Turn | None:
        return next(iter(await self._latest(number, 1, _turns.kind != TurnKind.COACH)), None)

    async def _latest(self, number: int, most: int, which: ColumnElement[bool]) -> list[Turn]:
        query = select(*_turns[Turn._fields]).where(_turns.game == number, which)
        return [Turn(*row) for row in await self._database.rows(query.order_by(_turns.number.desc()).limit(most))]

    async def credits(self, number: int) -> list[Credit]:
        """For everyone who has a move that stands, in the order of their first moves."""
        sums = select(_turns.player, func.sum(_turns.turned_up), func.sum(_turns.sent_home))
        query = sums.where(_turns.game == number, _turns.line.is_not(None)).group_by(_turns.player)
        return [Credit(*row) for row in await self._database.rows(query.order_by(func.min(_turns.number)))]

    async def wins(self, guild: int | None, channel: int, until: int) -> list[bool]:
        """Whether each game that a server had finished by that time was won, in order. A group chat has its own."""
        here = [shared_tables.c.guild == guild, *([] if guild else [shared_tables.c.played_in == channel])]
        query = select(games.c.status).join(shared_tables, _ITS_GAME).where(*here, FINISHED, games.c.ended_at <= until)
        return [row.status == Status.WON for row in await self._database.rows(query.order_by(games.c.ended_at))]

    async def look_at(self, transaction: Transaction, number: int, due: int) -> None:
        """Have the job look at the table's message at that time, and no sooner."""
        await transaction.execute(update(shared_tables).where(shared_tables.c.id == number).values(due=due))

    async def look_by(self, transaction: Transaction, number: int, due: int) -> None:
        """Have the job look at the table's message at that time, unless it will look sooner."""
        sooner = case((shared_tables.c.due < due, shared_tables.c.due), else_=due)
        await transaction.execute(update(shared_tables).where(shared_tables.c.id == number).values(due=sooner))

    async def swap_message(
        self, number: int, channel: int | None, message: int, version: int, check_at: int
    ) -> int | None:
        """Make this message the table's, unless a newer one is. Returns the message that no longer is, if any."""
        table = shared_tables.c
        async with self._database.transaction() as connection:
            was = await connection.scalar(select(table.message).where(table.id == number).with_for_update())
            if was and was > message:
                return message
            posted = {"channel": channel, "message": message, "shown": version, "due": check_at}
            await connection.execute(update(shared_tables).where(table.id == number).values(posted))
        return was if was != message else None

    async def before_forgetting(self, player: int, now: int) -> None:
        """Have the messages of the player's recent tables written again in a second, once their name is gone."""
        theirs = shared_tables.c.id.in_(select(_seats.game).where(_seats.player == player))
        long_over = select(games.c.number).where(_ITS_GAME, games.c.ended_at < now - DAY_MS).exists()
        await self._database.write(update(shared_tables).where(theirs, ~long_over).values(shown=None, due=now + 1000))
