"""What lets a player into the touch table: links, which work once, and the sessions that they are traded for."""

import hashlib
import secrets
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select

from bot.store.database import Database
from bot.store.players import add_player
from bot.store.prepared import Prepared
from bot.store.schema import passes

MOST_KEPT = 10  # of each kind for one player: the oldest gives way


class Kind(StrEnum):
    LINK = auto()
    SESSION = auto()


class Holder(NamedTuple):
    """Who a pass is for, and what Discord said about them when it was made."""

    player: int
    guild: int | None = None
    locale: str = ""
    name: str | None = None
    name_here: str | None = None
    opens: str = ""  # the command that shows the table which they asked for


_HOLDER = passes.c[Holder._fields]
_VALID = passes.c.expires_at > bindparam("now")
_FIND = Prepared(
    select(*_HOLDER).where(passes.c.digest == bindparam("digest"), passes.c.kind == bindparam("kind"), _VALID)
)


def _digest(secret: str) -> str:
    """A secret has 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Passes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def issue(self, kind: Kind, holder: Holder, now: int, lifetime: int) -> str:
        """Returns its secret, of which only a hash is saved."""
        secret = secrets.token_urlsafe(32)
        own = select(passes.c.digest).where(passes.c.player == holder.player, passes.c.kind == kind)
        surplus = own.order_by(passes.c.expires_at.desc()).offset(MOST_KEPT - 1)
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, holder.player)
            await connection.execute(delete(passes).where(passes.c.expires_at <= now))
            await connection.execute(delete(passes).where(passes.c.digest.in_(surplus)))
            row = {"digest": _digest(secret), "kind": kind, "expires_at": now + lifetime}
            await connection.execute(insert(passes).values(**row, **holder._asdict()))
        return secret

    async def holder(self, kind: Kind, secret: str, now: int) -> Holder | None:
        row = await self._database.first(_FIND, {"digest": _digest(secret), "kind": kind.value, "now": now})
        return Holder(**row) if row else None

    async def use_link(self, secret: str, now: int) -> Holder | None:
        """Of two who try the same link at once, one gets it. A guess costs no write."""
        if not await self.holder(Kind.LINK, secret, now):
            return None
        return await self._use_links(passes.c.digest == _digest(secret), now)

    async def use_links_of(self, player: int, now: int) -> Holder | None:
        """The newest. An Activity is launched with no data, so its link stays here to say which table was wanted."""
        return await self._use_links(passes.c.player == player, now)

    async def _use_links(self, which: ColumnElement[Any], now: int) -> Holder | None:
        using = delete(passes).where(which, passes.c.kind == Kind.LINK, _VALID)
        rows = await self._database.rows(using.returning(passes.c.expires_at, *_HOLDER), {"now": now})
        return Holder(*max(rows, key=lambda row: row.expires_at)[1:]) if rows else None
