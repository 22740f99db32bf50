"""/leaderboard."""

from datetime import timedelta

from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.verbs import DAILY_VARIANTS, PERIODS
from bot.play.calendar import day_number, day_of, start_of
from bot.play.context import Context
from bot.play.phrases import bold, dotted, outcome, page_count, page_number, page_turners
from bot.play.replies import Audience, Choice, Menu, Reply, Row, Tone, refused
from bot.preferences import Leaderboards
from bot.store.results import Standing, Standings
from bot.text.messages import Message, joined, lines, msg, plural

PAGE_SIZE = 10
_LAST_PAGE = 1_000_000


async def leaderboard(context: Context, command: Command) -> Reply:
    guild, variant = context.request.guild, VARIANTS[command.options.get("variant", CANFIELD.id)]
    if guild is None:
        return refused(msg("Leaderboards belong to servers: ask in one. `/stats` shows your own records."))
    has_daily = variant.id in DAILY_VARIANTS
    period = command.options.get("period", "today" if has_daily else "week")
    if period == "today" and not has_daily:
        week = Choice(msg("This week"), f"leaderboard week {variant.id}")
        return refused(
            msg("{game} has no daily deal. Try `leaderboard week {id}`.", game=variant.name, id=variant.id), week
        )
    context.expect_audience(Audience.PUBLIC)
    page = min(command.number("page") or 1, _LAST_PAGE)
    standings = await _standings(context, guild, variant, period, page)
    pages = page_count(standings.players, PAGE_SIZE)
    if page > pages:
        page, standings = pages, await _standings(context, guild, variant, period, pages)

    name = msg("Daily {number}", number=day_number(day_of(context.now))) if period == "today" else PERIODS[period]
    players = plural("{count:,} player", "{count:,} players", standings.players)
    heading = dotted(bold(joined([name, variant.name], ", ")), players, page_number(page, pages))
    places = [_line(context, standing) for standing in standings.page] or [msg("Nobody here has a result yet.")]
    text = lines(heading, *places, await _own_place(context, standings))
    return Reply(text, Audience.PUBLIC, controls=_controls(variant, period, page, pages))


async def _standings(context: Context, guild: int, variant: Variant, period: str, page: int) -> Standings:
    results, today = context.store.results, day_of(context.now)
    places = range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)
    if period == "today":
        return await results.daily_standings(guild, variant, today, context.player, places)
    monday = today - timedelta(days=today.weekday())
    since = (monday, start_of(monday)) if period == "week" else None
    return await results.win_standings(guild, variant, since, context.player, places)


def _line(context: Context, standing: Standing) -> Message:
    return dotted(
        joined([f"`{standing.place:>2}`", outcome(standing.result)]), context.request.name_of(standing.result.player)
    )


async def _own_place(context: Context, standings: Standings) -> Message:
    if standings.own:
        return msg(
            "Your place: **{place}** of {players}, {outcome}.",
            place=standings.own.place,
            players=standings.players,
            outcome=outcome(standings.own.result),
        )
    if (await context.store.players.preferences(context.player)).leaderboards == Leaderboards.OFF:
        return msg("You have left the leaderboards. `/settings` puts you back.")
    return msg("You have no place on this board yet.")


def _controls(variant: Variant, period: str, page: int, pages: int) -> list[Row]:
    periods = [
        Choice(name, f"leaderboard {key} {variant.id}", Tone.PRIMARY if key == period else Tone.PLAIN)
        for key, name in PERIODS.items()
        if key != "today" or variant.id in DAILY_VARIANTS
    ]
    variants = [
        Choice(other.name, f"leaderboard {'' if period == 'today' else f'{period} '}{other.id}")
        for other in VARIANTS.values()
    ]
    return [
        periods + page_turners(f"leaderboard {period} {variant.id}", page, pages),
        Menu(msg("Another game"), variants),
    ]
