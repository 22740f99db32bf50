"""/mydata: a player's own data, to take away or delete."""

from bot.notation.commands import Command
from bot.play.account.export import export
from bot.play.confirm import require_consent
from bot.play.context import Context
from bot.play.replies import Reply, SpareTable
from bot.text.messages import msg


async def mydata(context: Context, command: Command) -> Reply:
    if command.options["action"] == "export":
        return await export(context)
    text = msg("Delete all your games, stats, settings and leaderboard places? This can't be undone.")
    await require_consent(context, command, None, text, msg("Yes, delete it all"))
    players = context.store.players
    tables = await players.live_tables(context.player)
    await players.forget(context.player)
    spare = [SpareTable(channel, table.message, table.ephemeral) for channel, table in tables.items()]
    return Reply(
        msg("Everything saved about you is deleted."),
        locale=context.request.locale,
        spare_tables=spare,
        forgot_player=True,
    )
