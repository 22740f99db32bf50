"""What every way of starting a game shares."""

from dataclasses import replace

from bot.engine.cards import RANK_LABELS
from bot.engine.deals import Deal
from bot.engine.history import History
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.contests import news_of_tries
from bot.play.display.table import show
from bot.play.phrases import LESSON, title
from bot.play.replies import Audience, Reply, refused
from bot.store.games import LoadedGame
from bot.store.records import Game, Origin, Status
from bot.text.messages import NOTHING, Message, joined, lines, msg

PRACTICE = msg("Practice: it stays out of your records.")


def fresh_game(context: Context, deal: Deal, origin: Origin) -> Game:
    return Game(context.player, History.begin(deal), origin, dealt_at=context.now)


async def begin(
    context: Context, game: Game, text: Message, ending: Game | None = None, rival: Game | None = None
) -> Reply:
    async with context.dealer.line:
        preferences = await context.store.players.preferences(context.player)
        saved = await _left_behind(context, ending)
        game = await context.store.games.add(game, ending=ending, rival=rival, names=context.request.names)
    base = msg("Foundations start at **{rank}**.", rank=RANK_LABELS[game.history.table.base])
    loaded, welcome = LoadedGame(game, preferences), NOTHING
    news, featured = await news_of_tries(context, in_public=context.audience(loaded) is Audience.PUBLIC)
    if game.number == 1:
        welcome = msg("New here? Take the lesson, or see `/rules`.")
        featured = [LESSON]
    return await show(context, loaded, lines(text, joined([base, welcome]), saved, news), featured=featured)


async def _left_behind(context: Context, ending: Game | None) -> Message:
    """The new table takes the last one's place on the screen, so say that its game is safe."""
    unfinished = await context.store.results.unfinished(context.player)
    last = next((game for game in unfinished if game.moves and not (ending and game.number == ending.number)), None)
    if not last:
        return NOTHING
    return msg(
        "Your other game ({game}) is saved: `/resume game:{number}` goes back to it.",
        game=title(last),
        number=last.number,
    )


async def practise(
    context: Context,
    command: Command,
    deal: Deal,
    text: Message,
    *,
    sealed_until: int | None = None,
    rival: Game | None = None,
    always_ask: bool = False,
) -> Reply:
    if await context.store.games.copies_a_race(context.player, deal, context.now):
        return refused(msg("Those are the cards of your race, so they can't be practised until it is over."))
    game = replace(fresh_game(context, deal, Origin.PRACTICE), sealed_until=sealed_until)
    ending = await clear_slot(context, command, game.slot, always_ask)
    return await begin(context, game, joined([text, PRACTICE]), ending, rival)


async def clear_slot(context: Context, command: Command, slot: str, always_ask: bool = False) -> Game | None:
    """The unfinished game that a new one replaces, now ended. Asks first if it has begun."""
    loaded = await context.store.games.in_slot(context.player, slot)
    game, agree = loaded.game if loaded else None, msg("Yes, deal")
    if game and game.begun:
        question = msg("You have an unfinished game ({game}). Replace it?", game=title(game.result))
        await require_consent(context, command, game, joined([question, what_is_lost(game)]), agree)
    elif always_ask:
        await require_consent(context, command, game, msg("Play this deal again, as practice?"), agree)
    return game.ended(Status.ABANDONED, context.now) if game else None


def what_is_lost(game: Game) -> Message:
    facts = {"home": game.result.home, "cards": game.variant.cards}
    if game.race:
        cost = msg("You stay in the race's result, with {home} of {cards} home.", **facts)
    elif not game.begun:
        cost = msg("You have made no move, so it doesn't count.")
    elif game.result.ranked:
        cost = msg("It counts as a loss, with {home} of {cards} home.", **facts)
    else:
        cost = msg("It is practice, so it doesn't count, with {home} of {cards} home.", **facts)
    return joined([cost, msg("You get no second ranked attempt at this daily.")]) if game.day else cost


async def begin_trial(context: Context, past: Game, history: History, text: Message) -> Reply:
    """Practice from a position of a finished game. It takes the place of no game but the last such trial."""
    sealed_until = past.sealed_until if past.sealed(context.now) else None
    game = Game(context.player, history, Origin.TRIAL, dealt_at=context.now, sealed_until=sealed_until)
    last = await context.store.games.in_slot(context.player, game.slot)
    return await begin(
        context, game, joined([text, PRACTICE]), last.game.ended(Status.ABANDONED, context.now) if last else None
    )
