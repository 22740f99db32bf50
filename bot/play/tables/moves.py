"""Playing a line, and taking it back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.engine.count import draws_kept
from bot.engine.errors import Ambiguous, Refusal
from bot.engine.history import History, read_line, write_line
from bot.engine.moves import Move
from bot.engine.table import Table, reveals_secret
from bot.notation.commands import Command, Line, Shortcut
from bot.notation.parser import parse
from bot.notation.perform import Performance, perform, performance_of
from bot.play.confirm import no_question, require_consent
from bot.play.context import Context
from bot.play.display.phrases import SHOW_TABLE
from bot.play.display.table import save_and_show
from bot.play.features import audience_of, mode_of
from bot.play.screens import Action, Audience, Screen, clock_of, refused, version_of
from bot.play.tables.choices import MOST_AT_A_GLANCE, answers_to, as_listed, chosen_line
from bot.play.tables.finding import running_game
from bot.render.marks import what_changed
from bot.search.finish import can_finish, may_finish
from bot.store.records import Aid, Game, Status
from bot.text.messages import Message, joined, lines, msg, narration, plural

# Every press loads and saves the whole log, so a game can't grow for ever. A long win has 2,000 moves in 10 KB.
MOST_MOVES, LONGEST_LOG = 250_000, 250_000
# Each pause counts for up to a minute, so time alone would pass a win that was pasted in two halves.
FEWEST_COMMANDS_A_DECK = 4
_QUICK_STEPS = 30


async def play_line(context: Context, line: Line) -> Screen:
    was = await running_game(context, "move")
    done = await _performed(context, was.history.table, line)
    if done.refusal and not done.moves:
        return await _refuse_move(context, was, done.refusal, len(line.steps))
    stop = await mode_of(was).check_moves(context, was, done.moves)
    if isinstance(stop, Message):
        return await _refuse_move(context, was, Refusal(stop), 1)
    if stop:
        done = performance_of(was.history.table, done.moves[: stop.moves_played])
    history = was.history.play(done.moves, done.table)
    if not history.table.won and (history.move_count > MOST_MOVES or sum(map(len, history.lines)) > LONGEST_LOG):
        return refused(
            msg("This game is too long for me to save more moves. You can `/undo`, `/restart` or `/resign`.")
        )
    game = _moved(was, history, context.now, _plan_after(was.plan, done.moves))
    game, text = game.ended(stop.status, context.now) if stop else game, narration(done.story)
    if done.corner and await context.store.players.learn_corner(context.player):
        text = lines(text, done.corner)
    answers: list[Action] = []
    if done.refusal:
        facts = {"step": done.steps_played + 1, "steps": len(line.steps), "reason": done.refusal.message}
        text = lines(text, msg("Stopped at step {step} of {steps}: {reason}", **facts))
        if isinstance(done.refusal, Ambiguous):
            answers = await answers_to(context, done.refusal, replace(game, version=game.version + 1))
    screen = await _save(context, was, game, text, answers[:MOST_AT_A_GLANCE])
    return replace(screen, ok=not done.refusal)


async def choose(context: Context, command: Command) -> Screen:
    """Play a line once the player has chosen which move they meant. The line was saved, being too long for a button."""
    game = await running_game(context, "move")
    question = await context.store.players.question(context.player, command.number("question"))
    is_open = question and (question.id, question.game, question.version) == (
        command.number("question"),
        *version_of(game),
    )
    text = chosen_line(question, command.number("reading") or 0) if question and is_open else None
    if not question or text is None:
        return await no_question(context)
    line = parse(text)
    assert isinstance(line, Line)
    screen = await play_line(context, line)
    await context.store.players.close_question(context.player, question)
    return screen


async def _performed(context: Context, table: Table, line: Line) -> Performance:
    """Work out what the line does. A short line is done here, and a long one in a worker."""
    view = table.view()
    if line.steps == (Shortcut.FINISH,):
        quick = not may_finish(view) or can_finish(view)
    else:
        quick = len(line.steps) <= _QUICK_STEPS and Shortcut.FINISH not in line.steps
    return perform(table, line) if quick else await context.compute(partial(perform, table, line))


async def undo(context: Context, command: Command) -> Screen:
    game = await running_game(context, command.verb)
    history = game.history
    times = min(command.number("times") or 1, len(history.lines))
    if not times:
        return refused(msg("There is nothing to undo: this is the table as it started."))
    if objection := await mode_of(game).check_undo(context, game, times):
        return refused(objection)
    shorter = history.undo(times)
    peeks = reveals_secret(shorter.table, history.table)
    if peeks and (question := mode_of(game).cost_of_help(context, game, by_undo=True)):
        await require_consent(context, command, game, question, msg("Yes, undo"), msg("No, play on"))
    undone = replace(_stepped(game, shorter, context.now), peeked=game.peeked or peeks, any_undo=True)
    text = plural("Took back {count:,} move.", "Took back {count:,} moves.", history.move_count - shorter.move_count)
    text = narration(text)
    if kept := undone.kept_draws - game.kept_draws:
        stay = plural(
            "{count:,} draw of the first pass stays in your count.",
            "{count:,} draws of the first pass stay in your count.",
            kept,
        )
        text = joined([text, stay])
    if peeks and mode_of(game).on_record and not game.result.assisted:
        assisted = (
            msg("You had seen the next reserve card, so **this game now counts as assisted**.")
            if game.variant.hides_only_reserve
            else msg("You had seen a hidden card, so **this game now counts as assisted**.")
        )
        text = joined([text, assisted])
    return await _save(context, game, undone, text)


async def redo(context: Context, command: Command) -> Screen:
    game = await running_game(context, command.verb)
    history = game.history
    if not history.undone:
        return refused(msg("There is nothing to redo."))
    longer = history.redo(command.number("times") or 1)
    text = plural(
        "Played {count:,} move again.", "Played {count:,} moves again.", longer.move_count - history.move_count
    )
    return await _save(context, game, _stepped(game, longer, context.now), narration(text))


async def _save(context: Context, was: Game, game: Game, text: Message, featured: Sequence[Action] = ()) -> Screen:
    marks = what_changed(was.history.table.view(), game.history.table.view())
    return await save_and_show(context, was, game, text, marks, featured)


def _stepped(game: Game, history: History, now: int) -> Game:
    """The game after an undo or a redo.

    Undone draws of the first pass stay in the count, and a redo takes them out again.
    """
    kept = max(0, game.kept_draws + draws_kept(game.history.table, history.table))
    return _moved(replace(game, kept_draws=kept), history, now)


def _moved(game: Game, history: History, now: int, plan: str = "") -> Game:
    game = replace(game, history=history, plan=plan, played_at=now, active_ms=clock_of(game, now).ms)
    return _checked_for_speed(game.ended(Status.WON, now)) if history.table.won else game


def _checked_for_speed(won: Game) -> Game:
    """A win that was pasted in must not rank above one that was played."""
    played = won.result.timed and len(won.history.lines) >= FEWEST_COMMANDS_A_DECK * won.variant.decks
    if played or won.result.assisted or not mode_of(won).compared:
        return won
    return replace(won, helped=True, aid=Aid.SPEED)


def _plan_after(plan: str, moves: Sequence[Move]) -> str:
    """What is left of the hints' winning line, or nothing if the player has left it.

    Hints keep to one line for as long as the player does, so that they can't go round in circles.
    """
    planned = read_line(plan)
    return write_line(planned[len(moves) :]) if planned[: len(moves)] == list(moves) else ""


async def _refuse_move(context: Context, game: Game, refusal: Refusal, steps: int) -> Screen:
    text = refusal.message
    if steps > 1:
        text = msg("Nothing was played. Step 1 of {steps}: {reason}", steps=steps, reason=text)
    offers = await answers_to(context, refusal, game) if isinstance(refusal, Ambiguous) else [SHOW_TABLE]
    return Screen(
        text,
        # The reason names cards, which a daily or a private table must not give away.
        Audience.QUIET if audience_of(context, game).aside is Audience.QUIET else Audience.PRIVATE,
        ok=False,
        actions=as_listed(offers),
        game_version=version_of(game),
        reopen=f"show {game.number}",
    )
