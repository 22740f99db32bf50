"""Which board is meant, and the days that it covers."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.store.records import Result
from bot.store.secrecy import public_from

ON_DAILIES = ("today", "league")


class Leaderboard(NamedTuple):
    guild: int
    period: str  # today, league, week, all, puzzles or sprint
    variant: Variant
    day: date  # the board's day, or any day in its week

    @property
    def first_day(self) -> date:
        return self.day if self.period == "today" else monday_of(self.day)

    @property
    def last_day(self) -> date:
        return self.day if self.period == "today" else self.first_day + timedelta(days=6)

    @property
    def opens(self) -> int:
        return public_from(self.first_day - timedelta(days=1))

    @property
    def closes(self) -> int:
        return public_from(self.last_day)

    def closed(self, now: int) -> bool:
        return self.period != "all" and now >= self.closes

    def takes(self, result: Result) -> bool:
        """Whether this board ranks such a game, and the game is from the board's day or week."""
        of_its_kind = result.day is not None if self.period in ON_DAILIES else result.won
        in_time = self.period == "all" or self.first_day <= day_for(result) <= self.last_day
        return result.variant == self.variant.id and result.ranked and of_its_kind and in_time


def day_for(result: Result) -> date:
    """The day that a game counts for. That is a daily's own day, and for any other game the day when it ended."""
    return result.day or datetime.fromtimestamp((result.ended_at or 0) // 1000, UTC).date()


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
