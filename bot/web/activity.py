"""Asks Discord who has opened the Activity, and where. Nothing that the page says about that is believed."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp

from bot.store.passes import Holder
from bot.web.guards import TurnedAway
from bot.web.words import NO_LOGIN

log = logging.getLogger(__name__)

SDK = Path("node_modules/@discord/embedded-app-sdk/output")  # where npm puts it, from the folder that the bot runs in
NO_SDK = "The Activity needs Discord's SDK. In this folder, run: npm install @discord/embedded-app-sdk@2.5.0"
DISCORD_CLIENTS = ("https://discord.com", "https://*.discord.com", "https://*.discordapp.com")
_MOST_AT_ONCE = 20  # anyone may try to log in, and each try is a request to Discord
_PATIENCE = aiohttp.ClientTimeout(total=10)


@dataclass
class Activity:
    application: Callable[[], int | None]  # its id, once the bot has logged in
    secret: str = field(repr=False)
    bot_token: str = field(repr=False)
    api: str = "https://discord.com/api/v10"
    sdk: Path = SDK
    _at_once: int = 0

    @property
    def origin(self) -> str:
        return f"https://{self.application()}.discordsays.com"

    async def log_in(self, code: str, instance: str) -> tuple[Holder, str]:
        """The player, and the access token with which the page ends its own handshake."""
        if self._at_once >= _MOST_AT_ONCE:
            raise TurnedAway(429, NO_LOGIN)
        self._at_once += 1
        try:
            async with aiohttp.ClientSession(timeout=_PATIENCE, raise_for_status=True) as client:
                return await self._ask(client, code, instance)
        except aiohttp.ClientResponseError as error:
            hint = " Check DISCORD_CLIENT_SECRET." if error.status == 401 else ""
            log.warning("Discord refused a login to the Activity, with status %d.%s", error.status, hint)
        except (aiohttp.ClientError, TimeoutError) as error:
            log.warning("Couldn't ask Discord about a login to the Activity: %s", type(error).__name__)
        finally:
            self._at_once -= 1
        raise TurnedAway(401, NO_LOGIN)

    async def _ask(self, client: aiohttp.ClientSession, code: str, instance: str) -> tuple[Holder, str]:
        async def get(path: str, authorization: str) -> Any:
            async with client.get(self.api + path, headers={"Authorization": authorization}) as response:
                return await response.json()

        application = str(self.application())
        form = {
            "client_id": application,
            "client_secret": self.secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        async with client.post(f"{self.api}/oauth2/token", data=form) as response:
            access = (await response.json())["access_token"]
        user = await get("/users/@me", f"Bearer {access}")
        running = await get(f"/applications/{application}/activity-instances/{instance}", f"Bot {self.bot_token}")
        if user["id"] not in running["users"]:
            raise TurnedAway(401, NO_LOGIN)
        guild, name = running["location"].get("guild_id"), user.get("global_name") or user["username"]
        return Holder(int(user["id"]), int(guild) if guild else None, user.get("locale", ""), name, name), access
