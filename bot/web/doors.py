"""Who a request is from: the local player, or whoever holds a session."""

from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from bot.play.calendar import DAY_MS
from bot.play.requests import LOCAL_PLAYER, Place, Request
from bot.play.service import Service
from bot.preferences import Names
from bot.store.passes import Holder, Kind
from bot.text.messages import msg
from bot.web.activity import Activity
from bot.web.guards import TurnedAway, browser_locale, read

SESSION_MS = 7 * DAY_MS
_ASK_AGAIN = msg(
    "This link has been used or has expired, or your session has ended. Your game is safe: "
    "press Touch table in Discord for a new link."
)


class _Link(BaseModel):
    link: str


class _Login(BaseModel):
    code: Annotated[str, Field(max_length=200)]
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]  # it goes into an address


async def local_player(request: web.Request) -> Request:
    return Request(LOCAL_PLAYER, locale=browser_locale(request))


class Sessions:
    """They live in the database, so any process can serve any player."""

    def __init__(self, service: Service) -> None:
        self._service, self._passes = service, service.store.passes

    async def player(self, request: web.Request) -> Request:
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        holder = await self._passes.holder(Kind.SESSION, secret, self._service.clock())
        if not holder:
            raise TurnedAway(401, _ASK_AGAIN)
        names = Names(holder.name, holder.name_here or holder.name) if holder.name else None
        return Request(holder.player, Place(holder.guild, has_rivals=True), holder.locale, names=names)

    async def by_link(self, request: web.Request) -> web.Response:
        holder = await self._passes.use_link((await read(request, _Link)).link, self._service.clock())
        if not holder:
            raise TurnedAway(401, _ASK_AGAIN)
        return web.json_response(await self._begin(holder))

    async def by_activity(self, activity: Activity, request: web.Request) -> web.Response:
        login = await read(request, _Login)
        holder, access = await activity.log_in(login.code, login.instance)
        asked = await self._passes.use_links_of(holder.player, self._service.clock())
        if asked and asked.guild == holder.guild:
            holder = asked
        elif known := await self._service.store.players.names([holder.player], holder.guild):
            holder = holder._replace(name_here=known[holder.player])  # a login doesn't tell a server's nickname
        return web.json_response({**await self._begin(holder), "access_token": access})

    async def _begin(self, holder: Holder) -> dict[str, str]:
        session = await self._passes.issue(Kind.SESSION, holder._replace(opens=""), self._service.clock(), SESSION_MS)
        return {"session": session, "opens": holder.opens}
