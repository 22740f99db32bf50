"""Which board is meant, and the days that it covers."""

from datetime import date, timedelta
from typing import NamedTuple

from bot.engine.variants import Variant
from bot.store.secrecy import public_from

ON_DAILIES = ("today", "league")


class Board(NamedTuple):
    guild: int
    period: str  # today, league, week or all
    variant: Variant
    day: date  # the one it is for, or one in its week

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


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())
