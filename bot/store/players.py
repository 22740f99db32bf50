"""What is saved about a player apart from their games."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import ColumnElement, Table, and_, bindparam, delete, false, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.preferences import SETTINGS, Preferences
from bot.store.database import Database
from bot.store.records import Question
from bot.store.schema import earlier_questions, focus, games, members, metadata, players, questions

PREFERENCE_COLUMNS = [players.c[setting.name] for setting in SETTINGS] + [players.c.locale]
# A player who keeps their tables private, or stays off the boards, is never named in public.
IS_PRIVATE = or_(func.coalesce(players.c.tables, "") == "private", func.coalesce(players.c.leaderboards, "") == "off")
_PREFERENCES = select(*PREFERENCE_COLUMNS).where(players.c.id == bindparam("player"))


async def add_player(database: Database, connection: AsyncConnection, player: int, **values: object) -> None:
    """Add the player if they are new. Either way, set these `values` on their row."""
    await connection.execute(database.upsert(players, *values), {"id": player, **values})


async def set_focus(database: Database, connection: AsyncConnection, player: int, **values: object) -> None:
    await connection.execute(database.upsert(focus, *values), {"player": player, **values})


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, player: int) -> Preferences:
        row = await self._database.first(_PREFERENCES, {"player": player})
        return Preferences.read(row) if row else Preferences()

    async def change_preferences(self, player: int, changes: Mapping[str, str]) -> None:
        await self._database.write(self._database.upsert(players, *changes), {"id": player, **changes})

    async def has_chosen(self, player: int, setting: str) -> bool:
        rows = await self._database.rows(select(players.c[setting]).where(players.c.id == player))
        return bool(rows and rows[0][0])

    async def learn_corner(self, player: int) -> bool:
        """Note that the player has been told why a King goes on an Ace. False if they had been already."""
        untold = update(players).where(players.c.id == player, players.c.knows_corner.is_(None))
        return bool(await self._database.write(untold.values(knows_corner=True)))

    async def names(self, among: Collection[int], guild: int | None) -> dict[int, str]:
        """The players' names in this server, or else their accounts' names. Players with neither are left out."""
        here = players.outerjoin(members, (members.c.player == players.c.id) & (members.c.guild == guild))
        query = select(players.c.id, func.coalesce(members.c.name, players.c.name)).select_from(here)
        return {
            player: name for player, name in await self._database.rows(query.where(players.c.id.in_(among))) if name
        }

    async def ask(self, player: int, question: Question) -> None:
        """Save a question.

        Only the latest takes a typed answer, but earlier ones about the same position keep their buttons.
        """
        earlier = earlier_questions.c
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, player)
            last = select(questions).where(questions.c.player == player, _stands_beside(questions, question))
            await connection.execute(
                self._database.insert(earlier_questions).from_select(questions.c.keys(), last).on_conflict_do_nothing()
            )
            await connection.execute(
                delete(earlier_questions).where(earlier.player == player, ~_stands_beside(earlier_questions, question))
            )
            insert = self._database.insert(questions).values(player=player, **question._asdict())
            await connection.execute(insert.on_conflict_do_update(index_elements=["player"], set_=question._asdict()))

    async def question(self, player: int, pressed: int | None = None) -> Question | None:
        """The question whose id was `pressed`, or else the latest question."""
        for table in (questions, earlier_questions) if pressed else (questions,):
            for row in await self._database.rows(select(*table.c[Question._fields]).where(table.c.player == player)):
                if pressed in (None, row.id):
                    return Question(*row)
        return None

    async def close_question(self, player: int, question: Question) -> bool:
        """False if another answer came first."""
        for table in (questions, earlier_questions):
            if await self._database.write(delete(table).where(table.c.player == player, table.c.id == question.id)):
                return True
        return False

    async def guilds(self, player: int) -> list[int]:
        return [row.guild for row in await self._database.rows(select(members).where(members.c.player == player))]

    async def raw(self, player: int) -> dict[str, list[dict[str, Any]]]:
        """The player's rows as they are stored, by table, their games aside."""
        owners = [players.c.id, *(table.c.player for table in metadata.sorted_tables if "player" in table.c)]
        return {
            owner.table.name: [
                row._asdict() for row in await self._database.rows(select(owner.table).where(owner == player))
            ]
            for owner in owners
            if owner.table is not games
        }


def _stands_beside(asked: Table, new: Question) -> ColumnElement[bool]:
    if new.game is None:
        return false()
    return and_(asked.c.game == new.game, asked.c.version == new.version, asked.c.command != new.command)
