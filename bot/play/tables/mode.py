"""A mode is a way of playing a table, such as a ranked game, a race or a puzzle.

A feature subclasses `Mode`, and overrides only what differs. A mode that overrides nothing is free practice.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, final

from bot.engine.history import History, Start
from bot.engine.moves import Move
from bot.engine.variants import VARIANTS
from bot.engine.view import View
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.endings import usual_ending
from bot.play.display.phrases import home_facts
from bot.play.screens import Audience, Note, Screen
from bot.store.games import Transaction
from bot.store.records import Game, ModeName, Result, Status
from bot.text.messages import NOTHING, Message, msg

NOT_BEGUN = msg("You have made no move, so it doesn't count.")
_PEEKING = ("hint", "check", "back", "showwin")
_NO_PEEKING = msg("Nothing that sees face-down cards is offered while this deal still counts for others. `/coach` is.")


class Stop(NamedTuple):
    """A game ends part of the way through a line."""

    moves_played: int
    status: Status


class Mode:
    # False makes it a side table, like the lesson's: it is in no record, and only the latest one is kept.
    on_record = True
    shared = False  # Several people play one table, which belongs to none of them.
    compared = False  # Its wins are set beside other people's, so a win too fast to have been played is assisted.
    rates_play = True  # The accuracy from its review counts in stats.
    random_deal = False  # Its games are dealt without a proof that they can be won.
    needs_seen_stock = False  # The seen stock is shown, whatever the player's setting.
    hides_hints = False  # Nothing on the screen may favour one move over another.
    repeats_as: str = ModeName.PRACTICE  # The mode of the game that Restart or Play again starts.
    when_stuck = msg("You can `/undo` or `/restart`, and `/new` deals another.")

    def __init__(self, name: str) -> None:
        self.name = name  # It is saved with each game, so it can never change.

    @final
    def new_game(self, context: Context, start: Start, sealed_until: int | None = None, **fields: Any) -> Game:
        """`fields` are any other fields of the game, such as its `deadline`."""
        game = Game(context.player, History.begin(start), self.name, context.now, sealed_until=sealed_until, **fields)
        return replace(game, slot=self.slot(game))

    @final
    def view(self, game: Game) -> View:
        view = game.history.table.view()
        return replace(view, hides_hints=True) if self.hides_hints else view

    def title(self, result: Result) -> Message:
        return msg("{game}, practice", game=VARIANTS[result.variant].name)

    def slot(self, game: Game) -> str:
        """A player has one unfinished game in each slot, so a new game replaces the one in its slot."""
        if not self.on_record:
            return self.name
        return f"{game.variant.id} sealed {game.sealed_until}" if game.sealed_until else game.variant.id

    def audience(self, context: Context, game: Game) -> Audience:
        """Who may see the table."""
        return Audience.SEALED if game.sealed(context.now) else context.table_audience

    def objection(self, game: Game, verb: str, now: int) -> Message | Command | None:
        """Why that verb can't be used on this game, or the command to run instead. Moves have the verb `move`."""
        return _NO_PEEKING if verb in _PEEKING and game.embargoed(now) else None

    async def check_player(self, context: Context, game: Game, verb: str) -> None:
        """Raises Answered or OutOfDate if this player may not use that verb now, though another player might."""

    async def check_undo(self, context: Context, game: Game, times: int) -> Message | None:
        """Why this player can't take back so many commands."""
        return None

    async def check_moves(self, context: Context, game: Game, moves: Sequence[Move]) -> Message | Stop | None:
        """For moves that the rules allow: why they can't be played here, or where they end the game early."""
        return None

    def cost_of_help(self, context: Context, game: Game, *, by_undo: bool = False) -> Message:
        """The question to ask before the coach, a hint or an undo makes the game assisted. Empty asks nothing."""
        return NOTHING

    def cost_of_leaving(self, game: Game) -> Message:
        """What giving the game up would mean. If this is empty, the player isn't asked first."""
        if not self.on_record:
            return NOTHING
        if not game.begun:
            return NOT_BEGUN
        return msg("It is practice, so it doesn't count, with {home} of {cards} home.", **home_facts(game.result))

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        """Write a game that has just ended, and anything that must be saved together with it."""
        await context.store.games.write(transaction, game)

    async def save_shared(self, context: Context, was: Game, game: Game) -> Game:
        """For a `shared` mode: save any change to the game, together with who made it."""
        raise NotImplementedError

    async def go_on(self, context: Context, game: Game) -> Screen | None:
        """Once a move has ended the game: the table that follows it at once, if its ending isn't to be shown."""
        return None

    async def ending(self, context: Context, game: Game) -> Note:
        """The text and buttons under a finished table."""
        return await usual_ending(context, game, msg("It was practice, so your streak and records stand as they were."))

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        """Make any last change to a screen that shows the game."""
        return screen
