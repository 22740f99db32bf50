"""/table, and `show` for one game by its number."""

from dataclasses import replace

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.contests import rivals_of
from bot.play.display.table import switch_to
from bot.play.replies import Reply
from bot.text.messages import NOTHING


async def table(context: Context, _: Command) -> Reply:
    return await switch_to(context, await context.find_game() or await context.game_on_show(), NOTHING)


async def show_game(context: Context, command: Command) -> Reply:
    loaded = await context.numbered_game(command.number("game") or 0)
    if not loaded.game.playing and any(rival.shy for rival in await rivals_of(context, loaded.game)):
        context = replace(context, in_private=True)  # so that it can name them
    return await switch_to(context, loaded, NOTHING, page=command.number("page") or 1)
