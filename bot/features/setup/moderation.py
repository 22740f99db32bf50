"""Striking a result or a member from a server's boards, and putting them back. The games themselves are untouched."""

from bot.features.boards.leaderboard import show_board
from bot.play.context import Context
from bot.play.display.phrases import bold, cards_home, count_text, dotted, time_taken
from bot.play.features import title
from bot.play.screens import MOST_LISTED, Action, Audience, Control, Menu, Screen, Tone, refused
from bot.preferences import Leaderboards
from bot.store.records import Result
from bot.store.servers.boards import WHOLE_MEMBER
from bot.store.servers.periods import day_for
from bot.text.messages import NOTHING, Message, lines, msg, verbatim

_BACK = Action(msg("Back to the set-up"), "setup")


async def moderate(context: Context, guild: int, action: str, player: int, number: int = WHOLE_MEMBER) -> Screen:
    store, strikes = context.store, context.store.strikes
    # A manager may see only the games of people who have played in their server.
    if not await store.members.has_played(guild, player) and not await strikes.in_server(guild, player):
        text = msg(
            "They have never played in this server, or have deleted their data. To strike what a former player left on "
            "a closed board, open it with `/leaderboard` and press **My place**."
        )
        return Screen(text, Audience.PRIVATE, actions=[*await _others(context, guild, player), _BACK], reopen="setup")
    note = NOTHING
    if action == "restore":
        await strikes.remove(guild, player, min(number, 2**31 - 1))
        note = msg("Put back.")
    elif action == "strike" and await _can_be_struck(context, guild, player, number):
        await strikes.add(guild, player, number)
        note = msg("Struck. They are told so when they look at a board.")

    is_struck = WHOLE_MEMBER in await strikes.in_server(guild, player)
    is_listed = (await store.players.preferences(player)).leaderboards != Leaderboards.OFF
    standing = await strikes.standing_results(guild, player, MOST_LISTED) if is_listed else []
    struck = await strikes.struck_results(guild, player, MOST_LISTED) if is_listed else []
    status = msg("They are on this server's boards.") if is_listed else msg("They have left the leaderboards.")
    whole = Action(msg("Strike this member"), f"configure strike {player}", Tone.DANGER)
    if is_struck:
        status = msg("They are struck from this server's boards.")
        whole = Action(msg("Put this member back"), f"configure restore {player}", Tone.GOOD)
    actions: list[Control] = [
        Menu(msg("Strike a result"), [Action(_label(it), f"configure strike {player} {it.number}") for it in standing]),
        Menu(
            msg("Put a result back"), [Action(_label(it), f"configure restore {player} {it.number}") for it in struck]
        ),
        *await _others(context, guild, player),
        whole,
        _BACK,
    ]
    name = (await context.names([player]))[player]
    text = lines(bold(msg("Results of {name}", name=name)), status, note)
    return Screen(text, Audience.PRIVATE, actions=actions, reopen=f"configure member {player}")


async def moderate_nameless(context: Context, guild: int, action: str, row: int) -> Screen:
    board = await context.store.strikes.set_nameless(guild, row, struck=action == "strike")
    return await show_board(context, board) if board else refused(msg("No board of this server has that row."))


async def _can_be_struck(context: Context, guild: int, player: int, number: int) -> bool:
    if number == WHOLE_MEMBER:
        return await context.store.members.has_played(guild, player)
    return await context.store.games.numbered(player, number) is not None


async def _others(context: Context, guild: int, player: int) -> list[Menu]:
    """A menu of the other struck players.

    Discord's picker lists only present members, and a struck player may have left.
    """
    others = [it for it in await context.store.strikes.players(guild, MOST_LISTED) if it != player]
    names = await context.store.players.names(others, guild)  # These aren't escaped, because a menu shows no Markdown.
    actions = [Action(verbatim(names.get(each, each)), f"configure member {each}") for each in others]
    return [Menu(msg("Others who are struck"), actions)] if actions else []


def _label(result: Result) -> Message:
    figures = count_text(result) if result.won else cards_home(result)
    return dotted(str(day_for(result)), title(result), figures, time_taken(result))
