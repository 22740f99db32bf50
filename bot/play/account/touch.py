"""`touch`: the way from chat to the touch table."""

from bot.engine.variants import CANFIELD
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.screens import Audience, Screen, Topic, refused
from bot.store.passes import Holder, Kind
from bot.text.messages import lines, msg, verbatim
from bot.text.tokens import Link

LINK_MS = 10 * 60_000


async def touch(context: Context, command: Command) -> Screen:
    """A front end that can open the page by itself does that instead of showing the link, unless one was asked for."""
    if not context.touch_url:
        return refused(msg("This bot has no touch table. On your own computer, `canfield web` opens one."))
    context.expect(Audience.PRIVATE)
    request, wanted = context.request, command.options.get("way")
    opens = f"daily {CANFIELD.id}" if wanted == "daily" else f"show {request.anchor.game}" if request.anchor else ""
    name, name_here = request.names or (None, None)
    holder = Holder(context.player, context.place.guild, context.locale, name, name_here, opens)
    secret = await context.store.passes.issue(Kind.LINK, holder, context.now, LINK_MS)
    text = lines(
        msg("**Your touch table**, with cards to tap and drag. It is the same game as here."),
        # No browser sends what follows the #, so the secret reaches no log, referrer or link preview.
        verbatim(Link(f"{context.touch_url}#{secret}")),
        msg("The link works once, for ten minutes. Keep it to yourself: whoever opens it plays as you."),
    )
    reopen = f"touch {wanted}" if wanted else "touch"
    return Screen(text, Audience.PRIVATE, reopen=reopen, topic=None if wanted == "link" else Topic("touch"))
