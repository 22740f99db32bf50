"""Login tokens for the touch table: links, which work once, and the sessions that they are traded for."""

import hashlib
import secrets
from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, insert, select

from bot.store.database import Database
from bot.store.players import add_player
from bot.store.schema import tokens

MOST_KEPT = 10  # links, or sessions, for one player. A new one replaces the oldest.


class TokenKind(StrEnum):
    LINK = auto()
    SESSION = auto()


class Holder(NamedTuple):
    """The player whom a token is for, and what Discord said about them when it was made."""

    player: int
    guild: int | None = None
    locale: str = ""
    name: str | None = None
    name_here: str | None = None
    opens: str = ""  # the command that shows the table which they asked for


_HOLDER = tokens.c[Holder._fields]
_FIND = select(*_HOLDER).where(
    tokens.c.digest == bindparam("digest"), tokens.c.kind == bindparam("kind"), tokens.c.expires_at > bindparam("now")
)


def _digest(secret: str) -> str:
    """A secret has 256 random bits, so its hash needs no salt and need not be slow."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def issue(self, kind: TokenKind, holder: Holder, now: int, lifetime: int) -> str:
        """Returns the new token's secret. Only a hash of it is saved."""
        secret = secrets.token_urlsafe(32)
        own = select(tokens.c.digest).where(tokens.c.player == holder.player, tokens.c.kind == kind)
        surplus = own.order_by(tokens.c.expires_at.desc()).offset(MOST_KEPT - 1)
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, holder.player)
            await connection.execute(delete(tokens).where(tokens.c.expires_at <= now))
            await connection.execute(delete(tokens).where(tokens.c.digest.in_(surplus)))
            row = {"digest": _digest(secret), "kind": kind, "expires_at": now + lifetime}
            await connection.execute(insert(tokens).values(**row, **holder._asdict()))
        return secret

    async def holder(self, kind: TokenKind, secret: str, now: int) -> Holder | None:
        row = await self._database.first(_FIND, {"digest": _digest(secret), "kind": kind.value, "now": now})
        return Holder(**row) if row else None

    async def revoke(self, secret: str) -> bool:
        """Returns whether the token still existed. If two requests revoke it at once, only one is told so."""
        return await self._delete(tokens.c.digest == _digest(secret))

    async def revoke_all(self, player: int) -> None:
        await self._delete(tokens.c.player == player)

    async def use_newest_link(self, player: int, guild: int | None, now: int) -> Holder | None:
        """Discord launches an Activity with no data, so the link saved with the press says which table was wanted.

        Links from other servers are left alone: adopting one would count the player's moves for the wrong server.
        """
        own = (tokens.c.player == player) & (tokens.c.guild == guild) & (tokens.c.kind == TokenKind.LINK)
        newest = select(*_HOLDER).where(own, tokens.c.expires_at > now).order_by(tokens.c.expires_at.desc()).limit(1)
        row = await self._database.first(newest, {})
        return Holder(**row) if row and await self._delete(own) else None

    async def _delete(self, which: ColumnElement[Any]) -> bool:
        return await self._database.write(delete(tokens).where(which)) > 0
