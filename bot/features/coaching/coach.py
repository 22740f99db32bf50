"""/coach, and playing its plan."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.coach.advice import Advice, advise, standing_advice
from bot.engine.moves import DRAW, Draw, Move
from bot.engine.table import Table
from bot.features.coaching.helping import game_to_help, note_help, search
from bot.notation.commands import Command, Draws, Line, TypedMove, TypedStep
from bot.notation.describe import warning_of_last_pass
from bot.notation.narration import events_of, story_of
from bot.notation.steps import Step, listed, steps_of
from bot.play.context import Context
from bot.play.display.actions import COACH
from bot.play.display.for_programs import advice_json
from bot.play.display.phrases import LOOK_THROUGH
from bot.play.display.plans import plan_marks, point_at
from bot.play.display.table import save_and_show, show
from bot.play.features import mode_of
from bot.play.screens import Action, Role, Screen, Tone, refused, version_of
from bot.play.tables.finding import numbered_game, running_game
from bot.play.tables.moves import play_line
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, joined, lines, msg, narration

_THINKING = msg("The coach is thinking…")
_ASSISTED = msg("I look at no face-down card, but this game now counts as assisted.")
# Translators: "peeks" means that it looks at the face-down cards. These two buttons share a row on a phone.
_PEEKS = (Action(msg("Hint (peeks)"), "hint"), Action(msg("Can I win? (peeks)"), "check"))


async def coach(context: Context, command: Command) -> Screen:
    game = await game_to_help(context, command)
    job = partial(advise, game.history.table.view(), game.advice)
    game, advice = await search(context, game, job, _THINKING)
    return await _show_advice(context, game, advice)


async def _show_advice(context: Context, game: Game, advice: Advice, story: Message = NOTHING) -> Screen:
    table = game.history.table
    text = lines(
        story,
        joined([_outlook(advice), advice.reason]),
        narration(msg("Plan: {steps}", steps=listed(table, advice.line)))
        if len(list(steps_of(advice.line))) > 1
        else NOTHING,
        advice.warning,
        _ASSISTED if mode_of(game).on_record and not game.helped else NOTHING,
    )
    helped = replace(game, helped=True, advice=advice.memo)
    marks = plan_marks(table, advice.line) if advice.line else None
    screen = await save_and_show(context, game, helped, text, marks, _actions(table, advice.line))
    await note_help(context, game, advice.line, lost=not advice.line and not advice.gave_up, memo=advice.memo)
    details = {**screen.details, "advice": advice_json(advice, context.locale)}
    return replace(_calm(screen), details=details, reopen="coach")


async def follow(context: Context, command: Command) -> Screen:
    game = await running_game(context, command.verb)
    # Advice only to draw leaves no memo, but it is quick to give again.
    job = partial(standing_advice if game.history.table.stock_seen else advise, game.history.table.view(), game.advice)
    advice = await context.compute(job) if game.helped else None
    if not advice:
        refusal = refused(msg("There is no plan for this position. `/coach` makes one."), COACH)
        return replace(refusal, game_version=version_of(game))
    if advice.line == (DRAW,) and not command.number("steps"):
        return await _draw_on(context, game)
    steps = list(steps_of(advice.line))[: command.number("steps")]
    played = [move for step in steps for move in step]
    await note_help(context, game, advice.line, memo=advice.memo)
    screen = await play_line(context, Line(tuple(typed for step in steps for typed in _as_typed(step))))
    if not (rest := advice.line[len(played) :]) or not screen.ok:
        return screen
    latest = await numbered_game(context, game.number)
    table = latest.history.table
    if table != game.history.table.play_all(played):  # another process has moved it on
        return screen
    text = msg("The rest of the plan: {steps}", steps=listed(table, rest))
    text = text if len(list(steps_of(rest))) > 1 else msg("One step of the plan is left.")
    return _calm(await show(context, latest, narration(text), plan_marks(table, rest), _actions(table, rest)))


async def _draw_on(context: Context, game: Game) -> Screen:
    """Draws for as long as the coach would, and then gives its next advice, all in one press."""
    table = game.history.table
    game, (draws, advice) = await search(context, game, partial(_advised_draws, table), _THINKING)
    await note_help(context, game, [DRAW] * draws)
    screen = await play_line(context, Line((Draws(draws),)))
    latest = await numbered_game(context, game.number)
    reached, events = events_of(table, [DRAW] * draws)
    if not screen.ok or not latest.playing or latest.history.table != reached or not mode_of(game).on_record:
        return screen
    return await _show_advice(context, latest, advice, story_of(events))


def _advised_draws(table: Table) -> tuple[int, Advice]:
    """How many single draws the coach advises in a row, and what it says next. It sees each card only once drawn."""
    draws = 1
    while (advice := advise((table := table.play(DRAW)).view())).line == (DRAW,):
        draws += 1
    return draws, advice


def _calm(screen: Screen) -> Screen:
    """The peeks go under the plan, where moves that are no part of it would be. Those are still in the menu."""
    below = {replace(peek, role=Role.ADVICE): peek for peek in _PEEKS}
    return replace(screen, actions=[below.get(it, it) if isinstance(it, Action) else it for it in screen.actions])


def _as_typed(step: Step) -> Iterator[TypedStep]:
    if draws := step.count(DRAW):
        yield Draws(draws)
    if not isinstance(move := step[-1], Draw):
        between_piles = isinstance(move.source, int) and isinstance(move.target, int)
        yield TypedMove(move.source, move.card, move.target, move.count if between_piles else None)


def _outlook(advice: Advice) -> Message:
    if not advice.line or advice.gave_up:
        return NOTHING
    if advice.chance == 1:
        return msg("**A sure win.**")
    return msg("**About {chance:.0%} to win** with my play.", chance=advice.chance)


def _actions(table: Table, line: Sequence[Move]) -> list[Action]:
    steps = list(islice(steps_of(line), 2))
    if not steps:
        return [Action(msg("Find a way back (peeks)"), "check", Tone.GOOD)]
    first = point_at(table, steps[0])

    def playing(label: Message, moves: Sequence[Move], command: str, tone: Tone = Tone.GOOD) -> Action:
        return Action(warning_of_last_pass(label, table.view(), moves.count(DRAW)), command, tone)

    if tuple(line) == (DRAW,):
        # Translators: draws until the coach has a card to play.
        plays = [playing(msg("Draw to the next play"), line, "follow")]
    elif set(line) == {DRAW}:
        plays = [Action(LOOK_THROUGH, first.command, Tone.GOOD)]
    elif len(steps) == 1:
        plays = [Action(msg("Play {step}", step=first.label), "follow", Tone.GOOD, plays=first.offered)]
    else:
        plays = [
            playing(msg("Play the plan"), line, "follow"),
            playing(msg("One step"), steps[0], "follow 1", Tone.PLAIN),
        ]
    return [*plays, *_PEEKS]
