"""/coach, and playing its plan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.coach.advice import Advice, advise, standing_advice
from bot.engine.moves import DRAW, Draw, Move
from bot.engine.table import Table
from bot.notation.commands import Command, Draws, Line, TypedMove, TypedStep
from bot.play.coaching.helping import COACH, HINT, game_outside_races, game_to_help, search
from bot.play.coaching.pointing import Step, listed, plan_marks, point_at, steps_of
from bot.play.context import Context
from bot.play.display.controls import CHECK
from bot.play.display.table import save_and_show, show
from bot.play.games.moves import play_line
from bot.play.replies import Choice, Reply, Tone, anchor_of, refused
from bot.text.messages import NOTHING, Message, joined, lines, msg

_ASSISTED = msg("I look at no face-down card, but this game now counts as assisted.")


async def coach(context: Context, command: Command) -> Reply:
    loaded = await game_to_help(context, command)
    table = loaded.game.history.table
    job = partial(advise, table.view(), loaded.game.advice)
    loaded, advice = await search(context, loaded, job, msg("The coach is thinking…"))
    text = lines(
        joined([_outlook(advice), advice.reason]),
        msg("Plan: {steps}", steps=listed(table, advice.line)) if set(advice.line) - {DRAW} else NOTHING,
        advice.warning,
        NOTHING if loaded.game.used_solver else _ASSISTED,
    )
    game = replace(loaded.game, used_solver=True, advice=advice.memo)
    marks = plan_marks(table, advice.line) if advice.line else None
    reply = await save_and_show(context, loaded, game, text, marks, _choices(table, advice.line))
    return replace(reply, advice=advice, reopen="coach")


async def follow(context: Context, command: Command) -> Reply:
    game = (await game_outside_races(context)).game
    # Advice only to draw leaves no memo, but it is quick to give again.
    job = partial(standing_advice if game.history.table.stock_seen else advise, game.history.table.view(), game.advice)
    advice = await context.compute(job) if game.used_solver else None
    if not advice:
        refusal = refused(msg("There is no plan for this position. `/coach` makes one."), COACH)
        return replace(refusal, anchor=anchor_of(game))
    steps = list(steps_of(advice.line))[: command.number("steps")]
    played = [move for step in steps for move in step]
    reply = await play_line(context, Line(tuple(typed for step in steps for typed in _as_typed(step))))
    if not (rest := advice.line[len(played) :]) or not reply.ok:
        return reply
    loaded = await context.numbered_game(game.number)
    table = loaded.game.history.table
    if table != game.history.table.play_all(played):  # another process has moved it on
        return reply
    text = msg("The rest of the plan: {steps}", steps=listed(table, rest))
    return await show(context, loaded, text, plan_marks(table, rest), _choices(table, rest))


def _as_typed(step: Step) -> Iterator[TypedStep]:
    if draws := step.count(DRAW):
        yield Draws(draws)
    if not isinstance(move := step[-1], Draw):
        between_piles = isinstance(move.source, int) and isinstance(move.target, int)
        yield TypedMove(move.source, move.card, move.target, move.count if between_piles else None)


def _outlook(advice: Advice) -> Message:
    if not advice.line:
        return NOTHING
    if advice.chance == 1:
        return msg("**A sure win.**")
    return msg("**About {chance:.0%} to win** with my play.", chance=advice.chance)


def _choices(table: Table, line: Sequence[Move]) -> list[Choice]:
    steps = list(islice(steps_of(line), 2))
    if not steps:
        return [Choice(msg("Find a way back (sees face-down cards)"), "check", Tone.GOOD), HINT]
    first = point_at(table, steps[0])
    if isinstance(line[-1], Draw):
        plays = [Choice(msg("Look through the stock") if len(line) > 1 else msg("Draw once"), first.command, Tone.GOOD)]
    elif len(steps) == 1:
        plays = [Choice(msg("Play {step}", step=first.label), "follow", Tone.GOOD)]
    else:
        plays = [
            Choice(msg("Play the plan"), "follow", Tone.GOOD),
            Choice(msg("One step: {step}", step=first.label), "follow 1", Tone.PRIMARY),
        ]
    return [*plays, HINT, CHECK]
