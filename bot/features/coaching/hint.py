"""/hint and /check, which see the face-down cards, and going back to where a check found a win."""

from dataclasses import replace
from functools import partial

from bot.engine.count import count_of, count_words, standing_count
from bot.engine.history import History, read_line, write_line
from bot.features.coaching.helping import game_to_help, note_help, notes_of, search
from bot.notation.commands import Command
from bot.notation.steps import steps_of
from bot.play.context import Context
from bot.play.display.actions import COACH
from bot.play.display.plans import point_at
from bot.play.display.table import save_and_show, show
from bot.play.screens import Action, Screen, Tone, refused
from bot.play.tables.finding import running_game
from bot.review.proof import ANSWER_SECONDS, Checked, check_game, rewound, turns_since
from bot.review.words import after_move, commands_in
from bot.search.solver import Verdict, solve_short
from bot.text.messages import Message, joined, lines, msg, plural

_ASSISTED = msg("I looked at the face-down cards, so this game counts as assisted.")
_NOT_COUNTED = msg("That told you nothing, so it doesn't count as help.")
_LOOKING = msg("Looking for a win…")
_UNDECIDED = msg("I couldn't tell in time whether there is still a win.")


async def hint(context: Context, command: Command) -> Screen:
    game = await game_to_help(context, command)
    table, line = game.history.table, read_line(game.plan)
    verdict = Verdict.WINNABLE
    if not line:
        game, solution = await search(context, game, partial(solve_short, table, ANSWER_SECONDS), _LOOKING)
        verdict, line = solution.verdict, list(solution.line)
    changed = replace(game, helped=True, plan=write_line(line))
    if verdict is Verdict.WINNABLE:
        step = point_at(table, next(steps_of(line)))
        text = msg(
            "Hint: **{step}** (`/move {command}`). That line wins in {moves}.",
            moves=count_words(table.variant, count_of(table.variant, line)),
            step=step.label,
            command=step.command,
        )
        play = Action(joined(["💡", step.label]), step.command, Tone.GOOD, plays=step.offered)
        screen = await save_and_show(context, game, changed, lines(text, _ASSISTED), step.marks, [play])
        await note_help(context, game, next(steps_of(line)))
    elif verdict is Verdict.UNWINNABLE:
        text = msg("No hint: this game is lost from here. `/check` looks for where it was still winnable.")
        way_back = Action(msg("Find a way back"), "check", Tone.GOOD)
        screen = await save_and_show(context, game, changed, lines(text, _ASSISTED), featured=[way_back])
        await note_help(context, game, lost=True)
    else:
        text = msg("No hint: I couldn't tell in time whether there is still a win.")
        screen = await show(context, game, lines(text, _NOT_COUNTED))
    return replace(screen, reopen="hint")


async def check(context: Context, command: Command) -> Screen:
    game = await game_to_help(context, command)
    history = game.history
    checked = Checked(Verdict.WINNABLE)  # a plan is a win from here
    if not game.plan:
        known = (await notes_of(context, game)).proof_about(history.moves())
        game, checked = await search(context, game, partial(check_game, history, known), _LOOKING)
    if checked.verdict is Verdict.UNKNOWN:
        return replace(await show(context, game, lines(_UNDECIDED, _NOT_COUNTED)), reopen="check")
    text, featured = msg("**Yes**, you can still win."), list[Action]()
    if checked.verdict is Verdict.UNWINNABLE:
        text, featured = _way_back(history, checked)
    changed = replace(game, helped=True)
    screen = await save_and_show(context, game, changed, lines(text, _ASSISTED), featured=featured)
    is_lost = checked.verdict is Verdict.UNWINNABLE
    await note_help(context, game, proof=checked.turning if is_lost else None, lost=is_lost)
    return replace(screen, reopen="check")


def _way_back(history: History, checked: Checked) -> tuple[Message, list[Action]]:
    position = checked.turning.last_winnable
    if position is None or not checked.table or not (step := checked.next_step):
        return msg("**No**, this game is lost from here, and I found no earlier position with a win."), []
    if not checked.turning.is_exact:
        where = msg("It was last proven winnable {after}.", after=after_move(step.count_before))
    elif step.count_after == step.count_before:
        where = msg("**A draw** {after} lost the game.", after=after_move(step.count_before))
    else:
        played = commands_in(checked.table, step)
        where = msg("Move {move}, **{played}**, lost the game.", move=step.count_after, played=played)
    turns, _ = turns_since(history, position)
    text = joined(
        [
            msg("**No**, this game is lost from here."),
            where,
            msg("`/undo times:{turns}` goes back to before it.", turns=turns),
        ]
    )
    label = plural("Go back {count:,} turn", "Go back {count:,} turns", turns)
    return text, [Action(label, f"back {position + 1}", Tone.GOOD)]


async def back(context: Context, command: Command) -> Screen:
    """To just before a move. Even a draw may lose the game again from there, so only the coach is highlighted."""
    game = await running_game(context, command.verb)
    history, position = game.history, (command.number("move") or 1) - 1
    proof = (await notes_of(context, game)).proof_about(history.moves())
    if not proof or proof.last_winnable != position:
        return refused(msg("`/check` finds where to go back to."))
    await note_help(context, game)
    changed = replace(game, history=await context.compute(partial(rewound, history, position)), peeked=True)
    text = msg(
        "Back to the table {after}. **The game can be won again** from here, but one move or draw can lose it.",
        after=after_move(standing_count(changed.history)),
    )
    return await save_and_show(context, game, changed, text, featured=[COACH])
