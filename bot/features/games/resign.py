"""/resign: gives up a game, after asking."""

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.table import save_and_show
from bot.play.features import mode_of, title
from bot.play.screens import Screen
from bot.play.tables.finding import running_game
from bot.store.records import Status
from bot.text.messages import NOTHING, joined, msg


async def resign(context: Context, command: Command) -> Screen:
    game = await running_game(context, command.verb)
    question = joined(
        [msg("Give up this game ({game})?", game=title(game.result)), mode_of(game).cost_of_leaving(game)]
    )
    await require_consent(context, command, game, question, msg("Yes, resign"))
    return await save_and_show(context, game, game.ended(Status.RESIGNED, context.now), NOTHING)
