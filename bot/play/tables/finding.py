"""Finds the game that a command is about, and asks its mode whether the command may go ahead."""

from bot.notation.commands import Command
from bot.play.context import Answered, Context
from bot.play.display.phrases import BACK_TO_GAME, FIRST_GAMES, NEW_GAME
from bot.play.features import all_features, all_modes, audience_of, mode_of, title
from bot.play.screens import Action, Screen, Tone, refused
from bot.store.errors import DamagedGame
from bot.store.records import Game, Status
from bot.text.messages import Message, joined, msg

_ALREADY_PLAYED = msg(
    "That was already played, but my answer was lost, so I didn't play it twice. This is the table now."
)
_MOVED_ON = msg("The game had moved on, so that did nothing. This is it now.")
_OVER = msg("That game is over, and its result is final.")
_MOST_OFFERED = 3


class OutOfDate(Exception):
    """The command was meant for a position that has since changed."""

    def __init__(self, game: Game, text: Message = _MOVED_ON) -> None:
        self.game, self.text = game, text


class Instead(Exception):
    """In this game's mode, another command is run instead. In a puzzle, for example, `hint` means Show me."""

    def __init__(self, command: Command) -> None:
        self.command = command


async def find_game(context: Context) -> Game | None:
    """The game under the button that was pressed, or else the one that typed commands go to."""
    pressed, state = context.request.game_version, context.state
    if pressed:
        return _playable(state.game) if pressed.game == state.number else await _numbered(context, pressed.game)
    if shared := await shared_game(context, None):
        return shared
    # A focus that is no game of the player's own is a shared table somewhere else.
    return await own_game(context) if state.focus.game and not state.number else _playable(state.game)


async def shared_game(context: Context, number: int | None) -> Game | None:
    for feature in all_features():
        if feature.shared_game and (game := await feature.shared_game(context, number)):
            return game
    return None


async def _numbered(context: Context, number: int) -> Game | None:
    return _playable(await context.store.games.numbered(context.player, number)) or await shared_game(context, number)


async def own_game(context: Context) -> Game | None:
    """The last game on the record that the player had on show, even if they are now in a puzzle or a review."""
    return _playable(await context.store.games.current(context.player))


async def way_back(context: Context) -> list[Action]:
    """The button that leaves a side table for the player's own game. A newcomer has no game, and so no button."""
    return [BACK_TO_GAME] if await context.store.games.has_current(context.player) else []


async def numbered_game(context: Context, number: int) -> Game:
    game = await _numbered(context, number)
    if not game:
        raise Answered(refused(msg("You have no game {number}. `/history` lists your games.", number=number)))
    return game


async def game_on_show(context: Context, verb: str) -> Game:
    """The game that the command is about, as the player last saw it."""
    game, request = await find_game(context), context.request
    if not game:
        raise Answered(no_game(context))
    context.expect(audience_of(context, game))
    await mode_of(game).check_player(context, game, verb)
    if request.game_version and request.game_version.version != game.version:
        raise OutOfDate(game)
    if request.key and request.key in game.keys:
        raise OutOfDate(game, _ALREADY_PLAYED)
    return _allowed(context, game, verb)


async def running_game(context: Context, verb: str) -> Game:
    game = await game_on_show(context, verb)
    if game.playing:
        return game
    if game.status is Status.STOPPED:  # It stopped while the player wasn't looking, so show them its ending.
        raise OutOfDate(game, _OVER)
    others = (await context.store.results.unfinished(context.player))[:_MOST_OFFERED]
    offers = [Action(NEW_GAME, f"new {game.variant.id}", Tone.PRIMARY)]
    offers += [Action(msg("Resume {game}", game=title(other)), f"resume {other.number}") for other in others]
    onward = msg("`/new` deals another.")
    if others:
        onward = msg("`/new` deals another, and `/resume` goes back to an unfinished one.")
    raise Answered(refused(joined([_OVER, onward]), *offers))


async def finished_game(context: Context, command: Command) -> Game:
    """The game that the command names, or else the finished one on show, or else the last to finish."""
    number = command.number("game")
    if number is None:
        shown = await find_game(context)
        if shown and isinstance(instead := mode_of(shown).objection(shown, command.verb, context.now), Command):
            raise Instead(instead)
        if shown and not shown.playing and (mode_of(shown).on_record or mode_of(shown).shared):
            return _allowed(context, shown, command.verb)
        past = await context.store.results.past(context.player, 0, 1)
        if not past:
            raise Answered(refused(msg("You have no finished game yet.")))
        number = past[0].result.number
    game = await numbered_game(context, number)
    if game.playing:
        resume = Action(msg("Resume it"), f"resume {number}")
        raise Answered(refused(msg("Game {number} isn't over yet.", number=number), resume))
    return _allowed(context, game, command.verb)


def no_game(context: Context) -> Screen:
    gone = msg("That game is no longer saved.") if context.request.game_version else msg("You have no game yet.")
    return refused(joined([gone, msg("`/new` deals one.")]), *FIRST_GAMES)


def _allowed(context: Context, game: Game, verb: str) -> Game:
    objection = mode_of(game).objection(game, verb, context.now)
    if isinstance(objection, Command):
        raise Instead(objection)
    if objection:
        raise Answered(refused(objection))
    return game


def _playable(game: Game | None) -> Game | None:
    if game and game.mode not in all_modes():
        raise DamagedGame(game.player, game.number)
    return game
