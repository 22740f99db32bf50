"""/setup: one screen of a server's settings."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.days import DAY_MS, day_of, time_and_wait
from bot.features.boards.leaderboard import NOBODY
from bot.features.daily.post import next_post
from bot.features.daily.zones import clock_in, hour_in, zone_named, zones_like
from bot.features.setup.moderation import moderate, moderate_nameless
from bot.notation.commands import Command
from bot.play.context import Answered, Context, channel_list
from bot.play.display.phrases import bold
from bot.play.screens import Action, Audience, Control, Menu, Picker, Screen, refused
from bot.store.secrecy import public_from
from bot.store.servers.settings import Server
from bot.text.catalogues import LANGUAGES, nearest_locale
from bot.text.messages import NOTHING, Message, joined, lines, msg, verbatim
from bot.text.placeholders import Moment

MOST_CHANNELS = 25
_ENOUGH_TIME = DAY_MS // 2  # for a server to play a deal that has just been posted
_MOST_NAMED = 10
_LARGEST_ID = 2**63 - 1
_SAVED = msg("Saved.")
_UNREADABLE = msg("I can't use that, so nothing has changed. `/setup` has the menus.")
_SERVERS_OWN = msg("The server's own language")


async def setup(context: Context, command: Command) -> Screen:
    guild, typed = _managed_guild(context), command.options.get("timezone")
    if not typed:
        return await _screen(context, guild, NOTHING)
    if not (zone := await asyncio.to_thread(zone_named, typed)):
        text = msg("I don't know that time zone, so nothing has changed. Name one like `Europe/Berlin` or `New York`.")
        guesses = await asyncio.to_thread(zones_like, typed)
        return refused(text, *(Action(verbatim(each), f"setup {each}") for each in guesses))
    return await _screen(context, guild, await _schedule(context, guild, post_zone=zone))


async def configure(context: Context, command: Command) -> Screen:
    guild, action, values = _managed_guild(context), command.options["action"], command.options.get("values", "")
    if action == "language":
        await _save(context, guild, language=None if values in ("", "auto") else nearest_locale(values))
        return await _screen(context, guild, _SAVED)
    if (action, values) == ("hour", "auto"):
        return await _screen(context, guild, await _schedule(context, guild, post_hour=None))
    numbers = _numbers(values)
    if action == "play":
        note = await _set_play_channels(context, guild, numbers)
    elif action == "post":
        note = await _set_post_channel(context, guild, numbers[0] if numbers else None)
    elif action == "hour" and numbers and numbers[0] < 24:
        note = await _schedule(context, guild, post_hour=numbers[0])
    elif action == "member" and not numbers:
        note = NOTHING
    elif action != "hour" and numbers:
        if context.place.invite:
            # Save that this server has no bot. Otherwise it would seem to have removed the bot, and its strikes would
            # be deleted.
            await _save(context, guild)
        if numbers[0] == NOBODY:
            return await moderate_nameless(context, guild, action, numbers[-1])
        return await moderate(context, guild, action, *numbers[:2])
    else:
        return refused(_UNREADABLE)
    return await _screen(context, guild, note)


def _managed_guild(context: Context) -> int:
    """The server's id, if the player may manage it.

    Discord hides /setup from other members. But a server can override that, and buttons outlast a role, so check again.
    """
    guild, place = context.place.guild, context.place
    context.expect(Audience.PRIVATE)
    if guild is None or not (place.has_bot or place.invite):
        raise Answered(refused(msg("`/setup` is for a server that has added me. `/settings` has your own settings.")))
    if not place.manager:
        raise Answered(refused(msg("`/setup` needs the **Manage Server** permission, so nothing has changed.")))
    return guild


def _numbers(values: str) -> list[int]:
    words = values.split()
    if len(words) > MOST_CHANNELS or not all(word.isdecimal() and int(word) <= _LARGEST_ID for word in words):
        raise Answered(refused(_UNREADABLE))
    return list(map(int, words))


async def _save(context: Context, guild: int, **values: object) -> None:
    place = context.place
    await context.store.servers.change(
        guild, locale=nearest_locale(place.locale), without_bot=not place.has_bot, **values
    )


def _missing(context: Context, channel: int, *, for_post: bool = True) -> Message:
    """Names the permissions that the bot lacks in that channel. Empty if it has them all."""
    lacking = context.caller.missing_in(channel, for_post=for_post)
    if lacking is None:
        return msg("I can't find {channel} in this server.", channel=channel_list([channel]))
    if not lacking:
        return NOTHING
    permissions = joined(map(bold, lacking), ", ")
    return msg("In {channel} I am missing: {permissions}.", channel=channel_list([channel]), permissions=permissions)


async def _set_play_channels(context: Context, guild: int, channels: list[int]) -> Message:
    known = [channel for channel in dict.fromkeys(channels) if context.caller.missing_in(channel) is not None]
    if channels and not known:
        return joined([_missing(context, channels[0]), msg("Nothing has changed.")])
    await _save(context, guild, play_channels=known)
    if problem := next(filter(None, (_missing(context, channel, for_post=False) for channel in known)), None):
        return joined([_SAVED, problem, msg("Slash commands work there, but text commands don't.")])
    return _SAVED


async def _set_post_channel(context: Context, guild: int, channel: int | None) -> Message:
    if channel is not None and context.place.invite:
        return msg("Nothing has changed.")
    if channel is not None and (problem := _missing(context, channel)):
        return joined(["⚠️", problem, msg("Nothing has changed. Put that right, then choose the channel again.")])
    return await _schedule(context, guild, post_channel=channel)


async def _schedule(context: Context, guild: int, **change: Any) -> Message:
    server = replace(await context.store.servers.load(guild), **change)
    due = next_post(server, context.now, _ENOUGH_TIME) if server.post_channel else None
    await _save(context, guild, **change, post_due=due)
    return _SAVED


async def _screen(context: Context, guild: int, note: Message) -> Screen:
    server = await context.store.servers.load(guild)
    play = msg("Play is public in every channel.")
    if server.play_channels:
        play = msg("Play is public in {channels}, and private elsewhere.", channels=channel_list(server.play_channels))
    language = LANGUAGES[nearest_locale(server.language or context.place.locale)]
    struck = joined((await context.names(await context.store.strikes.players(guild, _MOST_NAMED))).values(), ", ")
    text = lines(
        bold(msg("This server's set-up")),
        play,
        _about_the_post(context, server),
        _about_the_zone(context, server),
        msg("The language of posts, boards and races: {language}", language=language),
        msg("Struck from the boards, wholly or in part: {names}", names=struck) if struck else NOTHING,
        note,
    )
    return Screen(text, Audience.PRIVATE, actions=_actions(context, server), reopen="setup")


def _about_the_zone(context: Context, server: Server) -> Message:
    today = day_of(context.now)
    zone, closes = server.post_zone, public_from(today)
    change = msg(
        "The deal changes at {time} in the time zone `{zone}`. `/setup timezone:` sets the zone.",
        time=clock_in(closes, zone),
        zone=zone,
    )
    left = closes - hour_in(today, server.post_hour, zone)
    late = msg("⚠️ At the hour you chose, the post's deal has only {time} left.", time=_hours_and_minutes(left))
    return lines(change, late if left < _ENOUGH_TIME else NOTHING)


def _hours_and_minutes(milliseconds: int) -> str:
    hours, minutes = divmod(milliseconds // 60_000, 60)
    return f"{hours} h {minutes} min" if minutes else f"{hours} h"


def _about_the_post(context: Context, server: Server) -> Message:
    if context.place.invite:
        return msg(
            "⚠️ This server has my commands but not my bot, so I can't send a daily post, read typed messages or keep "
            "a race up to date. This link adds it: {link}",
            link=context.place.invite,
        )
    if not server.post_channel:
        return msg("There is no daily post. Choose a channel to start one.")
    channel = channel_list([server.post_channel])
    if server.post_due is None:
        stopped = msg(
            "⚠️ The daily post has stopped, because {channel} is gone or kept refusing it. Choosing its channel or hour "
            "starts it again.",
            channel=channel,
        )
        return joined([stopped, _missing(context, server.post_channel)])
    hour = hour_in(day_of(context.now), server.post_hour, server.post_zone)
    where = msg("The daily post goes to {channel} at {time}, your time.", channel=channel, time=Moment(hour))
    soon = msg("Today's is on its way.")
    if server.post_due > context.now:
        soon = msg("The next post comes at {time}.", time=time_and_wait(server.post_due))
    return joined([where, soon, _missing(context, server.post_channel)])


def _actions(context: Context, server: Server) -> list[Control]:
    def still_there(*channels: int | None) -> list[int]:
        return [each for each in channels if each and context.caller.missing_in(each) is not None]

    hours = [Action(verbatim(f"{hour:02}:00"), f"configure hour {hour}") for hour in range(24)]
    hours.insert(0, Action(msg("When the deal changes"), "configure hour auto"))
    time = clock_in(hour_in(day_of(context.now), server.post_hour, server.post_zone), server.post_zone)
    languages = [Action(verbatim(name), f"configure language {locale}") for locale, name in LANGUAGES.items()]
    play, post = still_there(*server.play_channels), still_there(server.post_channel)
    return [
        Picker(msg("Channels for public play (none means all)"), "configure play", "channels", play, MOST_CHANNELS),
        Picker(msg("The daily post's channel (none means no post)"), "configure post", "text channels", post),
        Menu(msg("The daily post's hour: {time}, {zone}", time=time, zone=server.post_zone), hours),
        Menu(msg("Change the language"), [Action(_SERVERS_OWN, "configure language auto"), *languages]),
        Picker(msg("Strike or restore a member's results"), "configure member", "members"),
    ]
