"""Starts a game: makes room for it, saves it, and shows its first table."""

from functools import partial

from bot.engine.cards import RANK_LABELS
from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.table import news_about, show
from bot.play.features import all_features, mode_of, title
from bot.play.screens import Screen
from bot.store.games import Write
from bot.store.records import Focus, Game, Status
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

PRACTICE = msg("Practice: it stays out of your records.")


async def add(context: Context, game: Game, ending: Game | None = None, also: Write | None = None) -> Game:
    """Save a new game, together with the `ending` of the game that it replaces, and whatever `also` writes."""
    end_replaced = partial(mode_of(ending).save_end, context, game=ending) if ending else None
    on_record, names = mode_of(game).on_record, context.request.names
    async with context.dealer.line:
        game = await context.store.games.add(
            game, on_record=on_record, end_replaced=end_replaced, names=names, also=also
        )
    # The store has just saved this focus, so it needn't be written again.
    context.state.focus, context.state.labels = Focus(game.number), []
    return game


async def begin(
    context: Context, game: Game, text: Message, ending: Game | None = None, also: Write | None = None
) -> Screen:
    text = lines(text, NOTHING if game.result.ranked else await about_copies(context, game.history.deal, ending))
    game = await add(context, game, ending, also)
    opening = opening_of(game.history.table)
    if not mode_of(game).on_record:
        return await show(context, game, text)
    if game.number == 1:
        screen = await show(context, game, lines(text, opening))
        for feature in all_features():
            screen = feature.first_table(context, screen) if feature.first_table else screen
        return screen
    news, featured = await news_about(context, game)
    return await show(context, game, lines(text, opening, await _left_behind(context, game), news), featured=featured)


async def about_copies(context: Context, deal: Deal | None, ending: Game | None = None) -> Message:
    """Names the unfinished games that become assisted because this deal's cards are about to be shown."""
    copies = await context.store.games.running_copies(context.player, deal)
    return lines(
        *(
            msg("Your unfinished game {number} has the same cards, so it now counts as assisted.", number=copy.number)
            for copy in copies
            if not copy.assisted and not (ending and copy.number == ending.number)
        )
    )


def opening_of(table: Table) -> Message:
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
    context: Context, command: Command, game: Game, text: Message, also: Write | None = None, always_ask: bool = False
) -> Screen:
    """Start a game on a deal that the player chose, unless a feature objects to those cards."""
    for feature in all_features():
        game = await feature.before_practice(context, game) if feature.before_practice else game
    ending = await clear_slot(context, command, game.slot, always_ask)
    return await begin(context, game, joined([text, PRACTICE]), ending, also)


async def clear_slot(context: Context, command: Command, slot: str, always_ask: bool = False) -> Game | None:
    """The unfinished game in this slot, marked as abandoned but not yet saved.

    Asks first if losing it would cost anything.
    """
    game, agree = await context.store.games.in_slot(context.player, slot), msg("Yes, deal")
    if game and game.begun and (cost := mode_of(game).cost_of_leaving(game)):
        question = msg("You have an unfinished game ({game}). Replace it?", game=title(game.result))
        await require_consent(context, command, game, joined([question, cost]), agree)
    elif always_ask:
        await require_consent(context, command, game, msg("Play this deal again, as practice?"), agree)
    return game.ended(Status.ABANDONED, context.now) if game else None
