"""/leaderboard."""

from datetime import timedelta

from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.notation.verbs import DAILY_VARIANTS, PERIODS
from bot.play.days import day_number, day_of, start_of
from bot.play.phrases import outcome, page_count, page_turners
from bot.play.replies import Audience, Choice, Menu, Reply, Row, Tone, refused
from bot.play.turn import Turn
from bot.store.results import Standing, Standings

PAGE_SIZE = 10
_LAST_PAGE = 1_000_000


async def leaderboard(turn: Turn, command: Command) -> Reply:
    guild, variant = turn.request.guild, VARIANTS[command.options.get("variant", CANFIELD.id)]
    if guild is None:
        return refused("Leaderboards belong to servers: ask in one. `/stats` shows your own records.")
    has_daily = variant.id in DAILY_VARIANTS
    period = command.options.get("period", "today" if has_daily else "week")
    if period == "today" and not has_daily:
        week = Choice("This week", f"leaderboard week {variant.id}")
        return refused(f"{variant.name} has no daily deal. Try `leaderboard week {variant.id}`.", week)
    turn.request.heads_up(Audience.PUBLIC, False)
    page = min(command.number("page") or 1, _LAST_PAGE)
    standings = await _standings(turn, guild, variant, period, page)
    pages = page_count(standings.players, PAGE_SIZE)
    if page > pages:
        page, standings = pages, await _standings(turn, guild, variant, period, pages)

    name = f"Daily {day_number(day_of(turn.now))}" if period == "today" else PERIODS[period]
    lines = [f"**{name}, {variant.name}** · {counted(standings.players, 'player')} · page {page} of {pages}"]
    lines += [_line(turn, standing) for standing in standings.page] or ["Nobody here has a result yet."]
    lines.append(await _own_place(turn, standings))
    return Reply("\n".join(lines), Audience.PUBLIC, controls=_controls(variant, period, page, pages))


async def _standings(turn: Turn, guild: int, variant: Variant, period: str, page: int) -> Standings:
    results, today = turn.store.results, day_of(turn.now)
    places = range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)
    if period == "today":
        return await results.daily_standings(guild, variant, today, turn.player, places)
    monday = today - timedelta(days=today.weekday())
    since = (monday, start_of(monday)) if period == "week" else None
    return await results.win_standings(guild, variant, since, turn.player, places)


def _line(turn: Turn, standing: Standing) -> str:
    return f"`{standing.place:>2}` {outcome(standing.result)} · {turn.request.name_of(standing.result.player)}"


async def _own_place(turn: Turn, standings: Standings) -> str:
    if standings.own:
        return f"Your place: **{standings.own.place}** of {standings.players}, {outcome(standings.own.result)}."
    if (await turn.store.players.preferences(turn.player)).leaderboards == "off":
        return "You have left the leaderboards. `/settings` puts you back."
    return "You have no place on this board yet."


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
    return [periods + page_turners(f"leaderboard {period} {variant.id}", page, pages), Menu("Another game", variants)]
