"""What the daily post says, and when it falls due. It is about the default game, and shows no card."""

from dataclasses import replace
from datetime import date, timedelta

from bot.days import HOUR_MS, daily_streak, day_number, day_of, time_and_wait
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.features.boards.pages import champions, page_of, place_lines
from bot.features.buttons import PLAY_TODAYS_DEAL, TODAYS_PUZZLE
from bot.features.daily.puzzle_solvers import puzzle_news
from bot.features.daily.zones import hour_in
from bot.notation.verbs import PERIODS
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.screens import Action, Audience, Screen, Tone
from bot.store.secrecy import public_from
from bot.store.servers.periods import Leaderboard
from bot.store.servers.posts import Turnout
from bot.store.servers.settings import Server
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural

_PODIUM, _MOST_CHAMPIONS = 3, 10


def next_post(server: Server, now: int, least_left: int = HOUR_MS) -> int:
    """When the server's next post is due. Until today's post is sent, that is today's hour, even if it has passed.

    A post that is over an hour late is dropped if its deal has less than `least_left` milliseconds to run. Posts for
    earlier days that were missed are never sent.
    """
    today = day_of(now)
    is_late = now > hour_in(today, server.post_hour, server.post_zone) + HOUR_MS
    is_dropped = is_late and public_from(today) - now < least_left
    day = today + timedelta(days=1) if is_dropped or (server.posted_day and server.posted_day >= today) else today
    return hour_in(day, server.post_hour, server.post_zone)


async def daily_post(context: Context, guild: int, day: date, turnout: Turnout) -> Screen:
    yesterday, number = day - timedelta(days=1), day_number(day)
    streak = daily_streak(await context.store.posts.days_won(guild, day), day)
    podium = await page_of(context, Leaderboard(guild, "today", DEFAULT_VARIANT, yesterday), range(1, _PODIUM + 1))
    text = lines(
        joined(["🃏", bold(msg("Daily {number}, {game}", number=number, game=DEFAULT_VARIANT.name))]),
        dotted(msg("Played today: {played:,}", played=turnout.played), msg("Won: {won:,}", won=turnout.won)),
        plural("🔥 Server streak: {count:,} day", "🔥 Server streak: {count:,} days", streak),
        bold(msg("Podium of daily {number}", number=number - 1)) if podium.standings else NOTHING,
        *await place_lines(context, podium.standings),
        await _league(context, Leaderboard(guild, "league", DEFAULT_VARIANT, yesterday)),
        await puzzle_news(context, guild, day),
        msg("The next deal comes at {time}.", time=time_and_wait(public_from(day))),
    )
    actions = [
        Action(PLAY_TODAYS_DEAL, f"daily {DEFAULT_VARIANT.id}", Tone.PRIMARY, for_anyone=True),
        *(
            Action(msg("Today's {game}", game=variant.name), f"daily {variant.id}", for_anyone=True)
            for variant in VARIANTS.values()
            if variant.on_daily_post
        ),
        replace(TODAYS_PUZZLE, for_anyone=True),
        *(replace(button, for_anyone=True) for button in context.touch_buttons("daily")),
        Action(PERIODS["league"], f"board league daily {number - 1}", for_anyone=True),
        Action(msg_as("button", "Results"), f"board today daily {number}", for_anyone=True),
        Action(msg("Yesterday's par"), f"par {DEFAULT_VARIANT.id} {number - 1}", for_anyone=True),
    ]
    return Screen(text, Audience.PUBLIC, actions=actions, locale=context.server_locale)


async def _league(context: Context, board: Leaderboard) -> Message:
    """The top of the league as it stood at the end of the board's day.

    After a Sunday, that is the week's final result.
    """
    closed = board.closed(context.now)
    top = (await page_of(context, board, range(1, (_MOST_CHAMPIONS if closed else _PODIUM) + 1), board.day)).standings
    if not (places := await place_lines(context, top[:_PODIUM])):
        return NOTHING
    if not closed:
        return lines(bold(PERIODS["league"]), *places)
    return lines(bold(msg("Last week's league")), *places, await champions(context, top))
