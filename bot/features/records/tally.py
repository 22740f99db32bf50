"""The arithmetic of stats."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from bot.engine.variants import VARIANTS
from bot.store.records import Result
from bot.store.streaks import streaks_of

CASINO_STAKE, CASINO_PAYOUT = 52, 5
TREND_WINDOW = 20


@dataclass(frozen=True, slots=True)
class Tally:
    played: int
    won: int
    without_undo: int
    unaided: int
    streak: int
    best_streak: int
    shortest: Result | None  # the win with the lowest count
    fastest_seconds: int | None
    average_home: float | None  # in cards; None if the games differ in size
    share_home: float | None
    casino: int | None  # None without a one-deck game

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


def tally(games: Sequence[Result]) -> Tally:
    """`games` are finished, in the order they ended."""
    wins = [game for game in games if game.won]
    streaks = streaks_of(game.won for game in games)
    one_deck = [game for game in games if VARIANTS[game.variant].decks == 1]
    sizes = {VARIANTS[game.variant].cards for game in games}
    return Tally(
        played=len(games),
        won=len(wins),
        without_undo=sum(not (game.any_undo or game.peeked) for game in wins),
        unaided=sum(not game.assisted for game in wins),
        streak=streaks.current,
        best_streak=streaks.best,
        shortest=min(wins, key=lambda game: game.scored_moves, default=None),
        fastest_seconds=min((game.seconds for game in wins if game.seconds is not None), default=None),
        average_home=fmean(game.home for game in games) if len(sizes) == 1 else None,
        share_home=fmean(map(share_home, games)) if games else None,
        casino=sum(CASINO_PAYOUT * game.home - CASINO_STAKE for game in one_deck) if one_deck else None,
    )


def share_home(game: Result) -> float:
    return game.home / VARIANTS[game.variant].cards


def trend_window(games: Sequence[Result]) -> int:
    """How many games each point of the win rate's line covers.

    A long record takes more, or the line would be all noise.
    """
    return min(len(games), max(TREND_WINDOW, len(games) // 200 * 10))


def trend(games: Sequence[Result], points: int) -> list[float]:
    """The win rate over the latest games, at up to this many evenly spaced moments. The last is now."""
    wins, window = [0, *accumulate(int(game.won) for game in games)], trend_window(games)
    first = window if games and len(games) >= 2 * window else 1
    moments = range(len(games), first - 1, -max(1, -(-(len(games) - first + 1) // points)))
    return [(wins[end] - wins[max(0, end - window)]) / min(end, window) for end in reversed(moments)]
