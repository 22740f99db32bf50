"""/leaderboard. A channel gets a board that is the same for all, and each of its buttons opens the presser's own."""

from dataclasses import replace
from datetime import timedelta

from bot.engine.count import count_words
from bot.engine.variants import CANFIELD, VARIANTS
from bot.notation.commands import Command
from bot.notation.verbs import DAILY_VARIANTS, PERIODS
from bot.play.calendar import DAY_MS, day_number, day_of, numbered_day, time_and_wait
from bot.play.context import Answered, Context
from bot.play.modes.daily import old_rule
from bot.play.phrases import PARS_GAME, bold, dotted, page_count, page_number, page_turners
from bot.play.screens import Action, Audience, Control, Menu, Role, Screen, Tone, Topic, refused
from bot.play.servers.absence import about_strikes, why_absent
from bot.play.servers.boards import PageInWords, champions, figures_of, page_of, place_lines, rule_of
from bot.play.servers.puzzle_board import ratings_page
from bot.store.servers.periods import ON_DAILIES, Board
from bot.store.servers.standings import Page
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural
from bot.text.tokens import Moment

PAGE_SIZE = 10
_LAST_PAGE = 1_000_000


async def leaderboard(context: Context, command: Command) -> Screen:
    return await _show(context, command, public=context.place.channel is not None and not context.in_private)


async def own_board(context: Context, command: Command) -> Screen:
    return await _show(context, command, public=False)


async def _show(context: Context, command: Command, *, public: bool) -> Screen:
    board = _board_asked_for(context, command)
    context.expect(Audience.PUBLIC if public else Audience.PRIVATE)
    await context.store.members.note_present(board.guild, context.player, context.now, context.now - DAY_MS)
    number = min(command.number("page") or 1, _LAST_PAGE)
    if board.period == "puzzles":
        text, own, number, pages = await ratings_page(context, board.guild, number, PAGE_SIZE)
    else:
        text, own, number, pages = await _games_page(context, board, number)
    actions = _actions(context, board, number, pages, public)
    if not public:
        return Screen(lines(text, own), Audience.PRIVATE, actions=actions, reopen=f"{_command(board)} {number}")
    note = Screen(own, locale=context.locale)
    return Screen(
        text, Audience.PUBLIC, actions=actions, locale=context.server_locale, companion=note, topic=Topic("board")
    )


async def _games_page(context: Context, board: Board, number: int) -> PageInWords:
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


def _board_asked_for(context: Context, command: Command) -> Board:
    guild, variant = context.place.guild, VARIANTS[command.options.get("variant", CANFIELD.id)]
    if guild is None:
        raise Answered(refused(msg("Leaderboards belong to servers: ask in one. `/stats` shows your own records.")))
    has_daily, today = variant.id in DAILY_VARIANTS, day_of(context.now)
    period = command.options.get("period", "today" if has_daily else "week")
    if period in ON_DAILIES and not has_daily:
        week = Action(PERIODS["week"], f"board week {variant.id}")
        advice = msg(
            "{game} has no daily deal. Try `/leaderboard period:week variant:{id}`.", game=variant.name, id=variant.id
        )
        raise Answered(refused(advice, week))
    number = command.number("daily") or day_number(today)
    if number > day_number(today):
        raise Answered(
            refused(msg("Daily {number} is still to come. Today's is {today}.", number=number, today=day_number(today)))
        )
    return Board(guild, period, variant, numbered_day(number))


def _places_on(page: int) -> range:
    return range((page - 1) * PAGE_SIZE + 1, page * PAGE_SIZE + 1)


def _name(context: Context, board: Board) -> Message:
    if board.period == "today":
        return msg("Daily {number}", number=day_number(board.day))
    if not board.closed(context.now):
        return PERIODS[board.period]
    monday = board.first_day.isoformat()
    league, wins = (
        msg("League of the week from {date}", date=monday),
        msg("Best wins of the week from {date}", date=monday),
    )
    return league if board.period == "league" else wins


async def _footnote(context: Context, board: Board, page: Page) -> Message:
    closed = board.closed(context.now)
    if board.period == "today":
        next_deal = NOTHING if closed else msg("The next deal comes at {time}.", time=time_and_wait(board.closes))
        return joined([await _par(context, board) if page.players else NOTHING, next_deal])
    if board.period != "league":
        return NOTHING
    if closed:
        return lines(await champions(context, page.standings), await rule_of(context, board))
    return lines(
        await rule_of(context, board), msg("The week ends: {time}", time=Moment(board.closes, "date and time"))
    )


async def _par(context: Context, board: Board) -> Message:
    par = await context.store.games.daily_par(board.variant, board.day)
    said = msg("Par: {moves}.", moves=count_words(board.variant, par)) if par else NOTHING
    return joined([said, await old_rule(context, board.variant, board.day)])


async def _own_place(context: Context, board: Board, page: Page) -> Message:
    if not page.own:
        return await why_absent(context, board)
    facts = {"place": page.own.place, "players": page.players, "outcome": figures_of(page.own)}
    return joined(
        [msg("Your place: **{place}** of {players}, {outcome}.", **facts), await about_strikes(context, board)]
    )


def _command(board: Board) -> str:
    return f"board {board.period} {board.variant.id} daily {day_number(board.day)}"


def _actions(context: Context, board: Board, page: int, pages: int, public: bool) -> list[Control]:
    period, variant = board.period, board.variant
    periods = [
        Action(name, f"board {key} {variant.id}", Tone.PRIMARY if key == period else Tone.PLAIN)
        for key, name in PERIODS.items()
        if key not in ON_DAILIES or variant.id in DAILY_VARIANTS
    ]
    steps = page_turners(_command(board), page, pages)
    if period not in ("all", "puzzles"):
        step = timedelta(days=1 if period == "today" else 7)
        earlier, later = board.day - step, min(board.day + step, day_of(context.now))
        steps += [
            Action(
                msg_as("day or week", "Earlier"), _command(board._replace(day=earlier)), enabled=day_number(earlier) > 0
            ),
            Action(
                msg_as("day or week", "Later"), _command(board._replace(day=later)), enabled=board.closed(context.now)
            ),
        ]
    if public:
        steps.append(Action(msg("My place"), f"{_command(board)} {page}", Tone.GOOD))
    if period == "today" and board.closed(context.now):
        periods.append(Action(PARS_GAME, f"par {variant.id} {day_number(board.day)}", replaces=False))
    variants = [
        Action(
            other.name,
            f"board {period if period not in ON_DAILIES or other.id in DAILY_VARIANTS else 'week'} {other.id}",
        )
        for other in VARIANTS.values()
    ]
    buttons = [*periods, *(replace(step, role=Role.PAGE) for step in steps)]
    buttons, variants = ([replace(each, for_anyone=public) for each in actions] for actions in (buttons, variants))
    return [*buttons] if period == "puzzles" else [*buttons, Menu(msg("Another game"), variants)]
