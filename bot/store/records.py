"""What the store hands out and takes back."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.engine.deals import Deal
from bot.engine.history import History
from bot.engine.variants import Variant
from bot.store.secrecy import Secrecy, secrecy_of


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    RESTARTED = "restarted"
    ABANDONED = "abandoned"
    DAMAGED = "damaged"  # set aside, unread and uncounted


LOSSES = (Status.RESIGNED, Status.RESTARTED, Status.ABANDONED)


class Origin(StrEnum):
    WINNABLE = "winnable"
    RANDOM = "random"
    DAILY = "daily"
    PRACTICE = "practice"
    TRIAL = "trial"  # practice from a position in a review
    RACE = "race"


# The kinds of game that count in records and on leaderboards. A new kind counts only once it is listed here.
RANKED = (Origin.WINNABLE, Origin.RANDOM, Origin.DAILY)
LEAST_MS_A_MOVE = 100


class Result(NamedTuple):
    """A game's figures, without its cards."""

    player: int
    number: int
    variant: str
    origin: str
    status: str
    day: date | None
    ended_at: int | None
    active_ms: int
    moves: int
    home: int
    used_undo: bool
    used_solver: bool
    accuracy: int | None = None

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def ranked(self) -> bool:
        return self.origin in RANKED

    @property
    def timed(self) -> bool:
        """Time runs between commands, so a game that was pasted in a line or two has none that means anything."""
        return self.active_ms >= LEAST_MS_A_MOVE * self.moves

    @property
    def assisted(self) -> bool:
        return self.used_undo or self.used_solver


@dataclass(frozen=True, slots=True)
class Game:
    player: int
    history: History
    origin: Origin
    dealt_at: int
    number: int = 0  # given by the store, counting each player's games from 1
    version: int = 0
    status: Status = Status.PLAYING
    grade: str | None = None
    day: date | None = None
    sealed_until: int | None = None  # a daily's cards stay secret until then
    guild: int | None = None
    played_at: int | None = None
    ended_at: int | None = None
    active_ms: int = 0
    used_undo: bool = False
    used_solver: bool = False
    plan: str = ""  # the winning line that hints are following
    advice: str = ""  # the plan that the coach is following
    accuracy: int | None = None
    unanswered: str | None = None  # the typed commands behind the latest moves, until an answer has arrived
    race: int | None = None

    @property
    def variant(self) -> Variant:
        return self.history.variant

    @property
    def deal(self) -> Deal:
        assert self.history.deal
        return self.history.deal

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def begun(self) -> bool:
        return self.played_at is not None

    @property
    def slot(self) -> str:
        """A player has one unfinished game in each slot. Every daily and race has its own, and replaces none."""
        if self.origin is Origin.TRIAL:
            return self.origin
        if self.origin is Origin.RACE:
            return f"race {self.race}"
        return f"{self.variant.id} daily {self.sealed_until}" if self.sealed_until else self.variant.id

    def sealed(self, now: int) -> bool:
        """Whether only its owner may see this table: a shared deal's is private for as long as the deal is secret."""
        return self.sealed_until is not None and self.secrecy(now) is not Secrecy.OPEN

    def secrecy(self, now: int, twin_in_play: bool = False) -> Secrecy:
        return secrecy_of(self.sealed_until, now, in_play=self.playing or twin_in_play)

    def ended(self, status: Status, now: int) -> "Game":
        return replace(self, status=status, ended_at=now, plan="", advice="")

    @property
    def result(self) -> Result:
        figures = (
            self.active_ms,
            self.history.move_count,
            self.history.table.home,
            self.used_undo,
            self.used_solver,
            self.accuracy,
        )
        return Result(
            self.player, self.number, self.variant.id, self.origin, self.status, self.day, self.ended_at, *figures
        )


class Question(NamedTuple):
    """A command waiting for a yes. It holds only while the game it would end stays at that version."""

    id: int
    command: str
    game: int | None
    version: int | None
    asked_at: int


class LiveTable(NamedTuple):
    """The message that shows a player's table in one channel."""

    message: int
    game: int
    ephemeral: bool
