"""Signing in and out, and finding the player whom a request is from."""

import secrets
from typing import Annotated

from aiohttp import web
from cachetools import TTLCache
from pydantic import BaseModel, Field

from bot.days import DAY_MS
from bot.play.requests import LOCAL_PLAYER, Place, Request
from bot.play.service import Service
from bot.preferences import Names
from bot.store.tokens import Holder, TokenKind
from bot.text.messages import msg
from bot.text.placeholders import Name
from bot.web.activity import Activity
from bot.web.guards import TurnedAway, browser_locale, read, session_of
from bot.web.words import SIGNED_OUT

SESSION_MS = 7 * DAY_MS
_DEAD_LINK = msg(
    "This link has been used or has expired. Your game is safe: press Touch table in Discord for a new one."
)
_NOT_THE_LOCAL_LINK = msg("This table opens only with the whole link that `canfield web` printed when it last started.")


class _Link(BaseModel):
    link: str
    switch: bool = False  # the player has agreed to sign out whoever else was using this browser


class _Login(BaseModel):
    code: Annotated[str, Field(max_length=200)]
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]  # it goes into an address


class _SignOut(BaseModel):
    everywhere: bool


class LocalAuth:
    """For `canfield web`. Other accounts on the computer can reach its port, so its link holds a secret."""

    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe(32)

    def knows(self, session: str) -> bool:
        return secrets.compare_digest(session.encode(errors="replace"), self.secret.encode())

    async def player(self, request: web.Request) -> Request:
        if not self.knows(session_of(request)):
            raise TurnedAway(401, _NOT_THE_LOCAL_LINK)
        return Request(LOCAL_PLAYER, locale=browser_locale(request))

    async def by_link(self, request: web.Request) -> web.Response:
        if not self.knows((await read(request, _Link)).link):
            raise TurnedAway(401, _NOT_THE_LOCAL_LINK)
        return web.json_response({"session": self.secret, "opens": "", **_identity(Holder(LOCAL_PLAYER))})


class PublicAuth:
    """For Discord's users. Sessions are kept in the database, so any process can serve any player."""

    def __init__(self, service: Service) -> None:
        self._service, self._tokens = service, service.store.tokens
        self._recent: TTLCache[str, bool] = TTLCache(100_000, ttl=3600)

    def knows(self, session: str) -> bool:
        """Whether the session was valid within the last hour. That only spares it the strangers' pace."""
        return session in self._recent

    async def player(self, request: web.Request) -> Request:
        holder = await self._holder(request)
        if not holder:
            raise TurnedAway(401, SIGNED_OUT)
        names = Names(holder.name, holder.name_here or holder.name) if holder.name else None
        return Request(holder.player, Place(holder.guild, has_rivals=True), holder.locale, names=names)

    async def by_link(self, request: web.Request) -> web.Response:
        """Trades a link for a session. If someone else is signed in, the link is kept until the page has asked."""
        body = await read(request, _Link)
        holder = await self._tokens.holder(TokenKind.LINK, body.link, self._service.clock())
        if not holder:
            raise TurnedAway(401, _DEAD_LINK)
        current = await self._holder(request)
        if current and current.player != holder.player:
            if not body.switch:
                return web.json_response(_identity(holder))
            await self._tokens.revoke(session_of(request))
        if not await self._tokens.revoke(body.link):
            raise TurnedAway(401, _DEAD_LINK)
        return web.json_response(await self._begin(holder))

    async def by_activity(self, activity: Activity, request: web.Request) -> web.Response:
        login = await read(request, _Login)
        holder, access = await activity.log_in(login.code, login.instance)
        if pressed := await self._tokens.use_newest_link(holder.player, holder.guild, self._service.clock()):
            holder = pressed
        elif known := await self._service.store.players.names([holder.player], holder.guild):
            holder = holder._replace(name_here=known[holder.player])  # a login doesn't tell a server's nickname
        return web.json_response({**await self._begin(holder), "access_token": access})

    async def sign_out(self, request: web.Request) -> web.Response:
        body, asker = await read(request, _SignOut), await self.player(request)
        await (self._tokens.revoke_all(asker.player) if body.everywhere else self._tokens.revoke(session_of(request)))
        return web.json_response({})

    async def _holder(self, request: web.Request) -> Holder | None:
        session = session_of(request)
        holder = await self._tokens.holder(TokenKind.SESSION, session, self._service.clock()) if session else None
        if holder:
            self._recent[session] = True
        else:
            self._recent.pop(session, None)
        return holder

    async def _begin(self, holder: Holder) -> dict[str, str]:
        now = self._service.clock()
        session = await self._tokens.issue(TokenKind.SESSION, holder._replace(opens=""), now, SESSION_MS)
        self._recent[session] = True
        return {"session": session, "opens": holder.opens, **_identity(holder)}


def _identity(holder: Holder) -> dict[str, str]:
    """The id is text, because Discord's ids are too large for JavaScript's numbers."""
    name = "" if holder.player == LOCAL_PLAYER else str(Name(holder.player, holder.name_here or holder.name or ""))
    return {"player": str(holder.player), "name": name}
