"""/review: where a game was lost, as far as that can be proved."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.engine.moves import Move
from bot.notation.commands import Command
from bot.play.coaching.analysis import Reviewed, first_step, review_game
from bot.play.coaching.pointing import point_at
from bot.play.context import Context
from bot.play.phrases import PLAY_AGAIN, REPLAY, title
from bot.play.replies import Attachment, Choice, Reply, refused, theme_of
from bot.preferences import Display
from bot.render.comparison import Panel, comparison_png
from bot.render.words import alt_text
from bot.store.records import Status
from bot.text.messages import NOTHING, Message, joined, lines, msg, verbatim


async def review(context: Context, command: Command) -> Reply:
    loaded = await context.finished_game(command.number("game"))
    game, audience = loaded.game, context.audience(loaded)
    if game.status is Status.WON:
        replay = Choice(REPLAY, f"replay {game.number}", replaces=False)
        return refused(msg("Game {number} was a win, so there is no losing step to find.", number=game.number), replay)
    reviewed = await context.work(partial(review_game, game.history), audience)
    finding, panels = _explain(reviewed, game.history.moves())
    attachment = None
    if panels and context.request.pictures and loaded.preferences.display == Display.PICTURE:
        picture = await asyncio.to_thread(comparison_png, panels, theme_of(loaded.preferences), context.request.locale)
        attachment = Attachment("review.png", picture, verbatim(alt_text(panels[0].view, context.request.locale)))
    text = lines(
        msg("**Review of game {number}** ({game})", number=game.number, game=title(game.result)),
        finding,
        msg("A review sees the face-down cards."),
    )
    again = Choice(PLAY_AGAIN, f"again {game.number}", replaces=False)
    return Reply(text, audience, controls=[[again]], attachment=attachment, reopen=f"review {game.number}")


def _explain(reviewed: Reviewed, moves: list[Move]) -> tuple[Message, list[Panel]]:
    (winnable, lost), table, line = reviewed
    if lost == 0:
        return msg("This deal never had a win, however it was played."), []
    lost_by = msg("It was lost by move {move}.", move=lost) if lost else NOTHING
    if winnable is None or not line:
        return joined([msg("I couldn't tell in time whether this deal had a win."), lost_by]), []
    better = point_at(table, first_step(line))
    kept = Panel(msg("This kept the win"), table.view(), better.marks)
    if winnable == len(moves):
        return msg("You could still have won when the game ended, starting with **{step}**.", step=better.label), [kept]
    if lost != winnable + 1:
        had = msg("It had a win as dealt, with **{step}**.", step=better.label)
        if winnable:
            had = msg("It had a win after move {move}, with **{step}**.", move=winnable, step=better.label)
        return joined([had, lost_by, msg("I couldn't tell in time which step lost.")]), [kept]
    played = point_at(table, [moves[winnable]])
    mistake = Panel(msg("Move {move} lost it", move=lost), table.view(), replace(played.marks, is_hint=False))
    return msg(
        "Move {move}, **{played}**, lost the game. **{better}** kept the win.",
        move=lost,
        played=played.label,
        better=better.label,
    ), [mistake, kept]
