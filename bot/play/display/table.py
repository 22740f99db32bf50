"""Turns a game into the reply that shows it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.view import View
from bot.play.context import Context
from bot.play.display.contests import news_of_tries
from bot.play.display.controls import choice_of, running_controls
from bot.play.display.game_over import ending_controls, ending_text
from bot.play.display.offers import Offer, Worth, offers_for
from bot.play.phrases import dotted, move_count, title
from bot.play.replies import Audience, Board, Choice, Reply, anchor_of
from bot.render.marks import Marks, what_changed
from bot.render.seen_stock import seen_beyond_panel
from bot.solver.stuck import GLANCE, ways_on
from bot.store.games import LoadedGame
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, lines, msg
from bot.workers.pool import Busy

STUCK = msg(
    "**You are stuck:** no moves can ever play a card from the reserve or stock, or get more cards home. "
    "You can `/undo`, `/restart` or deal a `/new` game."
)
_LEADS_ON = msg("No ordinary move is left, but the game is alive: splitting a run or taking a card back leads on.")
_NO_WAY_SEEN = msg(
    "No ordinary move is left, and I see no way on by splitting runs or taking cards back. You can `/undo`."
)
_MOST_UNANSWERED = 8
_PROGRESS = (Worth.RESERVE, Worth.HOME, Worth.WASTE, Worth.STOCK)


async def show(
    context: Context,
    loaded: LoadedGame,
    text: Message,
    marks: Marks | None = None,
    featured: Sequence[Choice] = (),
    page: int = 1,
) -> Reply:
    """Without `marks`, the picture points out what the last line moved."""
    game, view = loaded.game, loaded.game.history.table.view()
    offers: list[Offer] = []
    if game.playing:
        offers, stuck, note = await _prospects(context, view)
        more_stock = loaded.preferences.shows_stock and seen_beyond_panel(view)
        controls = running_controls(
            game, view, offers, featured, stuck=stuck, page=page, limits=context.request.limits, stock_button=more_stock
        )
    else:
        note = await ending_text(context, game, in_public=context.audience(loaded) is Audience.PUBLIC)
        controls = ending_controls(game, context.now)
    board = Board(
        heading=dotted(title(game.result), move_count(game.history.move_count)),
        status=game.status,
        view=view,
        marks=marks or _last_line(game),
        preferences=loaded.preferences,
        moves=[choice_of(offer) for offer in offers if offer.useful],
    )
    text = lines(text, note) or msg("Your move.")
    return Reply(
        text,
        context.audience(loaded),
        controls=controls,
        anchor=anchor_of(game),
        board=board,
        reopen=f"show {game.number}",
        needs_receipt=bool(game.unanswered),
    )


async def _prospects(context: Context, view: View) -> tuple[list[Offer], bool, Message]:
    """The moves on offer, whether the game is stuck, and what to say when it might look so."""
    offers = offers_for(view)
    if view.seen_stock is None or any(offer.worth in _PROGRESS for offer in offers):
        return offers, False, NOTHING
    ways = ways_on(view, GLANCE)
    if not ways.decided:
        with suppress(Busy):  # a move must not fail for want of a notice
            ways = await context.compute(partial(ways_on, view))
    if ways.stuck:
        return offers, True, STUCK
    note = NOTHING
    if not any(offer.useful for offer in offers):
        note = _LEADS_ON if ways.lines else _NO_WAY_SEEN
    return offers_for(view, [line[0] for line in ways.lines]), False, note


async def save_and_show(
    context: Context,
    loaded: LoadedGame,
    changed: Game,
    text: Message,
    marks: Marks | None = None,
    featured: Sequence[Choice] = (),
) -> Reply:
    games, request = context.store.games, context.request
    if changed.playing and changed.history == loaded.game.history:
        await games.note_help(changed)
        return await show(context, loaded._replace(game=changed), text, marks, featured)
    unanswered = context.typed and " ".join(
        [*(loaded.game.unanswered or "").split()[-_MOST_UNANSWERED:], context.typed]
    )
    changed, guild = replace(changed, unanswered=unanswered), request.guild if changed.begun else None
    if not changed.playing:  # its streak and its rivals are read back from the store
        return await show(context, loaded._replace(game=await games.save(changed, guild, request.names)), text, marks)
    # The reply is made first, so that a fault in making it leaves the game as it was.
    reply = await show(
        context, loaded._replace(game=replace(changed, version=changed.version + 1)), text, marks, featured
    )
    await games.save(changed, guild, request.names)
    return reply


async def switch_to(
    context: Context, loaded: LoadedGame, text: Message, featured: Sequence[Choice] = (), page: int = 1
) -> Reply:
    """Show a game. Typed commands now go to it, even if it is over: never to one that is out of sight."""
    await context.store.games.make_current(loaded.game)
    if loaded.game.playing and not featured:
        news, featured = await news_of_tries(context, in_public=context.audience(loaded) is Audience.PUBLIC)
        text = lines(text, news)
    return await show(context, loaded, text, featured=featured, page=page)


def _last_line(game: Game) -> Marks:
    history = game.history
    if not history.lines:
        return Marks()
    return what_changed(history.table_after(len(history.lines) - 1).view(), history.table.view())
