"""What a player who deletes their data leaves behind in servers: nameless rows on closed boards, and any strike."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import Row, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.variants import VARIANTS
from bot.store.database import Database
from bot.store.records import LEAST_MS_A_MOVE, Status
from bot.store.schema import absences, games, members, nameless_rows, strike_marks, strikes
from bot.store.servers.boards import EVERYWHERE, FIGURES, RANKED_WIN, SCORED, WHOLE_MEMBER, length_on
from bot.store.servers.dailies import last_old_day
from bot.store.servers.periods import Board, monday_of
from bot.store.servers.points import BEST_DAYS
from bot.store.servers.posts import outdating_posts
from bot.store.servers.strikes import strike_mark

Rows = Sequence[Row[*tuple[Any, ...]]]


async def leave_boards(database: Database, connection: AsyncConnection, player: int, now: int) -> bool:
    """In the transaction that deletes them. True if a strike stays."""
    struck = {(row.guild, row.number) for row in await connection.execute(select(strikes).filter_by(player=player))}
    banned = {guild for guild, number in struck if number == WHOLE_MEMBER}
    for guild in banned:
        mark = database.insert(strike_marks).values(guild=guild, mark=await strike_mark(guild, player))
        await connection.execute(mark.on_conflict_do_nothing())

    query = select(*games.c["number", "variant", "day", "ended_at"], *games.c[FIGURES]).filter_by(player=player)
    results = (await connection.execute(query.where(or_(SCORED, RANKED_WIN), games.c.variant.in_(VARIANTS)))).all()
    away = (await connection.execute(select(absences).filter_by(player=player))).all()
    servers = select(members).filter_by(player=player).where(members.c.guild.not_in(banned))
    kept, old_until = [], await last_old_day(connection)
    for member in await connection.execute(servers):
        standing = [each for each in results if (member.guild, each.number) not in struck]
        kept += await asyncio.to_thread(_nameless_rows, member, away, standing, now, old_until)
    if kept:
        await connection.execute(nameless_rows.insert(), kept)
    await connection.execute(outdating_posts(player=player))
    return bool(banned)


def _nameless_rows(
    member: Row[*tuple[Any, ...]], away: Rows, results: Rows, now: int, old_until: date
) -> list[dict[str, Any]]:
    """Each has a random id, so that nothing ties one to another."""
    return [
        {"guild": board.guild, "period": board.period, "variant": board.variant.id, "day": board.day}
        | {"id": 1 + secrets.randbelow(2**62), **_figures(board, entered, length_on(board, old_until))}
        for board, entered in _by_board(member.guild, results).items()
        if board.closed(now) and _was_present(member, away, board.closes)
    ]


def _by_board(guild: int, results: Rows) -> dict[Board, Rows]:
    entered = defaultdict(list)
    for result in results:
        for board in _boards_of(guild, result):
            entered[board].append(result)
    return dict(entered)


def _boards_of(guild: int, result: Row[*tuple[Any, ...]]) -> Iterator[Board]:
    variant, day = VARIANTS[result.variant], result.day or datetime.fromtimestamp(result.ended_at // 1000, UTC).date()
    if result.day:
        yield Board(guild, "today", variant, day)
        yield Board(guild, "league", variant, monday_of(day))
    if result.status == Status.WON:
        yield Board(guild, "week", variant, monday_of(day))


def _was_present(member: Row[*tuple[Any, ...]], away: Rows, moment: int) -> bool:
    here = (each for each in away if each.guild in (member.guild, EVERYWHERE))
    return (member.joined_at or 0) < moment and not any(
        each.began_at < moment <= (each.ended_at or moment) for each in here
    )


def _figures(board: Board, entered: Rows, length: str) -> dict[str, Any]:
    if board.period == "league":
        return dict.fromkeys(FIGURES) | {"points": sum(sorted(each.points for each in entered)[-BEST_DAYS:])}

    def merit(row: Row[*tuple[Any, ...]]) -> tuple[int, ...]:
        untimed = row.active_ms < LEAST_MS_A_MOVE * row.moves
        return row.used_undo or row.used_solver, getattr(row, length), untimed, row.active_ms

    best = min(entered, key=merit)
    return {name: getattr(best, name) for name in FIGURES}
