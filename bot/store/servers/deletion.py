"""What a player who deletes their data leaves behind in servers: nameless rows on closed boards, and any strike."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Row, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.variants import VARIANTS
from bot.store.database import Database
from bot.store.records import Result
from bot.store.schema import absences, games, members, nameless_rows, strike_hashes, strikes
from bot.store.servers.boards import (
    EVERYWHERE,
    FIGURES,
    LAST_DAY_OF_OLD_ORDER,
    RANKED_WIN,
    SCORED,
    WHOLE_MEMBER,
    length_on,
)
from bot.store.servers.periods import Leaderboard, day_for, monday_of
from bot.store.servers.points import BEST_DAYS
from bot.store.servers.posts import outdating_posts
from bot.store.servers.strikes import strike_hash

AnyRow = Row[*tuple[Any, ...]]
Rows = Sequence[AnyRow]


async def leave_boards(database: Database, connection: AsyncConnection, player: int, now: int) -> bool:
    """Save the player's nameless rows and strikes, in the transaction that deletes the player.

    True if a strike stays.
    """
    struck = {(row.guild, row.number) for row in await connection.execute(select(strikes).filter_by(player=player))}
    banned = {guild for guild, number in struck if number == WHOLE_MEMBER}
    for guild in banned:
        insert = database.insert(strike_hashes).values(guild=guild, hash=await strike_hash(guild, player))
        await connection.execute(insert.on_conflict_do_nothing())

    query = select(*games.c[Result._fields], games.c.points, games.c.card_moves).filter_by(player=player)
    results = (await connection.execute(query.where(or_(SCORED, RANKED_WIN), games.c.variant.in_(VARIANTS)))).all()
    away = (await connection.execute(select(absences).filter_by(player=player))).all()
    servers = select(members).filter_by(player=player).where(members.c.guild.not_in(banned))
    kept, old_until = [], await connection.scalar(LAST_DAY_OF_OLD_ORDER)
    for member in await connection.execute(servers):
        standing = [each for each in results if (member.guild, each.number) not in struck]
        kept += await asyncio.to_thread(_nameless_rows, member, away, standing, now, old_until)
    if kept:
        await connection.execute(nameless_rows.insert(), kept)
    await connection.execute(outdating_posts(player=player))
    return bool(banned)


def _nameless_rows(member: AnyRow, away: Rows, results: Rows, now: int, old_until: date | None) -> list[dict[str, Any]]:
    """The player's rows on this server's closed boards.

    Each gets a random id, so that they can't be linked to each other.
    """
    return [
        {"guild": board.guild, "period": board.period, "variant": board.variant.id, "day": board.day}
        | {"id": 1 + secrets.randbelow(2**62), **_figures(board, entered, length_on(board, old_until))}
        for board, entered in _by_board(member.guild, results).items()
        if board.closed(now) and _was_present(member, away, board.closes)
    ]


def _by_board(guild: int, results: Rows) -> dict[Leaderboard, Rows]:
    entered = defaultdict(list)
    for row in results:
        day = day_for(result := _result(row))
        for period, first in (("today", day), ("league", monday_of(day)), ("week", monday_of(day))):
            if (board := Leaderboard(guild, period, VARIANTS[row.variant], first)).takes(result):
                entered[board].append(row)
    return dict(entered)


def _result(row: AnyRow) -> Result:
    return Result._make(row[: len(Result._fields)])


def _was_present(member: AnyRow, away: Rows, moment: int) -> bool:
    here = (each for each in away if each.guild in (member.guild, EVERYWHERE))
    return (member.joined_at or 0) < moment and not any(
        each.began_at < moment <= (each.ended_at or moment) for each in here
    )


def _figures(board: Leaderboard, entered: Rows, length: str) -> dict[str, Any]:
    if board.period == "league":
        return dict.fromkeys(FIGURES) | {"points": sum(sorted(each.points for each in entered)[-BEST_DAYS:])}

    def merit(row: AnyRow) -> tuple[int, ...]:
        return _result(row).assisted, getattr(row, length), *_result(row).time_order

    best = min(entered, key=merit)
    return {name: getattr(best, name) for name in FIGURES}
