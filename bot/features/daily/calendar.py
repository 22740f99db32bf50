"""`calendar`: a month of dailies with the player's best result at each, and menus to play any of them."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.days import day_number, day_of, numbered_day
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.screens import MOST_LISTED, Action, Figure, Menu, Role, Screen
from bot.render.calendar import LATER, RESULT_NAMES, Calendar, Day, DayResult
from bot.store.records import Result
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as

_MONTHS = (
    *(msg("January"), msg("February"), msg("March"), msg("April"), msg_as("month", "May"), msg("June")),
    *(msg("July"), msg("August"), msg("September"), msg("October"), msg("November"), msg("December")),
)
_A_DAY = timedelta(days=1)


async def calendar(context: Context, command: Command) -> Screen:
    variant, today = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], day_of(context.now)
    context.expect(context.personal_audience)
    # A month that has only just begun has no past daily, so the calendar opens at yesterday's month.
    number = min(command.number("daily") or max(1, day_number(today) - 1), day_number(today))
    days = await _month(context, variant, numbered_day(number))
    so_far = [each for each in days if each.day <= today]
    first, last = days[0].day, days[-1].day
    month = msg("{month} {year}", month=_MONTHS[first.month - 1], year=str(first.year))
    heading = dotted(bold(msg("Dailies of {month}", month=month)), variant.name, _totals(so_far))
    how = NOTHING if context.request.on_page else _how_to_type(variant, number)
    listed = _by_result(so_far)
    figure = Figure(Calendar(month, variant.name, days), lines(month, listed), lines(heading, listed, how))

    def turn(label: Message, game: Variant, day: date, role: Role = Role.PAGE) -> Action:
        exists = day_number(day) > 0 and day <= today
        return Action(label, f"calendar {game.id} {max(1, day_number(day))}", role=role, enabled=exists)

    others = (VARIANTS[each] for each in DAILY_VARIANTS if each != variant.id)
    actions = [
        turn(msg_as("day or week", "Earlier"), variant, first - _A_DAY),
        turn(msg_as("day or week", "Later"), variant, last + _A_DAY),
        *(turn(other.name, other, numbered_day(number), Role.SECONDARY) for other in others),
    ]
    return Screen(
        lines(heading, how),
        context.personal_audience,
        actions=[*_menus(variant, so_far), *actions],
        figure=figure,
        reopen=f"calendar {variant.id} {number}",
    )


def _how_to_type(variant: Variant, number: int) -> Message:
    if variant is DEFAULT_VARIANT:
        return msg("`/daily number:{number}` plays daily {number}.", number=number)
    return msg("`/daily variant:{id} number:{number}` plays daily {number}.", id=variant.id, number=number)


async def _month(context: Context, variant: Variant, within: date) -> list[Day]:
    """Every day of the month, with its best result. Of equal results, the one from the day itself is shown."""
    today, nearby = day_of(context.now), (within.replace(day=1) + later * _A_DAY for later in range(31))
    days = {
        day: Day(day, DayResult.MISSED if day < today else DayResult.OPEN if day == today else DayResult.TO_COME)
        for day in nearby
        if day.month == within.month
    }
    for game in await context.store.results.dailies(context.player, variant, min(days), max(days)):
        day = game.day or game.past_day
        assert day
        played = Day(day, _result_of(game), later=not game.day)
        days[day] = max(days[day], played, key=lambda each: (each.result, not each.later))
    return list(days.values())


def _result_of(game: Result) -> DayResult:
    """Par is the coach's own count, so only an unaided win can match it."""
    if not game.won:
        return DayResult.TRIED
    return DayResult.PAR if game.par and game.scored_moves <= game.par and not game.assisted else DayResult.WON


def _totals(days: Sequence[Day]) -> Message:
    won = sum(each.result >= DayResult.WON for each in days)
    return msg("{won:,} won of {played:,}", won=won, played=len(days))


def _by_result(days: Sequence[Day]) -> Message:
    """The picture in words: a line for each result, with the numbers of its dailies."""
    groups = {name: [each for each in days if each.result is result] for result, name in RESULT_NAMES.items()}
    groups[LATER] = [each for each in days if each.later]
    numbers = {name: ", ".join(str(day_number(each.day)) for each in group) for name, group in groups.items()}
    return lines(*(joined([name, listed], ": ") for name, listed in numbers.items() if listed))


def _menus(variant: Variant, days: Sequence[Day]) -> list[Menu]:
    """The newest daily comes first. A whole month is too long for one menu, so it is split in two."""
    newest = days[::-1]
    half = len(newest) // 2
    parts = [newest] if len(newest) <= MOST_LISTED else [newest[:half], newest[half:]]
    return [Menu(_prompt(part), [_play(variant, each) for each in part]) for part in parts]


def _prompt(days: Sequence[Day]) -> Message:
    return msg("Play a daily from {first} to {last}", first=day_number(days[-1].day), last=day_number(days[0].day))


def _play(variant: Variant, day: Day) -> Action:
    number = day_number(day.day)
    label = dotted(msg("Daily {number}", number=number), str(day.day), RESULT_NAMES[day.result])
    return Action(label, f"daily {variant.id} {number}", replaces=False)
