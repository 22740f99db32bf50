"""/restart and `again`: the same deal, as practice."""

from dataclasses import replace

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.games.begin import PRACTICE, begin, fresh_game, practise, what_is_lost
from bot.play.phrases import title
from bot.play.replies import Reply, refused
from bot.store.records import Game, Origin, Status
from bot.text.messages import joined, msg

_ONE_TRY = msg("A race gives you one try. You can play its deal again once it is over.")


async def restart(context: Context, command: Command) -> Reply:
    game = (await context.game_on_show()).game
    if not game.playing:
        return await play_again(context, game, always_ask=True)
    if game.race:
        return refused(_ONE_TRY)
    question = msg("Start this deal ({game}) again, as practice?", game=title(game.result))
    await require_consent(context, command, game, joined([question, what_is_lost(game)]), msg("Yes, restart"))
    practice = replace(fresh_game(context, game.deal, Origin.PRACTICE), sealed_until=game.sealed_until)
    text = joined([msg("The same deal again."), PRACTICE])
    return await begin(context, practice, text, game.ended(Status.RESTARTED, context.now), await _tried(context, game))


async def again(context: Context, command: Command) -> Reply:
    return await play_again(context, (await context.finished_game(command.number("game"))).game)


async def play_again(context: Context, past: Game, always_ask: bool = False) -> Reply:
    if past.race and past.sealed(context.now):
        return refused(_ONE_TRY)
    command = Command("again", {"game": str(past.number)})
    sealed_until = past.sealed_until if past.sealed(context.now) else None
    text = msg("The deal of game {number} again.", number=past.number)
    deal, rival = past.deal, await _tried(context, past)
    return await practise(context, command, deal, text, sealed_until=sealed_until, rival=rival, always_ask=always_ask)


async def _tried(context: Context, game: Game) -> Game | None:
    """The other player's game that this one is a try at, so that playing it again carries the challenge on."""
    original = await context.store.challenges.original(game.player, game.number)
    loaded = await context.store.games.numbered(*original) if original else None
    return loaded.game if loaded else None
