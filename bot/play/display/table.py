"""Turns a game into the screen that shows it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.view import View
from bot.play.context import Context
from bot.play.display.actions import running_actions
from bot.play.display.for_programs import score_json
from bot.play.display.offers import Offer, Worth, offers_for, on_show
from bot.play.display.phrases import count_text, dotted
from bot.play.features import all_features, mode_of
from bot.play.screens import Action, Board, Note, Screen, clock_of, version_of
from bot.preferences import Preferences, Stock
from bot.render.marks import Marks, what_changed
from bot.search.stuck import GLANCE, ways_on
from bot.store.records import Focus, Game
from bot.text.messages import NOTHING, Message, joined, lines, msg, narration
from bot.workers.pool import Busy

# Neither says that the game can still be won. A card may be playable in a game that is already lost.
_LEADS_ON = msg("No ordinary move is left, but splitting a run or taking a card back still frees a card.")
_NO_WAY_SEEN = msg("No ordinary move is left, and there are too many splits and take-backs for me to try them all.")
_MOST_KEYS = 8
_PROGRESS = (Worth.RESERVE, Worth.HOME, Worth.WASTE, Worth.STOCK)


async def show(
    context: Context, game: Game, text: Message, marks: Marks | None = None, featured: Sequence[Action] = ()
) -> Screen:
    """The screen for a game. Typed commands go to this game from now on, even if it is over.

    `marks` are the cards to highlight. By default they are the cards that the last command moved.
    """
    mode = mode_of(game)
    view, preferences = mode.view(game), preferences_for(context, game)
    offers: list[Offer] = []
    actions: Sequence[Action]
    if game.playing:
        offers, stuck, note = await _prospects(context, view)
        note = joined([note, mode.when_stuck]) if stuck else note
        actions = running_actions(context, game, view, offers, featured, stuck=stuck)
        offers = on_show(offers, preferences.shows_stock)
    else:
        note, actions = await mode.ending(context, game)
        note = lines(note, (await news_about(context, game)).text)
    result = game.result
    # Translators: par, as in golf, is the count to beat.
    par = NOTHING if result.par is None else msg("par {par:,}", par=result.par)
    heading = dotted(mode.title(result), count_text(result), par)
    clock = clock_of(game, context.now)
    screen = Screen(
        lines(text, note),
        mode.audience(context, game),
        actions=actions,
        game_version=version_of(game),
        board=Board(
            heading, game.status, view, marks or _last_line(game), offers, mode.on_record, clock, shared=mode.shared
        ),
        focus=Focus(game.number),
        reopen=f"show {game.number}",
        details={"score": score_json(result)} if mode.on_record else {},
        preferences=preferences,
    )
    screen = await mode.decorate(context, game, screen)
    if not game.playing:
        screen = replace(screen, actions=[*screen.actions, *await offers_after(context, game)])
    return screen if screen.text else replace(screen, text=narration(msg("Your move.")))


def preferences_for(context: Context, game: Game) -> Preferences:
    return replace(context.preferences, stock=Stock.SHOWN) if mode_of(game).needs_seen_stock else context.preferences


async def offers_after(context: Context, game: Game) -> list[Action]:
    """The buttons that the features put under a finished game."""
    return [action for each in all_features() if each.after_game for action in await each.after_game(context, game)]


async def news_about(context: Context, game: Game) -> Note:
    """What the features have to tell the player beside this game. A side table gets no news."""
    notes = [await each.news(context, game) for each in all_features() if each.news and mode_of(game).on_record]
    return Note(lines(*(note.text for note in notes)), [action for note in notes for action in note.actions])


async def is_stuck(context: Context, view: View) -> bool:
    return (await _prospects(context, view))[1]


async def _prospects(context: Context, view: View) -> tuple[list[Offer], bool, Message]:
    """The moves on offer, whether the game is stuck, and a note for when it is stuck or only looks stuck."""
    offers = offers_for(view)
    if view.seen_stock is None or view.hides_hints or any(offer.worth in _PROGRESS for offer in offers):
        return offers, False, NOTHING
    ways = ways_on(view, GLANCE)
    if not ways.decided:
        with suppress(Busy):  # If the workers are busy, the move is shown without the note.
            ways = await context.compute(partial(ways_on, view))
    if ways.stuck:
        return offers, True, _why_stuck(view)
    note = NOTHING
    if not any(offer.useful for offer in offers):
        note = _LEADS_ON if ways.lines else _NO_WAY_SEEN
    return offers_for(view, [line[0] for line in ways.lines]), False, note


def _why_stuck(view: View) -> Message:
    if view.turnovers == 0 and not view.stock_count:
        return msg(
            "**The game is over:** the last pass is spent, and no moves can play another card or get more cards home."
        )
    if not view.variant.reserve:
        return msg(
            "**You are stuck:** no moves can ever turn up a card, play one from the stock, or get more cards home."
        )
    return msg("**You are stuck:** no moves can ever play a card from the reserve or stock, or get more cards home.")


async def save_and_show(
    context: Context, was: Game, game: Game, text: Message, marks: Marks | None = None, featured: Sequence[Action] = ()
) -> Screen:
    games, request, mode = context.store.games, context.request, mode_of(game)
    only_helped = game.playing and game.history == was.history
    if not only_helped:
        game = replace(game, keys=(*was.keys[-_MOST_KEYS:], request.key) if request.key else ())
    if mode.shared:  # Its screen says who did what, so the turn is saved first.
        return await show(context, await mode.save_shared(context, was, game), text, marks, featured)
    if only_helped:
        await games.note_help(game)
        return await show(context, game, text, marks, featured)
    guild = context.place.guild if game.begun and mode.on_record else None
    if not game.playing:  # An ending reads its streak and rivals from the store, so the game is saved first.
        game = await games.save(game, guild, request.names, partial(mode.save_end, context))
        return await mode.go_on(context, game) or await show(context, game, text, marks)
    # The screen is made before the save, so that an error in making it leaves the game as it was.
    screen = await show(context, replace(game, version=game.version + 1), text, marks, featured)
    await games.save(game, guild, request.names)
    return screen


async def switch_to(context: Context, game: Game, text: Message, featured: Sequence[Action] = ()) -> Screen:
    """Show a game that the player turns to, with any news that has waited for them."""
    if game.playing and not featured:
        news, featured = await news_about(context, game)
        text = lines(text, news)
    return await show(context, game, text, featured=featured)


def _last_line(game: Game) -> Marks:
    history = game.history
    if not history.lines:
        return Marks()
    return what_changed(history.table_after(len(history.lines) - 1).view(), history.table.view())
