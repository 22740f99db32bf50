"""/resign."""

from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.display.table import save_and_show
from bot.play.games.begin import what_is_lost
from bot.play.phrases import title
from bot.play.replies import Reply
from bot.store.records import Status
from bot.text.messages import NOTHING, joined, msg


async def resign(context: Context, command: Command) -> Reply:
    loaded = await context.running_game()
    game = loaded.game
    question = joined([msg("Give up this game ({game})?", game=title(game.result)), what_is_lost(game)])
    await require_consent(context, command, game, question, msg("Yes, resign"))
    return await save_and_show(context, loaded, game.ended(Status.RESIGNED, context.now), NOTHING)
