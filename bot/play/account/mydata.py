"""/mydata: a player's own data, to take away or delete."""

from bot.notation.commands import Command
from bot.play.account.export import export
from bot.play.calendar import day_of
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.modes.daily import keep_what_was_used
from bot.play.modes.puzzle import keep_daily_tries
from bot.play.screens import Screen
from bot.preferences import Preferences
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, joined, msg
from bot.text.tokens import Moment

_POSTS_STAY = msg("Results that were already posted stay in Discord.")
_PLACES_STAY = msg("Your places on closed leaderboards stay, with no name.")


async def mydata(context: Context, command: Command) -> Screen:
    if command.options["action"] == "export":
        return await export(context)
    question = msg("Delete all your games, stats, settings and leaderboard places? This can't be undone.")
    stays = joined([_POSTS_STAY, _PLACES_STAY if context.place.has_rivals else NOTHING])
    await require_consent(context, command, None, joined([question, stays]), msg("Yes, delete it all"))
    await context.caller.before_forgetting()
    today = day_of(context.now)
    marked = any([await keep_what_was_used(context), await keep_daily_tries(context)])
    await context.store.races.before_forgetting(context.player, context.now)
    struck = await context.store.members.forget(context.player, context.now)
    mark = msg(
        "A mark stays until {time}, so that today's deal and puzzle can't count twice. It doesn't say who you are.",
        time=Moment(public_from(today)),
    )
    strike = msg("A moderator's strike stays, as a mark that doesn't say who you are.")
    text = [
        msg("Everything saved about you is deleted."),
        stays,
        mark if marked else NOTHING,
        strike if struck else NOTHING,
    ]
    return Screen(joined(text), locale=context.locale, preferences=Preferences())
