"""/mydata: a player's own data, to take away or delete."""

from bot.days import day_of
from bot.features.account.export import export
from bot.notation.commands import Command
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.features import all_features
from bot.play.screens import Screen
from bot.preferences import Preferences
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, joined, msg
from bot.text.placeholders import Moment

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
    kept_a_hash = [each for each in all_features() if each.before_deletion and await each.before_deletion(context)]
    struck = await context.store.members.forget(context.player, context.now)
    used_today = msg(
        "A mark stays until {time}, so that today's deal and puzzle can't count twice. It doesn't say who you are.",
        time=Moment(public_from(today)),
    )
    strike = msg("A moderator's strike stays, as a mark that doesn't say who you are.")
    text = [
        msg("Everything saved about you is deleted."),
        stays,
        *dict.fromkeys(each.hash_notice or used_today for each in kept_a_hash),
        strike if struck else NOTHING,
    ]
    return Screen(joined(text), locale=context.locale, preferences=Preferences())
