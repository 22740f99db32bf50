"""One command's dealings with the store: which game it is about, and who may see that game."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TypeVar

from bot.play.dealer import Dealer
from bot.play.phrases import FIRST_GAMES, title
from bot.play.replies import Audience, Choice, Reply, Request, Tone, refused
from bot.store.games import Seat
from bot.store.records import Preferences, Question
from bot.store.store import Store
from bot.workers.pool import Runner

T = TypeVar("T")


class Answered(Exception):
    """Ends a use case early, with this reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class OutOfDate(Exception):
    """The command was meant for a position that has since changed."""

    def __init__(self, seat: Seat, text: str = "The game had moved on, so that did nothing. This is it now.") -> None:
        super().__init__(text)
        self.seat = seat


def audience_for(preferences: Preferences) -> Audience:
    return Audience.PRIVATE if preferences.tables == "private" else Audience.PUBLIC


@dataclass(frozen=True, slots=True)
class Turn:
    request: Request
    store: Store
    dealer: Dealer
    solvers: Runner
    now: int
    step_aside: Callable[[], AbstractAsyncContextManager[None]]  # lets the player's later commands go first
    consent: Question | None = None  # the question that the player has just agreed to

    @property
    def player(self) -> int:
        return self.request.player

    def audience(self, seat: Seat) -> Audience:
        return Audience.SEALED if seat.game.sealed(self.now) else audience_for(seat.preferences)

    async def find_seat(self) -> Seat | None:
        """The game under the button that was pressed, or else the current one."""
        games, anchor = self.store.games, self.request.anchor
        return await (games.numbered(self.player, anchor.game) if anchor else games.current(self.player))

    async def seat(self) -> Seat:
        """The game that the command is about, as the player last saw it."""
        seat, anchor = await self.find_seat(), self.request.anchor
        if not seat:
            gone = "That game is no longer saved." if anchor else "You have no game yet."
            raise Answered(refused(f"{gone} `/new` deals one.", *FIRST_GAMES))
        self.request.heads_up(self.audience(seat), False)
        if anchor and anchor.version != seat.game.version:
            raise OutOfDate(seat)
        return seat

    async def running_seat(self) -> Seat:
        seat = await self.seat()
        if seat.game.playing:
            return seat
        others = (await self.store.results.unfinished(self.player))[:3]
        offers = [Choice("New game", f"new {seat.game.variant.id}", Tone.PRIMARY)]
        offers += [Choice(f"Resume {title(other)}", f"resume {other.number}") for other in others]
        resume = ", and `/resume` goes back to an unfinished one" if others else ""
        raise Answered(refused(f"That game is over, and its result is final. `/new` deals another{resume}.", *offers))

    async def numbered_seat(self, number: int) -> Seat:
        seat = await self.store.games.numbered(self.player, number)
        if not seat:
            raise Answered(refused(f"You have no game {number}. `/history` lists your games."))
        return seat

    async def finished_seat(self, number: int | None) -> Seat:
        """That game, or else the finished one on show, or else the last to finish."""
        if number is None:
            if (shown := await self.find_seat()) and not shown.game.playing:
                return shown
            past = await self.store.results.past(self.player, 0, 1)
            if not past:
                raise Answered(refused("You have no finished game yet."))
            number = past[0].result.number
        seat = await self.numbered_seat(number)
        if seat.game.playing:
            raise Answered(refused(f"Game {number} isn't over yet.", Choice("Resume it", f"resume {number}")))
        return seat

    async def work(self, job: Callable[[], T], audience: Audience) -> T:
        """Run a job in a worker. The player may go on playing meanwhile."""
        async with self.step_aside():
            return await self.solvers.run(job, self.player, lambda: self.request.heads_up(audience, True))
