"""`stock`: all of the seen stock, for games whose table has room for only part of it."""

import asyncio
from dataclasses import replace

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.replies import Attachment, Audience, Reply, anchor_of, theme_of
from bot.render.seen_stock import stock_png
from bot.render.words import stock_alt_text, stock_text
from bot.text.messages import msg, verbatim

_KEY = msg("The stock as you have seen it, in threes. A number counts the draws to that card, and gold has a place.")


async def stock(context: Context, _: Command) -> Reply:
    loaded, locale = await context.find_game() or await context.game_on_show(), context.request.locale
    view, audience = loaded.game.history.table.view(), context.audience(loaded)
    if not view.can_draw:
        return Reply(msg("The stock and the waste are empty."))
    if not any(view.seen):
        return Reply(msg("You have seen none of the stock yet. `/draw` turns cards up."))
    # It is an aid to one player, and would only push their table up the channel.
    audience = Audience.QUIET if audience is Audience.PUBLIC else audience
    context.expect_audience(audience)
    reply = Reply(stock_text(view), audience, anchor=anchor_of(loaded.game), reopen="stock")
    if not context.wants_pictures(loaded.preferences):
        return reply
    picture = await asyncio.to_thread(stock_png, view, theme_of(loaded.preferences), locale)
    description = verbatim(stock_alt_text(view, locale))
    return replace(reply, text=_KEY, attachment=Attachment("stock.png", picture, description, in_words=reply.text))
