"""/table, `show` for one game by its number, and `mygame` for going back from a side table."""

from dataclasses import replace

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.table import switch_to
from bot.play.screens import Screen
from bot.play.tables.finding import find_game, no_game, numbered_game, own_game, shared_game
from bot.store.records import Focus
from bot.store.servers.tries import GameKey
from bot.text.messages import NOTHING


async def table(context: Context, command: Command) -> Screen:
    """As a button, this shows the table that the button was under. When typed, it shows the player's own game.

    A player with no game under way is shown the channel's shared table, if there is one.
    """
    if context.request.game_version:
        game = await find_game(context)
        return await switch_to(context, game, NOTHING) if game else no_game(context)
    shared = await shared_game(context, None)
    if shared and shared.playing and not await context.store.results.unfinished(context.player):
        return await switch_to(context, shared, NOTHING)
    return await my_game(context, command)


async def my_game(context: Context, _: Command) -> Screen:
    game = await own_game(context)
    return await switch_to(context, game, NOTHING) if game else replace(no_game(context.pressing(None)), focus=Focus())


async def show_game(context: Context, command: Command) -> Screen:
    game = await numbered_game(context, command.number("game") or 0)
    if not game.playing and any(
        rival.private for rival in await context.store.tries.rivals(GameKey(game.player, game.number))
    ):
        context = replace(context, in_private=True)  # Private rivals can be named only on a private screen.
    return await switch_to(context, game, NOTHING)
