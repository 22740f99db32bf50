"""/restart and `again`: the same start, as practice."""

from functools import partial

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.features import all_modes, mode_of, title
from bot.play.screens import Screen
from bot.play.tables.finding import finished_game, game_on_show
from bot.play.tables.starting import PRACTICE, begin, practise
from bot.store.games import Write
from bot.store.records import Game, Status
from bot.text.messages import joined, msg

_SAME_DEAL = msg("The same deal again.")


async def restart(context: Context, command: Command) -> Screen:
    game = await game_on_show(context, command.verb)
    if not game.playing:
        return await play_again(context, game, always_ask=True)
    if cost := mode_of(game).cost_of_leaving(game):
        question = msg("Start this deal ({game}) again, as practice?", game=title(game.result))
        await require_consent(context, command, game, joined([question, cost]), msg("Yes, restart"))
    text, ending = joined([_SAME_DEAL, PRACTICE]), game.ended(Status.RESTARTED, context.now)
    return await begin(
        context, _repeat(context, game, game.sealed_until), text, ending, await _still_a_try(context, game)
    )


async def again(context: Context, command: Command) -> Screen:
    return await play_again(context, await finished_game(context, command))


async def play_again(context: Context, past: Game, always_ask: bool = False) -> Screen:
    command = Command("again", {"game": str(past.number)})
    game = _repeat(context, past, past.sealed_until if past.sealed(context.now) else None)
    text = msg("The deal of game {number} again.", number=past.number)
    if not mode_of(past).on_record:  # Its number is in nobody's history.
        text = _SAME_DEAL
    return await practise(context, command, game, text, await _still_a_try(context, past), always_ask)


def _repeat(context: Context, game: Game, sealed_until: int | None) -> Game:
    mode = all_modes()[mode_of(game).repeats_as]
    kept = {"past_day": game.past_day, "par": game.par} if mode.name == game.mode else {}
    return mode.new_game(context, game.history.start, sealed_until, **kept)


async def _still_a_try(context: Context, game: Game) -> Write | None:
    """If this game is a try at another player's deal, playing it again must be saved as another try."""
    original = await context.store.tries.original(game.player, game.number)
    return partial(context.store.tries.link, original) if original else None
