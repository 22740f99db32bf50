"""/mydata: a player's own data, to take away or delete."""

from bot.notation.commands import Command
from bot.play.account.export import export
from bot.play.calendar import day_of
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.screens import Screen
from bot.preferences import Preferences
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, joined, msg
from bot.text.tokens import Moment

_POSTS_STAY = msg("Results that were already posted stay in Discord.")


async def mydata(context: Context, command: Command) -> Screen:
    if command.options["action"] == "export":
        return await export(context)
    question = msg("Delete all your games, stats, settings and leaderboard places? This can't be undone.")
    await require_consent(context, command, None, joined([question, _POSTS_STAY]), msg("Yes, delete it all"))
    await context.caller.before_forgetting()
    today = day_of(context.now)
    marked = await context.store.dailies.leave_marks(context.player, today)
    await context.store.races.before_forgetting(context.player, context.now)
    await context.store.players.forget(context.player)
    mark = msg(
        "One mark stays until {time}, so that today's deal can't be ranked twice. It doesn't say who you are.",
        time=Moment(public_from(today)),
    )
    deleted = [msg("Everything saved about you is deleted."), _POSTS_STAY]
    return Screen(joined([*deleted, mark if marked else NOTHING]), locale=context.locale, preferences=Preferences())
