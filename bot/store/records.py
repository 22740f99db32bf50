"""The records that the store loads and saves: games, their results, questions and a player's focus."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.engine.count import standing_count
from bot.engine.history import History
from bot.engine.variants import Variant
from bot.store.secrecy import Secrecy, secrecy_of


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    RESTARTED = "restarted"
    ABANDONED = "abandoned"
    STOPPED = "stopped"  # by its deadline, by the end of its race, or by a miss in a puzzle
    DAMAGED = "damaged"  # Its save can't be read, so it is out of play and counts for nothing.


LOSSES = (Status.RESIGNED, Status.RESTARTED, Status.ABANDONED, Status.STOPPED)


class Aid(StrEnum):
    """What makes a game assisted, other than an undo or help that was asked for."""

    COPY = "copy"  # its cards were dealt again while it ran
    PAR = "par"  # par's game of its cards was watched while it ran
    SPEED = "speed"  # it was won too fast to have been played


class ModeName(StrEnum):
    """The modes that queries or other modes refer to. A game's `mode` need not be listed here."""

    WINNABLE = "winnable"
    RANDOM = "random"
    DAILY = "daily"
    PRACTICE = "practice"
    TRIAL = "trial"  # practice from a position in a review
    RACE = "race"
    CHALLENGE = "challenge"


# The modes that count in records and on leaderboards. A new mode counts only once it is listed here.
RANKED = (ModeName.WINNABLE, ModeName.RANDOM, ModeName.DAILY)
LEAST_MS_A_MOVE = 100


class Result(NamedTuple):
    """A game's figures, without its cards."""

    player: int
    number: int
    variant: str
    mode: str
    status: str
    day: date | None
    ended_at: int | None
    active_ms: int
    moves: int
    home: int
    peeked: bool
    helped: bool
    accuracy: int | None = None
    scored_moves: int = 0  # the moves that its variant counts: card moves, or all moves
    par: int | None = None
    any_undo: bool = False
    past_day: date | None = None

    @property
    def won(self) -> bool:
        return self.status == Status.WON

    @property
    def ranked(self) -> bool:
        return self.mode in RANKED

    @property
    def timed(self) -> bool:
        """Whether the game's time means anything.

        Time is measured between commands, so a pasted game has almost none.
        """
        return self.active_ms >= LEAST_MS_A_MOVE * self.moves

    @property
    def seconds(self) -> int | None:
        """The time that is shown, which is also the time that ranks. None for an untimed game."""
        return (self.active_ms + 500) // 1000 if self.timed and self.active_ms else None

    @property
    def time_order(self) -> tuple[bool, int]:
        """A sort key that puts faster games first and untimed games last."""
        return self.seconds is None, self.seconds or 0

    @property
    def assisted(self) -> bool:
        return self.peeked or self.helped


@dataclass(frozen=True, slots=True)
class Game:
    player: int
    history: History
    mode: str
    dealt_at: int
    number: int = 0  # given by the store, counting each player's games from 1
    version: int = 0
    status: Status = Status.PLAYING
    grade: str | None = None
    day: date | None = None
    past_day: date | None = None  # the day whose daily this is, if it is played after that day
    sealed_until: int | None = None  # A shared deal's cards, such as a daily's, stay secret until then.
    guild: int | None = None
    played_at: int | None = None
    ended_at: int | None = None
    active_ms: int = 0
    peeked: bool = False  # An undo took back a card that had been turned up.
    any_undo: bool = False
    helped: bool = False
    plan: str = ""  # the winning line that hints are following
    advice: str = ""  # the plan that the coach is following
    accuracy: int | None = None
    kept_draws: int = 0  # draws that were undone, but stay in the count
    par: int | None = None
    keys: tuple[str, ...] = ()  # the keys of typed commands whose answers haven't arrived yet
    race: int | None = None
    deadline: int | None = None  # when it is stopped, if it is still unfinished then
    aid: str | None = None
    slot: str = ""  # While the game is unfinished, the player has no other game with this slot.

    @property
    def variant(self) -> Variant:
        return self.history.variant

    @property
    def scored_moves(self) -> int:
        return standing_count(self.history) + self.kept_draws

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def begun(self) -> bool:
        return self.played_at is not None

    def sealed(self, now: int) -> bool:
        """Whether only its owner may see this table.

        That is so for a shared deal, for as long as its cards are secret.
        """
        return self.sealed_until is not None and self.secrecy(now) is not Secrecy.OPEN

    def embargoed(self, now: int) -> bool:
        """Whether other people may still be dealt these cards for a result that counts."""
        return self.secrecy(now) is Secrecy.EMBARGOED

    def secrecy(self, now: int, twin_in_play: bool = False) -> Secrecy:
        return secrecy_of(self.sealed_until, now, in_play=self.playing or twin_in_play)

    def ended(self, status: Status, now: int) -> "Game":
        return replace(self, status=status, ended_at=now, plan="", advice="", slot="")

    @property
    def result(self) -> Result:
        figures = (
            self.active_ms,
            self.history.move_count,
            self.history.table.home,
            self.peeked,
            self.helped,
            self.accuracy,
            self.scored_moves,
            self.par,
            self.any_undo,
            self.past_day,
        )
        return Result(
            self.player, self.number, self.variant.id, self.mode, self.status, self.day, self.ended_at, *figures
        )


class Question(NamedTuple):
    """A command that is waiting for a yes.

    If it is about a game, it holds only while that game stays at that version.
    """

    id: int
    command: str
    game: int | None
    version: int | None
    asked_at: int
    asked_in: str | None = None  # the only conversation in which a typed yes or no answers it


class Focus(NamedTuple):
    """Where a player's typed commands go. If `game` is None, they go to the last game on the record that was shown."""

    game: int | None = None
    page: str | None = None  # the command for a page of that game's review, if they are looking at one
