"""Try my deal: the cards of someone else's finished game."""

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.games.begin import practise
from bot.play.games.restart import play_again
from bot.play.replies import Reply, refused
from bot.text.messages import msg


async def try_deal(context: Context, command: Command) -> Reply:
    owner, number, version = (command.number(name) or 0 for name in ("player", "game", "version"))
    loaded = await context.store.games.numbered(owner, number)
    # The version is known only to those who were shown the button.
    if not loaded or loaded.game.version != version or loaded.game.playing or loaded.game.sealed(context.now):
        return refused(msg("That deal is no longer on offer. `/new` deals another."))
    if owner == context.player:
        return await play_again(context, loaded.game)
    text = msg("The same cards. When you finish, your result appears beside theirs.")
    return await practise(context, command, loaded.game.history.deal, text, rival=loaded.game)
