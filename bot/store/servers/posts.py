"""Daily posts that are due. A process claims a post by moving its due time forward, which only one process can do."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Update, case, func, select, update

from bot.engine.variants import DEFAULT_VARIANT
from bot.store.database import Database
from bot.store.schema import games, members, nameless_rows, servers
from bot.store.servers.boards import NAMELESS_STRUCK, SCORED, WON, Guild, Query, listed, listed_at, stands
from bot.store.servers.settings import NOT_SET_UP, Server, read_server

_FIRST_LOOK = timedelta(days=30)
# `posted_played` is -1 while a post is being written. NULL means that a name on it has changed, so it needs an edit.
_BEING_WORDED = {"posted_played": -1}


class Turnout(NamedTuple):
    played: int
    won: int


class DuePost(NamedTuple):
    guild: int
    server: Server
    unsure: bool  # an earlier attempt may have got through
    refusals: int


class PostedMessage(NamedTuple):
    guild: int
    server: Server
    channel: int
    message: int


class Posts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, now: int, until: int) -> DuePost | None:
        """Claim the post that has waited longest.

        Unless it is then reported as sent or put off, it falls due again at `until`.
        """
        longest = select(servers).where(servers.c.post_due <= now).order_by(servers.c.post_due).limit(1)
        while rows := await self._database.rows(longest):
            row = rows[0]
            claimed = {"post_due": until, "post_unsure": True, **_BEING_WORDED}
            if await self._change(row.guild, servers.c.post_due == row.post_due, **claimed):
                return DuePost(row.guild, read_server(row), bool(row.post_unsure), row.post_refusals or 0)
        return None

    async def put_off(self, post: DuePost, due: int | None, *, refused: bool = False) -> None:
        """Nothing was sent, so try again at `due`. If /setup has changed the post meanwhile, its new time stands."""
        values = {"post_due": due, "post_unsure": post.unsure, "post_refusals": post.refusals + refused}
        await self._change(post.guild, *_as_claimed(post), **values)

    async def sent(self, post: DuePost, day: date, message: int, turnout: Turnout, now: int, next_due: int) -> None:
        posted = {"posted_day": day, "posted_in": post.server.post_channel, "posted_message": message}
        await self._change(post.guild, **posted, **_showing(turnout), posted_at=now, post_unsure=False)
        await self._change(post.guild, *_as_claimed(post), post_due=next_due, post_refusals=0)

    async def behind(self, day: date, unedited_since: int) -> list[PostedMessage]:
        """That day's posts whose counts or names are no longer right."""
        editable = (
            servers.c.posted_day == day,
            servers.c.posted_message.is_not(None),
            servers.c.posted_at <= unedited_since,
        )
        # One pass for all servers: a subquery for each of a thousand takes PostgreSQL seconds.
        counts = _turnout(servers.c.guild, day).add_columns(servers.c.guild).where(*editable).group_by(servers.c.guild)
        now = {guild: (played, won) for played, won, guild in await self._database.rows(counts)}
        return [
            PostedMessage(row.guild, read_server(row), row.posted_in, row.posted_message)
            for row in await self._database.rows(select(servers).where(*editable).order_by(servers.c.posted_at))
            if (row.posted_played, row.posted_won) != now.get(row.guild, (0, 0))
        ]

    async def claim_edit(self, post: PostedMessage, now: int, unedited_since: int) -> bool:
        return await self._change(post.guild, servers.c.posted_at <= unedited_since, posted_at=now, **_BEING_WORDED)

    async def edited(self, post: PostedMessage, turnout: Turnout, now: int) -> None:
        await self._change(post.guild, servers.c.posted_message == post.message, posted_at=now, **_showing(turnout))

    async def stop_editing(self, post: PostedMessage) -> None:
        await self._change(post.guild, servers.c.posted_message == post.message, posted_message=None)

    async def turnout(self, guild: int, day: date) -> Turnout:
        return Turnout(*(await self._database.rows(_turnout(guild, day)))[0])

    async def days_won(self, guild: int, last: date) -> set[date]:
        """The days on which any member won the daily.

        They go back at least as far as the unbroken run that ends on `last`.
        """
        won = select(games.c.day).where(
            listed_at(guild, games.c.sealed_until), stands(guild, DEFAULT_VARIANT), WON, SCORED
        )
        kept = select(nameless_rows.c.day).filter_by(
            guild=guild, period="today", variant=DEFAULT_VARIANT.id, status="won"
        )
        span = _FIRST_LOOK
        while True:
            named = won.where(games.c.day.between(last - span, last))
            query = named.union(kept.where(nameless_rows.c.day.between(last - span, last), ~NAMELESS_STRUCK))
            days = {row.day for row in await self._database.rows(query)}
            if len(days) <= span.days:
                return days
            span *= 4

    async def _change(self, guild: int, *conditions: Any, **values: Any) -> bool:
        changing = update(servers).where(servers.c.guild == guild, *conditions)
        return bool(await self._database.write(changing.values(values)))


def outdating_posts(*, guild: int | None = None, player: int | None = None) -> Update:
    """A statement that flags a server's post as needing an edit, or the posts of all of a player's servers."""
    theirs = servers.c.guild.in_(select(members.c.guild).filter_by(player=player))
    return update(servers).where(servers.c.guild == guild if guild else theirs).values(posted_played=None)


def _as_claimed(post: DuePost) -> tuple[Any, ...]:
    server = post.server
    return (
        servers.c.post_channel == server.post_channel,
        servers.c.post_hour == server.post_hour,
        func.coalesce(servers.c.post_zone, NOT_SET_UP.post_zone) == server.post_zone,
    )


def _showing(turnout: Turnout) -> dict[str, Any]:
    return {"posted_played": case((servers.c.posted_played.is_not(None), turnout.played)), "posted_won": turnout.won}


def _turnout(guild: Guild, day: date) -> Query:
    begun = (listed(guild), stands(guild, DEFAULT_VARIANT), games.c.day == day, games.c.played_at.is_not(None))
    return select(func.count(), func.count().filter(WON)).where(*begun)
