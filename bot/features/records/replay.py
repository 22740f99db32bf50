"""/replay: an animation of a finished game."""

from functools import partial

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import outcome
from bot.play.display.replay_frames import frames_of
from bot.play.features import audience_of, mode_of, title
from bot.play.screens import Figure, Screen, Topic, Upkeep, refused
from bot.play.tables.finding import finished_game
from bot.render.figures import Film
from bot.text.messages import msg, plural


async def replay(context: Context, command: Command) -> Screen:
    game = await finished_game(context, command)
    if not game.history.lines:
        return refused(msg("That game has no moves to replay."))
    audience = audience_of(context, game)
    film = Film(f"canfield-game-{game.number}", await context.work(partial(frames_of, game.history), audience))
    description = plural(
        "An animation of {count:,} move of {game}.",
        "An animation of {count:,} moves of {game}.",
        game.history.move_count,
        game=game.variant.name,
    )
    facts = {"number": game.number, "game": title(game.result), "outcome": outcome(game.result)}
    text = msg("**Replay of game {number}** ({game}): {outcome}.", **facts)
    if not mode_of(game).on_record:  # Its number is in nobody's history.
        text = msg("**Replay** ({game}): {outcome}.", game=facts["game"], outcome=facts["outcome"])
    return Screen(
        text,
        audience,
        figure=Figure(film, description),
        reopen=f"replay {game.number}",
        topic=Topic(Upkeep.LATEST_ONLY, "replay"),
    )
