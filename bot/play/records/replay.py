"""/replay."""

from functools import partial

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.phrases import outcome, title
from bot.play.records.filming import film
from bot.play.replies import Attachment, Reply, refused, theme_of
from bot.text.messages import msg, plural

_ROOM_FOR_TEXT = 16_384


async def replay(context: Context, command: Command) -> Reply:
    loaded, request = await context.finished_game(command.number("game")), context.request
    game, audience = loaded.game, context.audience(loaded)
    if not game.history.lines:
        return refused(msg("Game {number} has no moves to replay.", number=game.number))
    job = partial(
        film, game.history, theme_of(loaded.preferences), request.upload_limit - _ROOM_FOR_TEXT, request.locale
    )
    gif = await context.work(job, audience)
    if not gif:
        return refused(msg("That replay doesn't fit the upload limit here."))
    description = plural(
        "An animation of {count:,} move of {game}.",
        "An animation of {count:,} moves of {game}.",
        game.history.move_count,
        game=game.variant.name,
    )
    attachment = Attachment(f"canfield-game-{game.number}.gif", gif, description, essential=True)
    facts = {"number": game.number, "game": title(game.result), "outcome": outcome(game.result)}
    text = msg("**Replay of game {number}** ({game}): {outcome}.", **facts)
    return Reply(text, audience, attachment=attachment, reopen=f"replay {game.number}", only_latest="replay")
