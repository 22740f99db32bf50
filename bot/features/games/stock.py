"""`stock`: all of the seen stock, for games whose table has room for only part of it."""

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.features import audience_of, mode_of
from bot.play.screens import Figure, Screen, version_of
from bot.play.tables.finding import find_game, no_game
from bot.render.figures import SeenStock
from bot.render.words import stock_alt_text, stock_text
from bot.text.messages import msg, verbatim

_KEY = msg("The stock as you have seen it, in threes. A number counts the draws to that card, and gold has a place.")
_PLAIN_KEY = msg("The stock as you have seen it, in threes. A number counts the draws to that card.")


async def stock(context: Context, _: Command) -> Screen:
    if not (game := await find_game(context)):
        return no_game(context)
    view, audience = mode_of(game).view(game), audience_of(context, game).aside
    if not view.seen:
        return Screen(msg("The stock and the waste are empty."))
    if not any(view.seen):
        return Screen(msg("You have seen none of the stock yet. `/draw` turns cards up."))
    figure = Figure(SeenStock(view), verbatim(stock_alt_text(view, context.locale)), stock_text(view))
    return Screen(
        _PLAIN_KEY if view.hides_hints else _KEY, audience, game_version=version_of(game), figure=figure, reopen="stock"
    )
