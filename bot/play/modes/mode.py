"""What a mode decides. One that overrides nothing is a game that can be played freely, and counts for nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.history import History, Start
from bot.engine.moves import Move
from bot.engine.variants import VARIANTS
from bot.engine.view import View
from bot.notation.commands import Command
from bot.play.contests import same_deal_lines
from bot.play.context import Context
from bot.play.endings import deal_code, onward, try_my_deal, verdict, what_assisted
from bot.play.phrases import home_facts
from bot.play.screens import Action, Audience, Screen
from bot.preferences import Preferences, Stock
from bot.store.games import Saving
from bot.store.records import Game, Origin, Result, Status
from bot.text.messages import NOTHING, Message, joined, lines, msg

NOT_BEGUN = msg("You have made no move, so it doesn't count.")
_PEEKING = ("hint", "check", "back", "showwin")
_NO_PEEKING = msg("Nothing that sees face-down cards is offered on a daily's deal until its day closes. `/coach` is.")


class Ending(NamedTuple):
    text: Message
    actions: Sequence[Action]


class Stop(NamedTuple):
    """A game's end, part of the way through a line."""

    standing: int  # how many of the line's moves are played
    status: Status


class Mode:
    # A side table is off the record: it takes no game's number, only the latest is kept, and `/table` leaves it.
    on_record = True
    rates_play = True  # the accuracy of its review counts in stats
    random_deal = False  # its games are dealt without a proof that they can be won
    needs_seen_stock = False  # whatever the player's setting
    repeats_as: str = Origin.PRACTICE  # the mode of a restart, or of Play again

    def __init__(self, origin: str) -> None:
        self.origin = origin  # saved with its games, so it never changes

    def new_game(
        self, context: Context, start: Start, sealed_until: int | None = None, race: int | None = None
    ) -> Game:
        game = Game(
            context.player, History.begin(start), self.origin, context.now, sealed_until=sealed_until, race=race
        )
        return replace(game, slot=self.slot(game))

    def slot(self, game: Game) -> str:
        """A player has one unfinished game in each slot. A sealed deal has its own, and replaces no other game."""
        return f"{game.variant.id} daily {game.sealed_until}" if game.sealed_until else game.variant.id

    def title(self, result: Result) -> Message:
        return msg("{game}, practice", game=VARIANTS[result.variant].name)

    def audience(self, context: Context, game: Game) -> Audience:
        return Audience.SEALED if game.sealed(context.now) else context.table_audience

    def preferences(self, chosen: Preferences) -> Preferences:
        return replace(chosen, stock=Stock.SHOWN) if self.needs_seen_stock else chosen

    def view(self, game: Game) -> View:
        return game.history.table.view()

    def instead_of(self, game: Game, verb: str) -> Command | None:
        """What that command means in this mode, if it is something else."""
        return None

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        """Why that command can't be used on this game. A line of moves is the verb `move`."""
        return _NO_PEEKING if verb in _PEEKING and game.embargoed(now) else None

    def objection_to_moves(self, game: Game, moves: Sequence[Move]) -> Message | None:
        """Why these moves, which the rules allow, can't be played."""
        return None

    async def stop_in(self, context: Context, game: Game, moves: Sequence[Move]) -> Stop | None:
        """Where these moves end the game, for a mode that can end before every card is home."""
        return None

    def warning_before_help(self, context: Context, game: Game) -> Message:
        """The question to ask first, if help would cost anything."""
        return NOTHING

    def warning_before_peeking_undo(self, game: Game) -> Message:
        """The same, for an undo that takes back a reserve card which has been seen."""
        return NOTHING

    def cost_of_leaving(self, game: Game) -> Message:
        """What giving the game up would mean. With nothing to say, nobody is asked."""
        if not game.begun:
            return NOT_BEGUN
        return msg("It is practice, so it doesn't count, with {home} of {cards} home.", **home_facts(game.result))

    def judged(self, game: Game) -> Game:
        """A game that a line has just ended, as it is to be saved."""
        return game

    async def up_to_date(self, context: Context, game: Game) -> Game:
        """The game as it stands now, for a mode whose games can end while nobody looks."""
        return game

    async def finish(self, context: Context, game: Game, saving: Saving) -> None:
        """Record whatever follows from the game's end, in the transaction that saves it."""

    def verdict(self, result: Result) -> Message:
        return verdict(result)

    async def standing(self, context: Context, game: Game) -> Message:
        """What a finished game did to the player's records."""
        return msg("It was practice, so your streak and records stand as they were.")

    async def ending(self, context: Context, game: Game) -> Ending:
        standing = await self.standing(context, game) if game.begun else msg("You made no move, so it doesn't count.")
        rivals = await same_deal_lines(context, game, in_public=self.audience(context, game) is Audience.PUBLIC)
        text = lines(
            self.verdict(game.result), what_assisted(game), joined([standing, await deal_code(context, game)]), rivals
        )
        return Ending(text, [*onward(game), *try_my_deal(game, context.now)])

    async def dress(self, context: Context, game: Game, screen: Screen) -> Screen:
        """The last word on a screen that shows the game."""
        return screen
