"""/hint and /check."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.engine.history import read_line, write_line
from bot.notation.commands import Command
from bot.play.coaching.analysis import ANSWER_SECONDS, Checked, check_game, first_step
from bot.play.coaching.pointing import point_at
from bot.play.context import Context, OutOfDate
from bot.play.display.table import save_and_show
from bot.play.replies import Choice, Reply, Tone
from bot.solver.search import Verdict, solve_short
from bot.store.games import LoadedGame
from bot.text.messages import joined, lines, msg, plural

T = TypeVar("T")

_ASSISTED = msg("I looked at the face-down cards, so this game counts as assisted.")
_UNDECIDED = msg("I couldn't tell in time whether there is still a win.")


async def hint(context: Context, _: Command) -> Reply:
    loaded = await context.running_game()
    table, line = loaded.game.history.table, read_line(loaded.game.plan)
    verdict = Verdict.WINNABLE
    if not line:
        loaded, solution = await _search(context, loaded, partial(solve_short, table, ANSWER_SECONDS))
        verdict, line = solution.verdict, list(solution.line)
    game = replace(loaded.game, used_solver=True, plan=write_line(line))
    if verdict is Verdict.WINNABLE:
        step = point_at(table, first_step(line))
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
        text = lines(
            msg("No hint: this game is lost from here. `check` looks for where it was still winnable."), _ASSISTED
        )
        reply = await save_and_show(
            context, loaded, game, text, featured=[Choice(msg("Find a way back"), "check", Tone.GOOD)]
        )
    else:
        reply = await save_and_show(
            context,
            loaded,
            game,
            lines(msg("No hint: I couldn't tell in time whether there is still a win."), _ASSISTED),
        )
    return replace(reply, reopen="hint")


async def check(context: Context, _: Command) -> Reply:
    loaded = await context.running_game()
    checked = Checked(Verdict.WINNABLE)  # a plan is a win from here
    if not loaded.game.plan:
        loaded, checked = await _search(context, loaded, partial(check_game, loaded.game.history))
    verdict, lines_back = checked
    featured = []
    if verdict is not Verdict.UNWINNABLE:
        text = msg("**Yes**, you can still win.") if verdict is Verdict.WINNABLE else _UNDECIDED
    elif lines_back:
        text = msg(
            "**No**, this game is lost from here. `undo {turns}` goes back to the last position proven winnable.",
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


async def _search(context: Context, loaded: LoadedGame, job: Callable[[], T]) -> tuple[LoadedGame, T]:
    """The answer, with the game as it now stands. It is dropped if the player has moved on."""
    answer = await context.work(job, context.audience(loaded))
    latest = await context.numbered_game(loaded.game.number)
    was, now = loaded.game.history, latest.game.history
    if not latest.game.playing or (now.deal, now.lines) != (was.deal, was.lines):
        raise OutOfDate(latest, msg("The game moved on while I was thinking, so I dropped that answer. Ask again."))
    return latest, answer
