"""/mydata: a player's own data, to take away or delete."""

from bot.notation.commands import Command
from bot.play.account.export import export
from bot.play.calendar import day_of, timestamp
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.replies import Reply, SpareTable
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, joined, msg


async def mydata(context: Context, command: Command) -> Reply:
    if command.options["action"] == "export":
        return await export(context)
    text = msg("Delete all your games, stats, settings and leaderboard places? This can't be undone.")
    await require_consent(context, command, None, text, msg("Yes, delete it all"))
    players = context.store.players
    tables = await players.live_tables(context.player)
    today = day_of(context.now)
    marked = await context.store.dailies.leave_marks(context.player, today)
    await context.store.races.before_forgetting(context.player, context.now)
    await players.forget(context.player)
    mark = msg(
        "One mark stays until {time}, so that today's deal can't be ranked twice. It doesn't say who you are.",
        time=timestamp(public_from(today)),
    )
    spare = [SpareTable(channel, table.message, table.ephemeral) for channel, table in tables.items()]
    return Reply(
        joined(
            [
                joined(
                    [
                        msg("Everything saved about you is deleted."),
                        msg("Results that were already posted stay in Discord."),
                    ]
                ),
                mark if marked else NOTHING,
            ]
        ),
        locale=context.request.locale,
        spare_tables=spare,
        forgot_player=True,
    )
