"""Asks Discord how the application is set up. It only reads, and uses none of the day's gateway logins."""

import asyncio
from typing import NamedTuple

import aiohttp
import discord

from bot.chat import slash
from bot.chat.command_list import CommandList, Json
from bot.chat.connecting import INTENT_REVIEW, MISSING_INTENT, explaining_refusals
from bot.chat.places import INVITED_WITH
from bot.chat.syncing import INSTALL_NAMES, WHERE_TO_TICK, differences, fitted, installs_of, without_entry_point

_PATIENCE_SECONDS = 30
_DEFAULTS_FALL_SHORT = (
    "Discord's Add App button would leave a server without the bot, or without its permissions. In the developer "
    "portal, under Installation > Default Install Settings > Guild Install, add the scope `bot`, with View Channels, "
    "Send Messages, Send Messages in Threads, Attach Files and Read Message History."
)


class Finding(NamedTuple):
    name: str
    sound: bool
    text: str


async def inspect_application(token: str, *, message_content: bool, activity: bool = False) -> list[Finding]:
    """Raises Rejected or Unreachable."""
    trace = aiohttp.TraceConfig()
    commands, client = CommandList(trace), discord.Client(intents=discord.Intents(guilds=True), http_trace=trace)
    with explaining_refusals():
        async with asyncio.timeout(_PATIENCE_SECONDS), client:
            await client.login(token)
            application = client.application
            assert application
            held = without_entry_point(await commands.read(application.id))
    return [
        Finding("discord", True, f"accepts the token, for the application {application.name!r}"),
        _intents(application, message_content),
        _installs(application),
        _commands(application, held),
        *([_activity(application)] if activity else []),
    ]


def _intents(application: discord.AppInfo, message_content: bool) -> Finding:
    if not message_content:
        return Finding("intents", True, "no privileged intent is needed")
    if application.flags.gateway_message_content or application.flags.gateway_message_content_limited:
        return Finding("intents", True, f"the message content intent is on. {INTENT_REVIEW}")
    return Finding("intents", False, MISSING_INTENT)


def _activity(application: discord.AppInfo) -> Finding:
    if application.flags.embedded:
        return Finding("activity", True, "Activities are on")
    return Finding("activity", False, "Enable Activities in the developer portal, or remove DISCORD_CLIENT_SECRET.")


def _installs(application: discord.AppInfo) -> Finding:
    if application.bot_require_code_grant:
        fix = "The invite link can't work. Switch off Requires OAuth2 Code Grant on the developer portal's Bot page."
        return Finding("installs", False, fix)
    offered = application.guild_integration_config
    defaults = offered and offered.oauth2_install_params
    if defaults and ("bot" not in defaults.scopes or not defaults.permissions.is_superset(INVITED_WITH)):
        return Finding("installs", False, _DEFAULTS_FALL_SHORT)
    if off := [name for install, name in INSTALL_NAMES.items() if install not in installs_of(application)]:
        return Finding("installs", True, f"{off[0]} is off; to allow it, tick it {WHERE_TO_TICK}, and restart")
    return Finding("installs", True, "Guild Install and User Install are on")


def _commands(application: discord.AppInfo, held: list[Json]) -> Finding:
    if application.interactions_endpoint_url:
        fix = "Discord sends commands elsewhere. Clear Interactions Endpoint URL in the developer portal."
        return Finding("commands", False, fix)
    if not held:
        return Finding("commands", False, "None is registered. Start the bot; if it is running, its log says why.")
    if stale := differences(fitted(slash.definitions(), installs_of(application)), held):
        return Finding("commands", False, f"Out of date: /{', /'.join(stale)}. Restart the bot to sync them.")
    return Finding("commands", True, f"all {len(held)} are registered and up to date")
