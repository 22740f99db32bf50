"""Turns a game into the reply that shows it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.stuck import is_stuck
from bot.notation.describe import counted
from bot.play.controls import choice_of, running_controls
from bot.play.endings import ending_controls, ending_text
from bot.play.offers import Worth, offers_for
from bot.play.phrases import title
from bot.play.replies import Board, Choice, Reply, anchor_of
from bot.play.turn import Turn
from bot.render.marks import Marks, what_changed
from bot.store.games import Seat
from bot.store.records import Game

STUCK = (
    "**You are stuck:** no moves can ever play a card from the reserve or stock, or get more cards home. "
    "You can `undo`, `restart` or deal a `new` game."
)
_PROGRESS = (Worth.RESERVE, Worth.WASTE, Worth.STOCK)


async def show(
    turn: Turn, seat: Seat, text: str, marks: Marks | None = None, featured: Sequence[Choice] = (), page: int = 1
) -> Reply:
    """Without `marks`, the picture points out what the last line moved."""
    game, view = seat.game, seat.game.history.table.view()
    offers = offers_for(view) if game.playing else []
    if game.playing:
        may_be_stuck = view.seen_stock is not None and not any(offer.worth in _PROGRESS for offer in offers)
        stuck = may_be_stuck and await asyncio.to_thread(is_stuck, view)
        controls = running_controls(game, view, offers, featured, stuck=stuck, page=page)
        note = STUCK if stuck else ""
    else:
        controls, note = ending_controls(game, turn.now), await ending_text(turn, game)
    board = Board(
        heading=f"{title(game.result)} · {counted(game.history.move_count, 'move')}",
        status=game.status,
        view=view,
        marks=marks or _last_line(game),
        preferences=seat.preferences,
        moves=[choice_of(offer) for offer in offers if offer.useful],
    )
    text = "\n".join(filter(None, (text, note))) or "Your move."
    return Reply(
        text, turn.audience(seat), controls=controls, anchor=anchor_of(game), board=board, reopen=f"show {game.number}"
    )


async def save_and_show(
    turn: Turn, seat: Seat, changed: Game, text: str, marks: Marks | None = None, featured: Sequence[Choice] = ()
) -> Reply:
    games, guild = turn.store.games, turn.request.guild if changed.begun else None
    if not changed.playing:  # its streak and its rivals are read back from the store
        return await show(turn, Seat(await games.save(changed, guild), seat.preferences), text, marks)
    # The reply is made first, so that a fault in making it leaves the game as it was.
    saved = Seat(replace(changed, version=changed.version + 1), seat.preferences)
    reply = await show(turn, saved, text, marks, featured)
    await games.save(changed, guild)
    return reply


async def switch_to(turn: Turn, seat: Seat, text: str, featured: Sequence[Choice] = (), page: int = 1) -> Reply:
    """Show a game. Typed commands now go to it, even if it is over: never to one that is out of sight."""
    await turn.store.games.make_current(seat.game)
    return await show(turn, seat, text, featured=featured, page=page)


def _last_line(game: Game) -> Marks:
    history = game.history
    if not history.lines:
        return Marks()
    return what_changed(history.table_after(len(history.lines) - 1).view(), history.table.view())
