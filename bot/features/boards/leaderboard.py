"""/leaderboard.

The board that a channel sees is the same for everyone. Its buttons open a private board for whoever presses.
"""

from dataclasses import replace
from datetime import timedelta

from bot.days import DAY_MS, day_number, day_of, numbered_day, time_and_wait
from bot.engine.count import count_words
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.boards.absence import about_strikes, why_absent
from bot.features.boards.pages import PageInWords, champions, figures_of, page_of, place_lines, rule_of
from bot.features.boards.puzzle_board import PUZZLE_PERIODS, puzzlers_page
from bot.features.buttons import PARS_GAME
from bot.notation.commands import Command
from bot.notation.verbs import DAILY_VARIANTS, PERIODS
from bot.play.context import Answered, Context
from bot.play.display.phrases import bold, dotted, outcome, page_count, page_number, page_turners
from bot.play.screens import MOST_LISTED, Action, Audience, Control, Menu, Role, Screen, Tone, Topic, Upkeep, refused
from bot.store.servers.periods import ON_DAILIES, Leaderboard
from bot.store.servers.standings import Page
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural
from bot.text.placeholders import Moment

PAGE_SIZE = 10
NOBODY = 0  # in place of a player, in the command that strikes a nameless row
_LAST_PAGE = 1_000_000


async def leaderboard(context: Context, command: Command) -> Screen:
    public = context.place.channel is not None and not context.in_private
    return await show_board(context, _board_asked_for(context, command), command.number("page") or 1, public=public)


async def own_board(context: Context, command: Command) -> Screen:
    return await show_board(context, _board_asked_for(context, command), command.number("page") or 1)


async def show_board(context: Context, board: Leaderboard, number: int = 1, *, public: bool = False) -> Screen:
    context.expect(Audience.PUBLIC if public else Audience.PRIVATE)
    await context.store.members.note_present(board.guild, context.player, context.now, context.now - DAY_MS)
    number = min(number, _LAST_PAGE)
    if board.period in PUZZLE_PERIODS:
        text, own, number, pages = await puzzlers_page(context, board, number, PAGE_SIZE)
    else:
        text, own, number, pages = await _games_page(context, board, number)
    played = set() if public else await context.store.results.variants_played(context.player)
    actions = _actions(context, board, number, pages, public, played)
    if not public:
        actions += await _for_managers(context, board)
        return Screen(lines(text, own), Audience.PRIVATE, actions=actions, reopen=f"{_command(board)} {number}")
    note = Screen(own, locale=context.locale)
    return Screen(
        text,
        Audience.PUBLIC,
        actions=actions,
        locale=context.server_locale,
        companion=note,
        topic=Topic(Upkeep.LATEST_ONLY, "board"),
    )


async def _games_page(context: Context, board: Leaderboard, number: int) -> PageInWords:
    page = await page_of(context, board, _places_on(number))
    if not page.standings and number > 1:
        number = page_count((await page_of(context, board, range(1, 2))).players, PAGE_SIZE)
        page = await page_of(context, board, _places_on(number))
    pages = page_count(page.players, PAGE_SIZE)
    players = plural("{count:,} player", "{count:,} players", page.players)
    text = lines(
        dotted(bold(joined([_name(context, board), board.variant.name], ", ")), players, page_number(number, pages)),
        *(await place_lines(context, page.standings) or [msg("Nobody here has a result yet.")]),
        await _footnote(context, board, page),
    )
    return PageInWords(text, await _own_place(context, board, page), number, pages)


def _board_asked_for(context: Context, command: Command) -> Leaderboard:
    guild, variant = context.place.guild, VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)]
    if guild is None:
        raise Answered(refused(msg("Leaderboards belong to servers: ask in one. `/stats` shows your own records.")))
    period, today = command.options.get("period", "today" if _has(variant, "today") else "week"), day_of(context.now)
    if not _has(variant, period):
        week = Action(PERIODS["week"], f"board week {variant.id}")
        advice = msg(
            "{game} has no daily deal. Try `/leaderboard period:week variant:{id}`.", game=variant.name, id=variant.id
        )
        raise Answered(refused(advice, week))
    number = command.number("daily") or day_number(today)
    if number > (latest := day_number(today)):
        text = msg("Daily {number} is still to come. Today's is {today}.", number=number, today=latest)
        raise Answered(refused(text))
    return Leaderboard(guild, period, variant, numbered_day(number))


def _places_on(page: int) -> range:
    return range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)


def _name(context: Context, board: Leaderboard) -> Message:
    if board.period == "today":
        return msg("Daily {number}", number=day_number(board.day))
    if not board.closed(context.now):
        return PERIODS[board.period]
    if board.period == "league":
        return msg("League of the week from {date}", date=board.first_day.isoformat())
    return msg("Best wins of the week from {date}", date=board.first_day.isoformat())


async def _footnote(context: Context, board: Leaderboard, page: Page) -> Message:
    closed = board.closed(context.now)
    if board.period == "today":
        next_deal = NOTHING if closed else msg("The next deal comes at {time}.", time=time_and_wait(board.closes))
        return joined([await _par(context, board) if page.players else NOTHING, next_deal])
    if board.period != "league":
        return NOTHING
    if closed:
        return await champions(context, page.standings)
    return lines(rule_of(board), msg("The week ends: {time}", time=Moment(board.closes, "date and time")))


async def _par(context: Context, board: Leaderboard) -> Message:
    terms = await context.store.dailies.terms(board.variant, board.day)
    return msg("Par: {moves}.", moves=count_words(board.variant, terms.shown_par)) if terms.shown_par else NOTHING


async def _own_place(context: Context, board: Leaderboard, page: Page) -> Message:
    if not page.own:
        return await why_absent(context, board)
    facts = {"place": page.own.place, "players": page.players, "outcome": figures_of(page.own)}
    return joined(
        [msg("Your place: **{place}** of {players}, {outcome}.", **facts), await about_strikes(context, board)]
    )


def _command(board: Leaderboard) -> str:
    return f"board {board.period} {board.variant.id} daily {day_number(board.day)}"


def _has(variant: Variant, period: str) -> bool:
    return period not in ON_DAILIES or variant.id in DAILY_VARIANTS


def _actions(
    context: Context, board: Leaderboard, page: int, pages: int, public: bool, played: set[str]
) -> list[Control]:
    """The menu offers the featured games, and those whose ids are in `played`."""
    period, variant, closed = board.period, board.variant, board.closed(context.now)
    periods = [
        Action(name, f"board {key} {variant.id}", Tone.PRIMARY if key == period else Tone.PLAIN)
        for key, name in PERIODS.items()
        if _has(variant, key)
    ]
    steps = page_turners(_command(board), page, pages)
    if period not in ("all", *PUZZLE_PERIODS):
        step = timedelta(days=1 if period == "today" else 7)
        earlier, later = (board._replace(day=min(board.day + each, day_of(context.now))) for each in (-step, step))
        steps.append(Action(msg_as("day or week", "Earlier"), _command(earlier), enabled=day_number(earlier.day) > 0))
        steps.append(Action(msg_as("day or week", "Later"), _command(later), enabled=closed))
    if public:
        steps.append(Action(msg("My place"), f"{_command(board)} {page}", Tone.GOOD))
    if period == "today" and closed:
        periods.append(Action(PARS_GAME, f"par {variant.id} {day_number(board.day)}", replaces=False))
    variants = [
        Action(it.name, f"board {period if _has(it, period) else 'week'} {it.id}")
        for it in VARIANTS.values()
        if it.featured or it is variant or it.id in played
    ]
    buttons = [*periods, *(replace(step, role=Role.PAGE) for step in steps)]
    buttons, variants = ([replace(each, for_anyone=public) for each in actions] for actions in (buttons, variants))
    return [*buttons] if period in PUZZLE_PERIODS else [*buttons, Menu(msg("Another game"), variants)]


async def _for_managers(context: Context, board: Leaderboard) -> list[Menu]:
    """A menu for striking the rows of players who have deleted their data, because Discord's member picker can't find
    them.
    """
    actions = []
    for row in await context.store.standings.nameless(board, MOST_LISTED) if context.place.manager else ():
        verb, label = ("restore", msg("Put back")) if row.struck else ("strike", msg("Strike"))
        figures = outcome(row.result) if row.result else plural("{count:,} point", "{count:,} points", row.points or 0)
        actions.append(Action(dotted(label, figures), f"configure {verb} {NOBODY} {row.id}"))
    return [Menu(msg("Strike or restore a former player's row"), actions)] if actions else []
