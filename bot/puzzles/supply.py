"""Where puzzles come from: the set in `shipped.txt`, and new games for a player who has had all of it."""

import itertools
import random
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from operator import attrgetter
from typing import NamedTuple

from bot.coach.themes import Theme
from bot.puzzles.generate import puzzles_in
from bot.puzzles.puzzle import Goal, Puzzle, id_of, read_puzzle

_THEMES = (Theme.THREES, Theme.SPLIT, Theme.TAKE_BACK, Theme.HOLD, Theme.TWIN, Theme.SPACE)
SHIPPED = files("bot.puzzles") / "shipped.txt"

_DAILY_RATINGS, _DAILIES = range(1550, 1950), 366
_EITHER_SIDE, _SHORTLIST = 250, 40

Wish = Goal | Theme | None  # what a player asked for
WISHES: dict[str, Goal | Theme] = {wish.value: wish for wish in (Goal.RESERVE, Goal.WIN, *_THEMES)}


class Entry(NamedTuple):
    """Enough about a shipped puzzle to choose it. Its table is not read until it is chosen."""

    id: str
    rating: int
    tags: frozenset[str]  # its goal and its themes
    text: str


@cache
def shipped() -> list[Entry]:
    entries = []
    for text in SHIPPED.read_text("ascii").splitlines():
        rating, goal, themes, position, _ = text.split("|")
        entries.append(Entry(id_of(position), int(rating), _tags(goal, themes), text))
    return entries


@cache
def _tags(goal: str, themes: str) -> frozenset[str]:
    return frozenset([goal, *themes.split()])


@cache
def _dailies() -> list[Entry]:
    return sorted(entry for entry in shipped() if entry.rating in _DAILY_RATINGS)[:_DAILIES]


@cache
def _on_offer(wish: Wish) -> list[Entry]:
    """Easiest first. The dailies are kept out, so that each is new on its day."""
    kept = set(_dailies())
    wanted = (entry for entry in shipped() if entry not in kept and (wish is None or wish in entry.tags))
    return sorted(wanted, key=attrgetter("rating"))


def daily_puzzle(day: date) -> Puzzle:
    return read_puzzle(_dailies()[day.toordinal() % _DAILIES].text)


def shortlist(rating: float, wish: Wish, had: Container[str], rng: random.Random) -> list[Entry]:
    """A few puzzles whose first rating is near this one. Tries change ratings, so `nearest` makes the choice."""
    offered = _on_offer(wish)
    middle = bisect_left(offered, rating, key=attrgetter("rating"))
    near: list[Entry] = []
    for side in (reversed(offered[:middle]), offered[middle:]):
        near += itertools.islice((entry for entry in side if entry.id not in had), _EITHER_SIDE)
    return rng.sample(near, min(len(near), _SHORTLIST))


def nearest(entries: Iterable[Entry], rating: float, tried: Mapping[str, float]) -> Entry:
    """`tried` holds the present rating of each puzzle that has been tried."""
    return min(entries, key=lambda entry: abs(tried.get(entry.id, entry.rating) - rating))


def fresh_puzzle(seed: str, wish: Wish) -> Puzzle:
    """A new puzzle, from games that the shipped set was not made from."""
    goal = wish if isinstance(wish, Goal) else Goal.RESERVE
    found = (puzzle for game in itertools.count() for puzzle in puzzles_in(f"fresh-{seed}-{game}", goal))
    return next(puzzle for puzzle in found if not isinstance(wish, Theme) or wish in puzzle.themes)
