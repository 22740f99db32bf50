"""What every way of starting a game shares."""

from datetime import date
from functools import partial

from bot.engine.cards import RANK_LABELS
from bot.engine.deals import Deal
from bot.engine.likeness import looks_like
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.notation.commands import Command
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.calendar import day_of
from bot.play.confirm import require_consent
from bot.play.contests import news_of_tries
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.modes import audience_of, mode_of, title
from bot.play.phrases import LESSON
from bot.play.screens import Audience, Screen, refused
from bot.store.games import Finish
from bot.store.records import Focus, Game, Status
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

PRACTICE = msg("Practice: it stays out of your records.")


async def add(
    context: Context, game: Game, ending: Game | None = None, rival: Game | None = None, also: Finish | None = None
) -> Game:
    """Save a new game, together with the end of the one that it replaces, and whatever `also` writes."""
    finish = partial(mode_of(ending).finish, context, ending) if ending else None
    on_record, names = mode_of(game).on_record, context.request.names
    async with context.dealer.line:
        game = await context.store.games.add(
            game, on_record=on_record, ending=ending, finish=finish, rival=rival, names=names, also=also
        )
    context.seat.focus, context.seat.labels = Focus(game.number), []  # as saved, so that it isn't written again
    return game


async def begin(
    context: Context, game: Game, text: Message, ending: Game | None = None, rival: Game | None = None
) -> Screen:
    text = lines(text, await _about_copies(context, game, ending))
    game = await add(context, game, ending, rival)
    opening = _opening(game.history.table)
    if not mode_of(game).on_record:
        return await show(context, game, text)
    if game.number == 1 and not game.variant.has_lesson:
        welcome = msg("New here? Press a move under the table, or see `/rules`.")
        return await show(context, game, lines(text, joined([opening, welcome])))
    if game.number == 1:
        welcome = msg("New here? Take the lesson, or see `/rules`.")
        return await show(context, game, lines(text, joined([opening, welcome])), featured=[LESSON])
    news, featured = await news_of_tries(context, in_public=audience_of(context, game) is Audience.PUBLIC)
    return await show(context, game, lines(text, opening, await _left_behind(context, game), news), featured=featured)


async def _about_copies(context: Context, new: Game, ending: Game | None) -> Message:
    """Names the unfinished games that become assisted because the new game shows their cards."""
    copies = [] if new.result.ranked else await context.store.games.unaided_copies(context.player, new.history.deal)
    return lines(
        *(
            msg("Your unfinished game {number} has the same cards, so it now counts as assisted.", number=number)
            for number in copies
            if not ending or number != ending.number
        )
    )


def _opening(table: Table) -> Message:
    """What a player must know before the first move of this deal."""
    variant, passes = table.variant, NOTHING
    base = (
        NOTHING if variant.starts_from_aces else msg("Foundations start at **{rank}**.", rank=RANK_LABELS[table.base])
    )
    if variant.passes:
        passes = plural(
            "You get **{count} pass** through the stock.",
            "You get **{count} passes** through the stock.",
            variant.passes,
        )
    return joined([base, passes])


async def _left_behind(context: Context, new: Game) -> Message:
    """The new table takes the last one's place on the screen, so say that its game is safe."""
    unfinished = await context.store.results.unfinished(context.player)
    last = next((game for game in unfinished if game.moves and game.number != new.number), None)
    if not last:
        return NOTHING
    return msg(
        "Your other game ({game}) is saved: `/resume game:{number}` goes back to it.",
        game=title(last),
        number=last.number,
    )


async def practise(
    context: Context, command: Command, game: Game, text: Message, rival: Game | None = None, always_ask: bool = False
) -> Screen:
    deal = game.history.deal
    if deal and await context.store.games.copies_a_race(context.player, deal, context.now):
        return refused(msg("Those are the cards of your race, so they can't be practised until it is over."))
    today = day_of(context.now)
    if deal and not game.embargoed(context.now) and await _copies_a_daily(context, deal, today):
        game = mode_of(game).new_game(context, game.history.start, public_from(today))
    ending = await clear_slot(context, command, game.slot, always_ask)
    return await begin(context, game, joined([text, PRACTICE]), ending, rival)


async def _copies_a_daily(context: Context, deal: Deal, day: date) -> bool:
    """Then it is sealed like the daily itself, or anyone who had written its cards down could ask for hints."""
    dailies = [(await context.store.dailies.terms(VARIANTS[variant], day)).deal for variant in DAILY_VARIANTS]
    return any(looks_like(each.variant, each.deck, deal.deck) for each in dailies if each)


async def clear_slot(context: Context, command: Command, slot: str, always_ask: bool = False) -> Game | None:
    """The unfinished game that a new one replaces, now ended. Asks first if that would cost anything."""
    game, agree = await context.store.games.in_slot(context.player, slot), msg("Yes, deal")
    if game and game.begun and (cost := mode_of(game).cost_of_leaving(game)):
        question = msg("You have an unfinished game ({game}). Replace it?", game=title(game.result))
        await require_consent(context, command, game, joined([question, cost]), agree)
    elif always_ask:
        await require_consent(context, command, game, msg("Play this deal again, as practice?"), agree)
    return game.ended(Status.ABANDONED, context.now) if game else None
