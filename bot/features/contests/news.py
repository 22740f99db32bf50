"""Tells players how others did with the same deal."""

from bot.features.buttons import COMPARE
from bot.features.contests.rankings import entrant_names, figures_of
from bot.play.context import Context
from bot.play.features import audience_of
from bot.play.screens import Action, Audience, Note
from bot.store.records import Game
from bot.store.servers.tries import GameKey
from bot.text.messages import Message, lines, msg


async def news_of_tries(context: Context, game: Game) -> Note:
    """Under a finished game, the other results on its deal. Under a running one, any try not yet heard of."""
    in_public = audience_of(context, game) is Audience.PUBLIC
    if game.playing:
        return await _untold_try(context, in_public=in_public)
    return Note(await _same_deal_lines(context, game, in_public=in_public))


async def _same_deal_lines(context: Context, game: Game, *, in_public: bool) -> Message:
    rivals = await context.store.tries.rivals(GameKey(game.player, game.number))
    if rivals:
        await context.store.tries.note_told(GameKey(game.player, game.number))
    names = await entrant_names(context, rivals, in_public=in_public)
    return lines(*(msg("Same deal, {outcome}: {name}", outcome=figures_of(it), name=names[it.player]) for it in rivals))


async def _untold_try(context: Context, *, in_public: bool) -> Note:
    """Tells a deal's owner, once, how others have done with it."""
    tries = context.store.tries
    if not (number := await tries.untold(context.player)):
        return Note()
    await tries.note_told(key := GameKey(context.player, number))
    entrants = await tries.entrants(key)
    if not entrants[1:] or not entrants[0].result:
        return Note()  # The player who tried it has just deleted their data.
    names = await entrant_names(context, entrants[1:2], in_public=in_public)
    text = msg(
        "Your deal of game {number} has been tried. The best try, {outcome}: {name}",
        number=number,
        outcome=figures_of(entrants[1]),
        name=names[entrants[1].player],
    )
    return Note(text, [Action(COMPARE, f"compare {number}", replaces=False)])
