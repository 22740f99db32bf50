"""Turns a game into the reply that shows it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.stuck import is_stuck
from bot.play.context import Context
from bot.play.display.controls import choice_of, running_controls
from bot.play.display.game_over import ending_controls, ending_text
from bot.play.display.offers import Worth, offers_for
from bot.play.phrases import dotted, move_count, title
from bot.play.replies import Board, Choice, Reply, anchor_of
from bot.render.marks import Marks, what_changed
from bot.store.games import LoadedGame
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, lines, msg

STUCK = msg(
    "**You are stuck:** no moves can ever play a card from the reserve or stock, or get more cards home. "
    "You can `undo`, `restart` or deal a `new` game."
)
_PROGRESS = (Worth.RESERVE, Worth.WASTE, Worth.STOCK)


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
    offers = offers_for(view) if game.playing else []
    if game.playing:
        may_be_stuck = view.seen_stock is not None and not any(offer.worth in _PROGRESS for offer in offers)
        stuck = may_be_stuck and await asyncio.to_thread(is_stuck, view)
        controls = running_controls(game, view, offers, featured, stuck=stuck, page=page, limits=context.request.limits)
        note = STUCK if stuck else NOTHING
    else:
        controls, note = ending_controls(game, context.now), await ending_text(context, game)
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
    )


async def save_and_show(
    context: Context,
    loaded: LoadedGame,
    changed: Game,
    text: Message,
    marks: Marks | None = None,
    featured: Sequence[Choice] = (),
) -> Reply:
    games, guild = context.store.games, context.request.guild if changed.begun else None
    names = context.request.names
    if not changed.playing:  # its streak and its rivals are read back from the store
        return await show(context, LoadedGame(await games.save(changed, guild, names), loaded.preferences), text, marks)
    # The reply is made first, so that a fault in making it leaves the game as it was.
    saved = LoadedGame(replace(changed, version=changed.version + 1), loaded.preferences)
    reply = await show(context, saved, text, marks, featured)
    await games.save(changed, guild, names)
    return reply


async def switch_to(
    context: Context, loaded: LoadedGame, text: Message, featured: Sequence[Choice] = (), page: int = 1
) -> Reply:
    """Show a game. Typed commands now go to it, even if it is over: never to one that is out of sight."""
    await context.store.games.make_current(loaded.game)
    return await show(context, loaded, text, featured=featured, page=page)


def _last_line(game: Game) -> Marks:
    history = game.history
    if not history.lines:
        return Marks()
    return what_changed(history.table_after(len(history.lines) - 1).view(), history.table.view())
