"""From a position in a review: playing on as practice, and watching the win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from bot.engine.count import count_of, count_words, standing_count
from bot.engine.history import History
from bot.engine.moves import Move
from bot.engine.position import StartingPosition
from bot.engine.table import Table
from bot.features.coaching.helping import TRY_FROM_HERE, game_to_look_back_on, notes_of
from bot.features.review.reviewing import may_peek
from bot.features.review.trial import TRIAL
from bot.notation.commands import Command
from bot.notation.steps import listed, steps_of
from bot.play.context import Answered, Context
from bot.play.features import audience_of, mode_of
from bot.play.screens import Action, Figure, Screen, refused
from bot.play.tables.starting import PRACTICE, begin
from bot.render.figures import Film
from bot.review.proof import named_win, rewound, winning_line
from bot.review.words import after_move
from bot.store.records import Focus, Game, Status
from bot.text.messages import Message, capitalised, joined, lines, msg

_STEPS_BESIDE_A_FILM, _STEPS_WITHOUT = 8, 40


async def explore(context: Context, command: Command) -> Screen:
    """It takes the place of no game but the last such trial."""
    past = await game_to_look_back_on(context, command)
    history = await _before_move(context, past, command)
    sealed_until = past.sealed_until if past.sealed(context.now) else None
    notes = await notes_of(context, past)
    game = TRIAL.new_game(context, StartingPosition(history.table, history.deal), sealed_until)
    game = replace(game, advice=notes.memo_after(history.move_count))  # so that the coach agrees with the review
    last = await context.store.games.in_slot(context.player, game.slot)
    after = after_move(standing_count(history))
    text = msg("Game {number}, {after}.", number=past.number, after=after)
    if not mode_of(past).on_record:  # Its number is in nobody's history.
        text = joined([capitalised(after), "."], "")
    review = notes.review
    lost = review.turning.first_lost if review and review.turning and may_peek(context, past) else None
    if lost is not None and lost <= history.move_count:
        text = joined([text, msg("As the face-down cards lie, **this position is already lost**.")])
    return await begin(context, game, joined([text, PRACTICE]), last and last.ended(Status.ABANDONED, context.now))


async def show_win(context: Context, command: Command) -> Screen:
    game = await game_to_look_back_on(context, command)
    history, audience = await _before_move(context, game, command), audience_of(context, game)
    if not (line := await _win_from(context, game, history)):
        return refused(msg("I found no win from there."))
    job = partial(_play_out, history.table, line)
    film, first_steps, steps = await context.work(job, audience, msg("Playing it out…"))
    where = f"{game.number} {history.move_count + 1}"
    facts = {
        "after": after_move(standing_count(history)),
        "moves": count_words(game.variant, count_of(game.variant, line)),
    }
    heading = msg(
        "**A win for game {number}** from the table {after}, in {moves}. It sees the face-down cards.",
        number=game.number,
        **facts,
    )
    if not mode_of(game).on_record:
        heading = msg("**A win** from the table {after}, in {moves}. It sees the face-down cards.", **facts)
    return Screen(
        lines(heading, first_steps),
        audience,
        actions=[Action(TRY_FROM_HERE, f"explore {where}", replaces=False)],
        figure=Figure(film, msg("An animation of the winning line."), lines(heading, steps)),
        focus=Focus(game.number, f"showwin {where}"),
        reopen=f"showwin {where}",
    )


async def _win_from(context: Context, game: Game, history: History) -> Sequence[Move]:
    review = (await notes_of(context, game)).review
    if review and (named := named_win(history.table, review.points)):
        return named
    if review and review.win and review.turning and review.turning.last_winnable == history.move_count:
        return review.win
    job = partial(winning_line, history.table, review.points if review else ())
    return await context.work(job, audience_of(context, game), msg("Looking for a win…"))


async def _before_move(context: Context, game: Game, command: Command) -> History:
    move = command.number("move") or 1
    if move > game.history.move_count + (not game.history.table.won):
        raise Answered(refused(msg("Game {number} has no move {move}.", number=game.number, move=move)))
    return await context.compute(partial(rewound, game.history, move - 1))


def _play_out(table: Table, line: Sequence[Move]) -> tuple[Film, Message, Message]:
    """The steps as a film, and in words: a few to go beside it, and more to stand in for it."""
    film = Film("win", [each.view() for each in accumulate(steps_of(line), Table.play_all, initial=table)])
    few, many = (listed(table, line, most, numbered=False) for most in (_STEPS_BESIDE_A_FILM, _STEPS_WITHOUT))
    return film, few, many
