"""Where puzzles come from: the sets in `sets/`, and new games for a player who has had a whole set."""

import itertools
import random
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from operator import attrgetter
from typing import NamedTuple

from bot.coach.themes import Theme
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.puzzles.generate import puzzles_in
from bot.puzzles.goals import turning_up_goal
from bot.puzzles.puzzle import LIMITED, Goal, Puzzle, id_of, read_puzzle
from bot.puzzles.rating import STARTER_RATINGS

PUZZLE_VARIANTS = {variant.id: variant for variant in VARIANTS.values() if variant.has_puzzles}

# A player who asks for no goal or theme gets these in turn. Neighbours are as unlike as can be.
_TURNS = (
    *(Theme.THREES, Goal.HOME, Theme.TAKE_BACK, Goal.CLEAR, Theme.HOLD),
    *(Goal.WIN, Theme.TWIN, Theme.SPACE, Goal.ONLY_MOVE, Theme.SPLIT),
)
KINDS = (*PUZZLE_VARIANTS, Goal.RESERVE.value, Goal.FACE_DOWN.value, *map(str, _TURNS))  # what can be asked for

_FIRST_RELEASE = 3_979  # lines of the default game's set
_DAILY_RATINGS, _DAILIES = range(1550, 1950), 366
_EITHER_SIDE, _SHORTLIST = 250, 40
_NEAR = 200  # rating points
_SPRINT_IDS, _HARDEST_IN_SPRINT = tuple("0123"), 2_100  # An id's first digit sets a quarter of the puzzles aside.


class Entry(NamedTuple):
    """Enough about a shipped puzzle to choose it. Its table is not read until it is chosen."""

    id: str
    rating: int
    tags: frozenset[str]  # its goal and its themes
    text: str


class Wish(NamedTuple):
    variant: Variant
    tag: str | None = None  # a goal or a theme


def set_file(variant: Variant) -> Traversable:
    return files("bot.puzzles") / "sets" / f"{variant.id}.txt"


@cache
def set_of(variant: Variant) -> list[Entry]:
    entries = []
    for text in set_file(variant).read_text("ascii").splitlines():
        rating, goal, themes, position, _ = text.split("|")
        entries.append(Entry(id_of(position), int(rating), _tags(goal, themes), text))
    return entries


def shipped() -> list[Entry]:
    return [entry for variant in PUZZLE_VARIANTS.values() for entry in set_of(variant)]


def first_release() -> list[Entry]:
    return set_of(DEFAULT_VARIANT)[:_FIRST_RELEASE]


@cache
def _tags(goal: str, themes: str) -> frozenset[str]:
    return frozenset([goal, *themes.split()])


@cache
def _dailies() -> list[Entry]:
    return sorted(entry for entry in first_release() if entry.rating in _DAILY_RATINGS)[:_DAILIES]


def daily_puzzle(day: date) -> Puzzle:
    return read_puzzle(_dailies()[day.toordinal() % _DAILIES].text)


@cache
def _easiest_first(variant: Variant, *, for_sprints: bool) -> list[Entry]:
    """A rated puzzle must be new to its player, so dailies and sprints have puzzles of their own."""
    dailies = {entry.id for entry in _dailies()} if variant is DEFAULT_VARIANT else set()
    has_sprints = nearest_with_puzzles(variant) is variant
    entries = (entry for entry in set_of(variant) if (has_sprints and _suits_sprint(entry)) == for_sprints)
    return sorted((entry for entry in entries if entry.id not in dailies), key=attrgetter("rating"))


def _suits_sprint(entry: Entry) -> bool:
    is_quick = entry.rating <= _HARDEST_IN_SPRINT and not entry.tags.isdisjoint(LIMITED)
    return is_quick and entry.id.startswith(_SPRINT_IDS)


def sprint_puzzles(variant: Variant) -> list[Entry]:
    """Easiest first."""
    return _easiest_first(variant, for_sprints=True)


@cache
def _on_offer(wish: Wish) -> list[Entry]:
    rated = _easiest_first(wish.variant, for_sprints=False)
    return [entry for entry in rated if wish.tag is None or wish.tag in entry.tags]


def nearest_with_puzzles(variant: Variant) -> Variant:
    """Whose puzzles suit someone who is playing that game."""
    return next((each for each in PUZZLE_VARIANTS.values() if each.staircase == variant.staircase), DEFAULT_VARIANT)


def wish_for(kind: str | None, playing: Variant = DEFAULT_VARIANT) -> Wish:
    """`kind` is one of KINDS. A goal or a theme comes from the game being played, if that game has any such puzzle."""
    if kind in PUZZLE_VARIANTS:
        return Wish(PUZZLE_VARIANTS[kind])
    wishes = (Wish(variant, kind) for variant in (nearest_with_puzzles(playing), *PUZZLE_VARIANTS.values()))
    return next(wish for wish in wishes if _on_offer(wish))


def starters(wish: Wish, number: int, had: Container[str]) -> list[Entry]:
    """The choices for a player's rated puzzle of that number, counted from 0. There are none after the first few."""
    if number >= len(STARTER_RATINGS) or wish.tag not in (None, turning_up_goal(wish.variant)):
        return []
    return [entry for entry in _on_offer(wish) if entry.rating == STARTER_RATINGS[number] and entry.id not in had]


def in_turn(variant: Variant, number: int, rating: float, had: Container[str], *, other_games: bool) -> Wish:
    """The goal or theme whose turn it is. If it has no puzzle left near this rating, any puzzle will do."""
    turns = [wish for tag in _TURNS if _on_offer(wish := Wish(variant, tag))]
    if other_games:
        turns += [Wish(it) for it in PUZZLE_VARIANTS.values() if it != variant and nearest_with_puzzles(it) == variant]
    wish = turns[number % len(turns)]
    is_fair = any(abs(entry.rating - rating) <= _NEAR for entry in _either_side(wish, rating, had, 1))
    return wish if is_fair else Wish(variant)


def shortlist(rating: float, wish: Wish, had: Container[str], rng: random.Random) -> list[Entry]:
    """A few puzzles whose first rating is near this one. Tries change ratings, so `nearest` makes the choice."""
    near = list(_either_side(wish, rating, had, _EITHER_SIDE))
    return rng.sample(near, min(len(near), _SHORTLIST))


def _either_side(wish: Wish, rating: float, had: Container[str], most: int) -> Iterator[Entry]:
    offered = _on_offer(wish)
    middle = bisect_left(offered, rating, key=attrgetter("rating"))
    for side in (range(middle - 1, -1, -1), range(middle, len(offered))):
        yield from itertools.islice((offered[at] for at in side if offered[at].id not in had), most)


def nearest(entries: Iterable[Entry], rating: float, tried: Mapping[str, float]) -> Entry:
    """`tried` holds the present rating of each puzzle that has been tried."""
    return min(entries, key=lambda entry: abs(tried.get(entry.id, entry.rating) - rating))


def fresh_puzzle(seed: str, wish: Wish) -> Puzzle:
    """A new puzzle, from games that the shipped sets were not made from."""
    is_theme = wish.tag in list(Theme)
    goal = Goal(wish.tag) if wish.tag and not is_theme else turning_up_goal(wish.variant)
    found = (each for game in itertools.count() for each in puzzles_in(f"fresh-{seed}-{game}", goal, wish.variant))
    return next(puzzle for puzzle in found if not is_theme or wish.tag in puzzle.themes)
