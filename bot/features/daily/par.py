"""Par in words, and `par`, which replays par's game and the server's best game once their day has closed."""

from datetime import date
from functools import partial

from bot.days import day_number, day_of, numbered_day, time_and_wait
from bot.engine.count import count_words, counts_draws
from bot.engine.history import History, read_line
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.buttons import PARS_GAME
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import against_par, bold, outcome
from bot.play.display.replay_frames import frames_of
from bot.play.screens import Action, Audience, Figure, Screen, refused
from bot.play.tables.starting import about_copies
from bot.preferences import Tables
from bot.render.figures import Film
from bot.store.records import Aid, Game
from bot.store.secrecy import public_from
from bot.store.servers.periods import Leaderboard
from bot.text.messages import NOTHING, Message, lines, msg, msg_as

_MOST_LEVEL = 10


def par_in_words(game: Game) -> Message:
    # Translators: par, as in golf, is the number of moves to beat. Draws from the stock aren't card moves.
    if game.par is None:
        return NOTHING
    par = count_words(game.variant, game.par)
    if counts_draws(game.variant):
        return msg("Par is {moves}, draws included.", moves=par)
    return msg("Par is {moves}. Draws are free.", moves=par)


def margin_in_words(game: Game) -> Message:
    if not (game.result.won and game.par):
        return NOTHING
    return msg("Par is {par}, so you are {margin}.", par=game.par, margin=against_par(game.scored_moves, game.par))


def pars_game(variant: Variant, number: int) -> Action:
    return Action(PARS_GAME, f"par {variant.id} {number}", replaces=False)


async def par(context: Context, command: Command) -> Screen:
    variant, today = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], day_of(context.now)
    number = command.number("daily") or day_number(today) - 1
    context.expect(Audience.PRIVATE)
    if number >= day_number(today):
        closes = time_and_wait(public_from(today))
        return refused(msg("Par's game stays secret until its day closes. Today's closes at {time}.", time=closes))
    day = numbered_day(number)
    terms = await context.store.dailies.terms(variant, day)
    if not terms.deal:
        return refused(
            msg("Daily {number} was never dealt here.", number=number),
            Action(msg_as("button", "Play it"), f"daily {variant.id} {number}", replaces=False),
        )
    heading = bold(msg("Daily {number}, {game}", number=number, game=variant.name))
    best = await _best(context, variant, day)
    films = []
    if terms.line:
        text = msg("Par's game, played without seeing a hidden card: {moves}.", moves=count_words(variant, terms.par))
        films.append(await _film(context, f"par-{number}", History.begin(terms.deal).play(read_line(terms.line)), text))
    if best:
        name = (await context.names([best.player]))[best.player]
        text = msg("This server's best, {outcome}: {name}", outcome=outcome(best.result), name=name)
        films.append(await _film(context, f"best-{number}", best.history, text))
    if not films:
        return refused(msg("Daily {number} is from before par's games were kept.", number=number))
    copies = await about_copies(context, terms.deal)
    async with context.store.database.transaction() as transaction:
        await context.store.games.note_cards_shown(context.player, terms.deal, Aid.PAR, transaction)
    first, *rest = films
    return Screen(
        lines(heading, first.description, copies),
        Audience.PRIVATE,
        figure=first,
        reopen=f"par {variant.id} {number}",
        companion=next((_beside(context, each) for each in rest), None),
    )


async def _best(context: Context, variant: Variant, day: date) -> Game | None:
    """The game in first place, if its player's tables are public."""
    if not (guild := context.place.guild):
        return None
    store, board = context.store, Leaderboard(guild, "today", variant, day)
    for each in (await store.standings.page(board, context.now, context.player, range(1, _MOST_LEVEL))).standings:
        if each.place == 1 and each.player and (await store.players.preferences(each.player)).tables == Tables.PUBLIC:
            return await store.games.daily_attempt(each.player, variant, day)
    return None


async def _film(context: Context, name: str, history: History, description: Message) -> Figure:
    return Figure(Film(name, await context.work(partial(frames_of, history), Audience.PRIVATE)), description)


def _beside(context: Context, film: Figure) -> Screen:
    return Screen(
        film.description, Audience.PRIVATE, figure=film, locale=context.locale, preferences=context.preferences
    )
