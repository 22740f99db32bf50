"""Try my deal: the cards of someone else's finished game, and how everyone did with them."""

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.contests import race_result, ranking
from bot.play.games.begin import practise
from bot.play.games.restart import play_again
from bot.play.phrases import bold, dotted, title
from bot.play.replies import Audience, Reply, refused
from bot.store.servers.challenges import GameKey
from bot.store.servers.entrants import Entrant
from bot.text.messages import lines, msg


async def try_deal(context: Context, command: Command) -> Reply:
    owner, number, version = (command.number(name) or 0 for name in ("player", "game", "version"))
    loaded = await context.store.games.numbered(owner, number)
    # The version is known only to those who were shown the button.
    if not loaded or loaded.game.version != version or loaded.game.playing or loaded.game.sealed(context.now):
        return refused(msg("That deal is no longer on offer. `/new` deals another."))
    if owner == context.player:
        return await play_again(context, loaded.game)
    text = msg("The same cards. When you finish, your result appears beside theirs.")
    return await practise(context, command, loaded.game.deal, text, rival=loaded.game)


async def compare(context: Context, command: Command) -> Reply:
    """It names everyone, so it is private."""
    context.expect_audience(Audience.PRIVATE)
    game, challenges = (await context.finished_game(command.number("game"))).game, context.store.challenges
    own, parts = GameKey(game.player, game.number), []
    if game.race and (race := await context.store.races.load(game.race, context.now)):
        so_far = await ranking(context, race.racers, in_public=False, race=True)
        parts.append(so_far if race.running else await race_result(context, race, in_public=False))
    everyone: dict[int, Entrant] = {}
    for original in filter(None, (own, await challenges.original(*own))):
        everyone |= {each.player: each for each in await challenges.entrants(original)}
    if len(everyone) > 1:
        await challenges.note_told(own)
        parts.append(await ranking(context, list(everyone.values()), in_public=False))
    if not parts:
        return refused(msg("Nobody else has finished the deal of game {number}.", number=game.number))
    heading = dotted(bold(msg("The deal of game {number}", number=game.number)), title(game.result))
    return Reply(lines(heading, *parts), Audience.PRIVATE, reopen=f"compare {game.number}")
