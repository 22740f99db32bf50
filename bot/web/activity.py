"""Asks Discord who has opened the Activity, and where. Nothing that the page says about that is believed."""

import asyncio
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import aiohttp
from aiohttp import web
from pydantic import BaseModel, Field

from bot.store.tokens import Holder
from bot.web.guards import TurnedAway, read
from bot.web.listener import warn_once
from bot.web.words import NO_LOGIN

_FROM_NPM = Path("node_modules/@discord/embedded-app-sdk/output")
# The Docker image has the SDK beside the program. Other hosts run npm in the folder that the bot runs in.
SDK = sys.prefix / _FROM_NPM if (sys.prefix / _FROM_NPM).is_dir() else _FROM_NPM
NO_SDK = "The Activity needs Discord's SDK. In this folder, run: npm install @discord/embedded-app-sdk@2.5.0"
_MOST_AT_ONCE = 20  # anyone may try to log in, and each try is a request to Discord
_LOGIN_SECONDS = 15  # for all three requests, with any waits that Discord asks for
_LONGEST_WAIT_SECONDS = 10


class _Fault(BaseModel):
    error: Annotated[str, Field(max_length=300)]


async def log_fault(request: web.Request) -> web.Response:
    """The page reports what Discord's SDK told it, because only the host can fix a missing redirect or the like."""
    warn_once("A player's page says that Discord's SDK refused a login: %r.", (await read(request, _Fault)).error)
    return web.json_response({})


@dataclass
class Activity:
    application: Callable[[], int | None]  # its id, once the bot has logged in
    secret: str = field(repr=False)
    bot_token: str = field(repr=False)
    public_url: str
    api: str = "https://discord.com/api/v10"
    sdk: Path = SDK
    _at_once: int = 0
    _quiet_until: dict[str, float] = field(default_factory=dict)  # for each route that Discord has rate-limited

    @property
    def origin(self) -> str:
        return f"https://{self.application()}.discordsays.com"

    async def log_in(self, code: str, instance: str) -> tuple[Holder, str]:
        """Returns the player, and the access token that the page needs to finish its own handshake."""
        if self._at_once >= _MOST_AT_ONCE:
            raise TurnedAway(429, NO_LOGIN)
        self._at_once += 1
        headers = {"User-Agent": f"DiscordBot ({self.public_url}, {version('canfield')})"}  # Discord requires this form
        try:
            async with asyncio.timeout(_LOGIN_SECONDS), aiohttp.ClientSession(headers=headers) as client:
                return await self._ask_who(client, code, instance)
        except aiohttp.ClientResponseError as error:
            hint = " Check DISCORD_CLIENT_SECRET." if error.status == 401 else ""
            warn_once(f"Discord refused a login to the Activity, with status {error.status}.{hint}")
        except (aiohttp.ClientError, TimeoutError) as error:
            warn_once("Couldn't ask Discord about a login to the Activity: %s.", type(error).__name__)
        finally:
            self._at_once -= 1
        raise TurnedAway(401, NO_LOGIN)

    async def _ask_who(self, client: aiohttp.ClientSession, code: str, instance: str) -> tuple[Holder, str]:
        application = str(self.application())
        form = {
            "client_id": application,
            "client_secret": self.secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        access = (await self._request(client, "POST", "oauth2/token", data=form))["access_token"]
        user = await self._request(client, "GET", "users/@me", headers={"Authorization": f"Bearer {access}"})
        path = f"applications/{application}/activity-instances/{instance}"
        running = await self._request(client, "GET", path, headers={"Authorization": f"Bot {self.bot_token}"})
        if user["id"] not in running["users"]:
            raise TurnedAway(401, NO_LOGIN)
        guild, name = running["location"].get("guild_id"), user.get("global_name") or user["username"]
        return Holder(int(user["id"]), int(guild) if guild else None, user.get("locale", ""), name, name), access

    async def _request(self, client: aiohttp.ClientSession, method: str, path: str, **options: Any) -> Any:
        """After a 429, every login waits as long as Discord asks. Ignoring that would get the whole bot banned."""
        route = path.partition("/")[0]
        while (wait := self._quiet_until.get(route, 0) - time.monotonic()) <= _LONGEST_WAIT_SECONDS:
            await asyncio.sleep(wait)
            async with client.request(method, f"{self.api}/{path}", **options) as response:
                if response.status != 429:
                    response.raise_for_status()
                    return await response.json()
                # A refusal by Discord's firewall has no JSON, only the header.
                body = await response.json() if response.content_type == "application/json" else {}
                seconds = float(body.get("retry_after") or response.headers.get("Retry-After", 1))
                self._quiet_until[route] = time.monotonic() + seconds
        warn_once("Discord has asked for a pause of %d seconds in logins to the Activity.", wait)
        raise TurnedAway(401, NO_LOGIN)
