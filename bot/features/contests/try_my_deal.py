"""Try my deal: the cards of someone else's finished game, and how everyone did with them."""

from dataclasses import replace
from functools import partial

from bot.engine.deals import Deal
from bot.features.contests.mode import mode_for
from bot.features.contests.rankings import ranking
from bot.features.games.modes import PRACTICE
from bot.features.games.restart import play_again
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.features import mode_of, title
from bot.play.screens import Action, Audience, Role, Screen, Tone, refused
from bot.play.tables.finding import finished_game
from bot.play.tables.starting import practise
from bot.store.records import Game
from bot.store.servers.entrants import Entrant, Scoring
from bot.store.servers.races import Race
from bot.store.servers.tries import GameKey
from bot.text.messages import Message, lines, msg


async def offer_deal(context: Context, game: Game) -> list[Action]:
    """The button Try my deal, under a finished game whose cards are no longer secret."""
    if race := await context.store.races.of(game, context.now):  # This game may have just ended its race.
        game = replace(game, sealed_until=race.ended_at or game.sealed_until)
    if not mode_of(game).on_record or game.sealed(context.now) or not isinstance(game.history.start, Deal):
        return []
    command = f"try {game.player} {game.number} {game.version}"
    return [Action(msg("Try my deal"), command, Tone.GOOD, Role.SECONDARY, for_anyone=True)]


async def try_deal(context: Context, command: Command) -> Screen:
    owner, number, version = (command.number(name) or 0 for name in ("player", "game", "version"))
    game = await context.store.games.numbered(owner, number)
    # Only the button knows the game's version, so nobody can try a deal that they weren't offered.
    if not game or game.version != version or game.playing or game.sealed(context.now):
        return refused(msg("That deal is no longer on offer. `/new` deals another."))
    if owner == context.player:
        return await play_again(context, game)
    text = msg("The same cards. When you finish, your result appears beside theirs.")
    link = partial(context.store.tries.link, GameKey(owner, number))
    return await practise(context, command, PRACTICE.new_game(context, game.history.start), text, link)


async def compare(context: Context, command: Command) -> Screen:
    """`compare`: everyone's results on a game's deal. It names private players too, so only the player sees it."""
    context.expect(Audience.PRIVATE)
    game, tries = await finished_game(context, command), context.store.tries
    own, parts = GameKey(game.player, game.number), []
    if race := await context.store.races.of(game, context.now):
        parts.append(await _standing(context, race))
    everyone: dict[int, Entrant] = {}
    for original in filter(None, (own, await tries.original(*own))):
        everyone |= {each.player: each for each in await tries.entrants(original)}
    if len(everyone) > 1:
        await tries.note_told(own)
        parts.append(await ranking(context, list(everyone.values()), Scoring.TRIES, in_public=False))
    if not parts:
        return refused(msg("Nobody else has finished the deal of game {number}.", number=game.number))
    heading = dotted(bold(msg("The deal of game {number}", number=game.number)), title(game.result))
    return Screen(lines(heading, *parts), Audience.PRIVATE, reopen=f"compare {game.number}")


async def _standing(context: Context, race: Race) -> Message:
    if not race.running:
        return (await mode_for(race).result(context, race)).text
    if race.is_challenge:
        return mode_for(race).still_on(race)
    return await ranking(context, race.racers, race.scoring, in_public=False)
