"""/hint and /check."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.engine.history import read_line, write_line
from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.play.analysis import ANSWER_SECONDS, Checked, check_game, first_step
from bot.play.replies import Choice, Reply, Tone
from bot.play.steps import point_at
from bot.play.tables import save_and_show
from bot.play.turn import OutOfDate, Turn
from bot.solver.search import Verdict, solve_short
from bot.store.games import Seat

T = TypeVar("T")

_ASSISTED = "I looked at the face-down cards, so this game counts as assisted."
_UNDECIDED = "I couldn't tell in time whether there is still a win."


async def hint(turn: Turn, _: Command) -> Reply:
    seat = await turn.running_seat()
    table, line = seat.game.history.table, read_line(seat.game.plan)
    verdict = Verdict.WINNABLE
    if not line:
        seat, solution = await _search(turn, seat, partial(solve_short, table, ANSWER_SECONDS))
        verdict, line = solution.verdict, list(solution.line)
    game = replace(seat.game, used_solver=True, plan=write_line(line))
    if verdict is Verdict.WINNABLE:
        step = point_at(table, first_step(line))
        text = f"Hint: **{step.label}** (`{step.command}`). That line wins in {counted(len(line), 'move')}."
        play = Choice(f"💡 {step.label}", step.command, Tone.GOOD)
        reply = await save_and_show(turn, seat, game, f"{text}\n{_ASSISTED}", step.marks, [play])
    elif verdict is Verdict.UNWINNABLE:
        text = f"No hint: this game is lost from here. `check` looks for where it was still winnable.\n{_ASSISTED}"
        reply = await save_and_show(turn, seat, game, text, featured=[Choice("Find a way back", "check", Tone.GOOD)])
    else:
        reply = await save_and_show(turn, seat, game, f"No hint: {_UNDECIDED}\n{_ASSISTED}")
    return replace(reply, reopen="hint")


async def check(turn: Turn, _: Command) -> Reply:
    seat = await turn.running_seat()
    checked = Checked(Verdict.WINNABLE)  # a plan is a win from here
    if not seat.game.plan:
        seat, checked = await _search(turn, seat, partial(check_game, seat.game.history))
    verdict, lines_back = checked
    featured = []
    if verdict is not Verdict.UNWINNABLE:
        text = "**Yes**, you can still win." if verdict is Verdict.WINNABLE else _UNDECIDED
    elif lines_back:
        text = (
            f"**No**, this game is lost from here. `undo {lines_back}` goes back to the last position proven winnable."
        )
        featured.append(Choice(f"Go back {counted(lines_back, 'turn')}", f"undo {lines_back}", Tone.GOOD))
    else:
        text = "**No**, this game is lost from here, and I found no earlier position with a win."
    game = replace(seat.game, used_solver=True)
    return replace(await save_and_show(turn, seat, game, f"{text}\n{_ASSISTED}", featured=featured), reopen="check")


async def _search(turn: Turn, seat: Seat, job: Callable[[], T]) -> tuple[Seat, T]:
    """The answer, with the game as it now stands. It is dropped if the player has moved on."""
    answer = await turn.work(job, turn.audience(seat))
    latest = await turn.numbered_seat(seat.game.number)
    was, now = seat.game.history, latest.game.history
    if not latest.game.playing or (now.deal, now.lines) != (was.deal, was.lines):
        raise OutOfDate(latest, "The game moved on while I was thinking, so I dropped that answer. Ask again.")
    return latest, answer
