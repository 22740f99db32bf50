"""Keeps the slash commands that Discord holds the same as the bot's own."""

import asyncio
import logging
from collections.abc import Sequence

import aiohttp
import discord

from bot.chat.command_list import CommandList, Json
from bot.chat.delivery import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2.0, 300.0
SERVER_INSTALL, USER_INSTALL = 0, 1
INSTALL_NAMES = {SERVER_INSTALL: "Guild Install", USER_INSTALL: "User Install"}
WHERE_TO_TICK = "under Installation > Installation Contexts in the developer portal"
_OTHER_PEOPLES_DMS = 2  # a context that only a user install reaches
ENTRY_POINT = 4  # Discord adds a command of this type for an Activity, and refuses a new list that leaves it out.

# What Discord adds to a definition is left out of the comparison.
_PLAIN = ("name", "description", "type", "required", "autocomplete", "nsfw", "min_length", "max_length")
_TRANSLATED = ("name_localizations", "description_localizations")
_ZERO_COUNTS = ("value", "min_value", "max_value", "default_member_permissions")
_UNORDERED = ("integration_types", "contexts", "channel_types")
_NESTED = ("options", "choices")


class CommandSync:
    def __init__(self, client: discord.Client, held: CommandList, definitions: Sequence[Json]) -> None:
        self.registered = False  # whether Discord is known to have slash commands for the bot, even out-of-date ones
        self._client, self._held, self._definitions = client, held, definitions
        self._retrying: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Tries once now, and then in the background until it works."""
        if not await self._try(self._client.application):
            self._retrying = asyncio.create_task(self._keep_trying())

    async def _keep_trying(self) -> None:
        pause = FIRST_RETRY_SECONDS
        await asyncio.sleep(pause)
        while not self._client.is_closed() and not await self._try():
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            await asyncio.sleep(pause)

    async def _try(self, application: discord.AppInfo | None = None) -> bool:
        try:
            await self._sync(application or await self._client.application_info())
        except DISCORD_ERRORS as error:
            refused = isinstance(error, aiohttp.ClientResponseError) and 400 <= error.status < 429
            fix = f" Tick Guild Install and User Install {WHERE_TO_TICK}, and run `canfield doctor --online`."
            log.error("Couldn't sync the slash commands (%s); will try again.%s", describe(error), fix * refused)
            return False
        return True

    async def _sync(self, application: discord.AppInfo) -> None:
        installs = installs_of(application)
        for missing in INSTALL_NAMES.keys() - installs:
            log.warning("%s is off. To allow it, tick it %s, and restart.", INSTALL_NAMES[missing], WHERE_TO_TICK)
        wanted, held = fitted(self._definitions, installs), await self._held.read(application.id)
        self.registered = bool(without_entry_point(held))
        # Discord allows few command creations a day, so the list is sent only when it differs.
        if not differences(wanted, held):
            log.info("The slash commands are up to date")
            return
        entry_point = [command for command in held if command["type"] == ENTRY_POINT]
        await self._held.replace(application.id, wanted + entry_point)
        self.registered = True
        log.info("Synced %d slash commands", len(wanted))


def installs_of(application: discord.AppInfo) -> set[int]:
    """The ways of installing the app that are switched on. If Discord doesn't say, both are tried."""
    settings = {SERVER_INSTALL: application.guild_integration_config, USER_INSTALL: application.user_integration_config}
    return {install for install, setting in settings.items() if setting} or set(settings)


def fitted(definitions: Sequence[Json], installs: set[int]) -> list[Json]:
    """The commands without the ways of installing that are off. Discord would refuse the whole list for naming one."""
    unreachable = set() if USER_INSTALL in installs else {_OTHER_PEOPLES_DMS}
    return [
        command | {"integration_types": sorted(kept), "contexts": sorted(set(command["contexts"]) - unreachable)}
        for command in definitions
        if (kept := installs.intersection(command["integration_types"]))
    ]


def without_entry_point(held: Sequence[Json]) -> list[Json]:
    return [command for command in held if command["type"] != ENTRY_POINT]


def differences(wanted: Sequence[Json], held: Sequence[Json]) -> list[str]:
    """The names of the commands that are missing, surplus or changed."""
    ours, theirs = (
        {command["name"]: _essence(command) for command in each} for each in (wanted, without_entry_point(held))
    )
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _essence(node: Json) -> Json:
    return (
        {key: node[key] for key in (*_PLAIN, *_TRANSLATED) if node.get(key)}
        | {key: str(node[key]) for key in _ZERO_COUNTS if node.get(key) is not None}
        | {key: set(node[key]) for key in _UNORDERED if node.get(key)}
        | {key: list(map(_essence, node[key])) for key in _NESTED if node.get(key)}
    )
