"""/review: where a game was lost, as far as that can be proved."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.engine.moves import Move
from bot.notation.commands import Command
from bot.play.analysis import Reviewed, first_step, review_game
from bot.play.phrases import title
from bot.play.replies import Choice, Exhibit, Reply, refused, theme_of
from bot.play.steps import point_at
from bot.play.turn import Turn
from bot.render.comparison import Panel, comparison_png
from bot.render.words import alt_text
from bot.store.records import Status


async def review(turn: Turn, command: Command) -> Reply:
    seat = await turn.finished_seat(command.number("game"))
    game, audience = seat.game, turn.audience(seat)
    if game.status is Status.WON:
        replay = Choice("Replay", f"replay {game.number}", replaces=False)
        return refused(f"Game {game.number} was a win, so there is no losing step to find.", replay)
    reviewed = await turn.work(partial(review_game, game.history), audience)
    finding, panels = _explain(reviewed, game.history.moves())
    exhibit = None
    if panels and turn.request.pictures and seat.preferences.display == "picture":
        picture = await asyncio.to_thread(comparison_png, panels, theme_of(seat.preferences))
        exhibit = Exhibit("review.png", picture, alt_text(panels[0].view))
    text = f"**Review of game {game.number}** ({title(game.result)})\n{finding}\nA review sees the face-down cards."
    again = Choice("Play again", f"again {game.number}", replaces=False)
    return Reply(text, audience, controls=[[again]], exhibit=exhibit, reopen=f"review {game.number}")


def _explain(reviewed: Reviewed, moves: list[Move]) -> tuple[str, list[Panel]]:
    (winnable, lost), table, line = reviewed
    if lost == 0:
        return "This deal never had a win, however it was played.", []
    lost_by = f" It was lost by move {lost}." if lost else ""
    if winnable is None or not line:
        return f"I couldn't tell in time whether this deal had a win.{lost_by}", []
    better = point_at(table, first_step(line))
    kept = Panel("This kept the win", table.view(), better.marks)
    if winnable == len(moves):
        return f"You could still have won when the game ended, starting with **{better.label}**.", [kept]
    if lost != winnable + 1:
        since = f"after move {winnable}" if winnable else "as dealt"
        finding = f"It had a win {since}, with **{better.label}**.{lost_by} I couldn't tell in time which step lost."
        return finding, [kept]
    played = point_at(table, [moves[winnable]])
    mistake = Panel(f"Move {lost} lost it", table.view(), replace(played.marks, is_hint=False))
    return f"Move {lost}, **{played.label}**, lost the game. **{better.label}** kept the win.", [mistake, kept]
