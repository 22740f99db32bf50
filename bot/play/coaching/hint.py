"""/hint and /check."""

from dataclasses import replace
from functools import partial

from bot.engine.history import read_line, write_line
from bot.notation.commands import Command
from bot.play.coaching.analysis import ANSWER_SECONDS, Checked, check_game
from bot.play.coaching.helping import game_to_help, search
from bot.play.coaching.pointing import point_at, steps_of
from bot.play.context import Context
from bot.play.display.table import save_and_show, show
from bot.play.replies import Choice, Reply, Tone
from bot.solver.search import Verdict, solve_short
from bot.text.messages import joined, lines, msg, plural

_ASSISTED = msg("I looked at the face-down cards, so this game counts as assisted.")
_NOT_COUNTED = msg("That told you nothing, so it doesn't count as help.")
_LOOKING = msg("Looking for a win…")
_UNDECIDED = msg("I couldn't tell in time whether there is still a win.")


async def hint(context: Context, command: Command) -> Reply:
    loaded = await game_to_help(context, command)
    table, line = loaded.game.history.table, read_line(loaded.game.plan)
    verdict = Verdict.WINNABLE
    if not line:
        loaded, solution = await search(context, loaded, partial(solve_short, table, ANSWER_SECONDS), _LOOKING)
        verdict, line = solution.verdict, list(solution.line)
    game = replace(loaded.game, used_solver=True, plan=write_line(line))
    if verdict is Verdict.WINNABLE:
        step = point_at(table, next(steps_of(line)))
        text = plural(
            "Hint: **{step}** (`{command}`). That line wins in {count:,} move.",
            "Hint: **{step}** (`{command}`). That line wins in {count:,} moves.",
            len(line),
            step=step.label,
            command=step.command,
        )
        play = Choice(joined(["💡", step.label]), step.command, Tone.GOOD)
        reply = await save_and_show(context, loaded, game, lines(text, _ASSISTED), step.marks, [play])
    elif verdict is Verdict.UNWINNABLE:
        text = msg("No hint: this game is lost from here. `/check` looks for where it was still winnable.")
        way_back = Choice(msg("Find a way back"), "check", Tone.GOOD)
        reply = await save_and_show(context, loaded, game, lines(text, _ASSISTED), featured=[way_back])
    else:
        text = msg("No hint: I couldn't tell in time whether there is still a win.")
        reply = await show(context, loaded, lines(text, _NOT_COUNTED))
    return replace(reply, reopen="hint")


async def check(context: Context, command: Command) -> Reply:
    loaded = await game_to_help(context, command)
    checked = Checked(Verdict.WINNABLE)  # a plan is a win from here
    if not loaded.game.plan:
        loaded, checked = await search(context, loaded, partial(check_game, loaded.game.history), _LOOKING)
    verdict, lines_back = checked
    if verdict is Verdict.UNKNOWN:
        return replace(await show(context, loaded, lines(_UNDECIDED, _NOT_COUNTED)), reopen="check")
    featured = []
    if verdict is Verdict.WINNABLE:
        text = msg("**Yes**, you can still win.")
    elif lines_back:
        text = msg(
            "**No**, this game is lost from here. `/undo times:{turns}` goes back to where it had a win.",
            turns=lines_back,
        )
        featured.append(
            Choice(
                plural("Go back {count:,} turn", "Go back {count:,} turns", lines_back), f"undo {lines_back}", Tone.GOOD
            )
        )
    else:
        text = msg("**No**, this game is lost from here, and I found no earlier position with a win.")
    game = replace(loaded.game, used_solver=True)
    return replace(
        await save_and_show(context, loaded, game, lines(text, _ASSISTED), featured=featured), reopen="check"
    )
