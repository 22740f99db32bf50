"""From a position in a review: playing on as practice, and watching the win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from bot.coach.review.analysis import rewound, winning_line
from bot.coach.review.findings import read_review
from bot.engine.history import History
from bot.engine.moves import Move
from bot.engine.table import Table
from bot.notation.commands import Command
from bot.play.coaching.helping import TRY_FROM_HERE, game_to_look_back_on
from bot.play.coaching.pointing import listed, steps_of
from bot.play.context import Answered, Context
from bot.play.games.begin import begin_trial
from bot.play.replies import Attachment, Choice, Reply, refused, theme_of
from bot.render.replay import replay_gif
from bot.render.theme import Theme
from bot.store.records import Game
from bot.text.messages import Message, lines, msg, plural

_ROOM_FOR_TEXT = 16_384
_STEPS_BESIDE_A_FILM, _STEPS_WITHOUT = 8, 40


async def explore(context: Context, command: Command) -> Reply:
    game = (await game_to_look_back_on(context, command)).game
    history = await _before_move(context, game, command)
    text = msg("Game {number}, just before move {move}.", number=game.number, move=history.move_count + 1)
    return await begin_trial(context, game, replace(history, undone=()), text)


async def show_win(context: Context, command: Command) -> Reply:
    loaded, request = await game_to_look_back_on(context, command), context.request
    game, audience = loaded.game, context.audience(loaded)
    history = await _before_move(context, game, command)
    found = read_review(await context.store.games.review(game))
    line = found.line if found and found.turning.last_winnable == history.move_count else ()
    line = line or await context.work(partial(winning_line, history.table), audience, msg("Looking for a win…"))
    if not line:
        return refused(msg("I found no win from there."))
    theme = theme_of(loaded.preferences) if context.wants_pictures(loaded.preferences) else None
    job = partial(_play_out, history.table, line, theme, request.upload_limit - _ROOM_FOR_TEXT, request.locale)
    steps, gif = await context.work(job, audience, msg("Playing it out…"))
    where = f"{game.number} {history.move_count + 1}"
    heading = plural(
        "**A win for game {number}** from move {move}, in {count:,} move. It sees the face-down cards.",
        "**A win for game {number}** from move {move}, in {count:,} moves. It sees the face-down cards.",
        len(line),
        number=game.number,
        move=history.move_count + 1,
    )
    return Reply(
        lines(heading, steps),
        audience,
        controls=[[Choice(TRY_FROM_HERE, f"explore {where}", replaces=False)]],
        attachment=Attachment("win.gif", gif, msg("An animation of the winning line."), essential=True)
        if gif
        else None,
        reopen=f"showwin {where}",
    )


async def _before_move(context: Context, game: Game, command: Command) -> History:
    move = command.number("move") or 1
    if move > game.history.move_count + (not game.history.table.won):
        raise Answered(refused(msg("Game {number} has no move {move}.", number=game.number, move=move)))
    return await context.compute(partial(rewound, game.history, move - 1))


def _play_out(
    table: Table, line: Sequence[Move], theme: Theme | None, most_bytes: int, locale: str
) -> tuple[Message, bytes | None]:
    """The steps in words, and as an animation if there is a theme and room for one."""
    views = [each.view() for each in accumulate(steps_of(line), Table.play_all, initial=table)]
    gif = replay_gif(views, theme, most_bytes, locale) if theme else None
    return listed(table, line, _STEPS_BESIDE_A_FILM if gif else _STEPS_WITHOUT, numbered=False), gif
