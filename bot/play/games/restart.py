"""/restart and `again`: the same deal, as practice."""

from dataclasses import replace

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.games.begin import PRACTICE, begin, fresh_game, practise, what_is_lost
from bot.play.phrases import title
from bot.play.replies import Reply
from bot.store.records import Game, Origin, Status
from bot.text.messages import joined, msg


async def restart(context: Context, command: Command) -> Reply:
    game = (await context.game_on_show()).game
    if not game.playing:
        return await play_again(context, game, always_ask=True)
    question = msg("Start this deal ({game}) again, as practice?", game=title(game.result))
    await require_consent(context, command, game, joined([question, what_is_lost(game)]), msg("Yes, restart"))
    practice = replace(fresh_game(context, game.history.deal, Origin.PRACTICE), sealed_until=game.sealed_until)
    text = joined([msg("The same deal again."), PRACTICE])
    return await begin(context, practice, text, game.ended(Status.RESTARTED, context.now))


async def again(context: Context, command: Command) -> Reply:
    return await play_again(context, (await context.finished_game(command.number("game"))).game)


async def play_again(context: Context, past: Game, always_ask: bool = False) -> Reply:
    command = Command("again", {"game": str(past.number)})
    sealed_until = past.sealed_until if past.sealed(context.now) else None
    text = msg("The deal of game {number} again.", number=past.number)
    return await practise(context, command, past.history.deal, text, sealed_until=sealed_until, always_ask=always_ask)
