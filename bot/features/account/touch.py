"""`touch`: the way from chat to the touch table."""

from bot.engine.variants import DEFAULT_VARIANT
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.screens import Audience, Screen, Topic, Upkeep, refused
from bot.store.tokens import Holder, TokenKind
from bot.text.messages import lines, msg, verbatim
from bot.text.placeholders import Link

LINK_MS = 10 * 60_000


async def touch(context: Context, command: Command) -> Screen:
    """Answers with a link. Chat launches the Activity instead where it can, unless the command is `touch link`."""
    if not context.touch_url:
        return refused(msg("This bot has no touch table. On your own computer, `canfield web` opens one."))
    context.expect(Audience.PRIVATE)
    request, for_daily, as_link = context.request, "game" in command.options, "way" in command.options
    opens = (
        f"daily {DEFAULT_VARIANT.id}"
        if for_daily
        else f"show {request.game_version.game}"
        if request.game_version
        else ""
    )
    name, name_here = request.names or (None, None)
    holder = Holder(context.player, context.place.guild, context.locale, name, name_here, opens)
    secret = await context.store.tokens.issue(TokenKind.LINK, holder, context.now, LINK_MS)
    text = lines(
        msg("**Your touch table**, with cards to tap and drag. It is the same game as here."),
        # No browser sends what follows the #, so the secret reaches no log, referrer or link preview.
        verbatim(Link(f"{context.touch_url}#{secret}")),
        msg("The link works once, for ten minutes. Keep it to yourself: whoever opens it plays as you."),
    )
    return Screen(text, Audience.PRIVATE, reopen=str(command), topic=None if as_link else Topic(Upkeep.LAUNCH))
