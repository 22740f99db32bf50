"""A quick, greedy player that tries out a position against one guessed order of the reserve.

It is shown the guessed cards one at a time and never takes back a turned-up card, so it plays no better than someone
who can't see them. Nearly all of the coach's time is spent here.
"""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from bot.engine.variants import Runs, Variant
from bot.solver.building import NO_CARD, first_twins, twins_taken
from bot.solver.position import ALONE, DECK, Position, within_reach
from bot.solver.steps import (
    BRIDGE,
    LAST_HOME,
    NO_PILE,
    RESERVE_BUILD,
    RESERVE_HOME,
    TALON_BUILD,
    TALON_HOME,
    TALON_SPACE,
    TOP_HOME,
    UNCOVER,
    WHOLE_PILE,
    Step,
    after,
)

_POSITIONS_A_CARD, _POSITIONS_TO_END = 70, 60
_HORIZON = 13  # cards; in a longer reserve, what lies deeper says little about today's choice
_UNFINISHED = 0.5  # the score for clearing the reserve, but not the talon


class _Taste(NamedTuple):
    """What each step costs the greedy player; the cheapest line is tried first. Tuned for the most games won."""

    reserve_home: float
    reserve_build: float
    last_home: float
    whole_pile: float
    talon_home: float
    talon_build: float
    top_home: float
    uncover: float
    bridge: float
    takes_reserve: float  # added for building a card that the reserve's top fits on
    takes_pile: float  # or a whole pile
    nears_reserve: float  # or that is a few builds from taking the reserve's top
    nears_home: float  # added for sending home a card of the reserve top's suit
    height: float  # added for building the highest card, and in proportion for the others
    partial_credit: float  # the most that a lost playout scores, for the cards that it did turn up


_LOOSE = _Taste(-3.9, -11.5, -7.4, -8.4, 3.8, -1.4, 2.0, -4.3, -9.0, -6.9, -4.1, -2.4, -7.0, 1.4, 0.5)
_TIGHT = _Taste(-7.9, -9.8, -8.4, -8.1, -4.0, 3.2, 0.5, 0.0, 0.0, -2.7, -5.5, -1.1, -4.7, -0.9, 0.3)

_Lead = tuple[float, int, Position, Step]  # (cost, newest first, position, a step from it)
_Ways = dict[Position, tuple[Position, Step] | None]  # how each position was reached


class Playouts:
    """Remembers its searches, since playouts that guess the same first cards start alike."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._twin, self._takes = first_twins(variant), twins_taken(variant)
        self._turned_up: dict[Position, Position | None] = {}
        self._ended: dict[Position, bool] = {}
        # Where runs split and cards come back, a game whose reserve is gone is all but won.
        self._plays_to_end = variant.runs is not Runs.ANY
        self._taste = _TIGHT if self._plays_to_end else _LOOSE

    def score(self, position: Position, order: bytes) -> float:
        """1 for a win, and less the sooner it sticks. `order` is the hidden cards, as they would turn up."""
        cards = (position[1] + order)[:_HORIZON]
        done, position = self._played(position, cards)
        if done < len(cards):
            return self._taste.partial_credit * done / len(cards)
        if not self._plays_to_end or len(cards) < len(order):
            return 1
        if position not in self._ended:
            self._ended[position] = self._clears_talon(position)
        return 1 if self._ended[position] else _UNFINISHED

    def stopped_by(self, position: Position, order: bytes) -> int | None:
        """The card that it can't play: the reserve's top, if there is one, or one of these."""
        cards = (position[1] + order)[:_HORIZON]
        done, _ = self._played(position, cards)
        return cards[done] if done < len(cards) else None

    def steps(self, position: Position, order: bytes) -> Iterator[tuple[Position, Step]]:
        """How it plays those cards, with the position before each step."""
        for card in (position[1] + order)[:_HORIZON]:
            tableau, _, talon, waste, wanted = position
            came_from: _Ways = {}
            if not (reached := self._turn_up((tableau, ALONE[card], talon, waste, wanted), came_from)):
                return
            line, position = [], reached
            while way := came_from[reached]:
                line.append(way)
                reached = way[0]
            yield from reversed(line)

    def _played(self, position: Position, cards: bytes) -> tuple[int, Position]:
        """How many of the cards it plays as they turn up, and where that leaves it."""
        known = self._turned_up
        for done, card in enumerate(cards):
            tableau, _, talon, waste, wanted = position
            position = (tableau, ALONE[card], talon, waste, wanted)
            if position not in known:
                known[position] = self._turn_up(position, {})
            if (reached := known[position]) is None:
                return done, position
            position = reached
        return len(cards), position

    def _turn_up(self, position: Position, met: _Ways) -> Position | None:
        """Best first, to the step that plays the reserve's top. It lists steps itself, at twice `Mover`'s speed."""
        variant, taste, twin, takes = self._variant, self._taste, self._twin, self._takes
        draw, splits, take_backs = variant.draw, variant.runs is Runs.ANY, variant.take_backs
        top = position[1][0]
        top_pair = twin[top]
        build_cost, home_bonus = _costs_near(top, taste, twin, takes)
        leads: list[_Lead] = []
        met[position] = None
        cost, order = 0.0, 0
        for _ in range(_POSITIONS_A_CARD):
            tableau, _, talon, waste, wanted = position
            places = bytes([takes[pile[-1]] for pile in tableau])
            bottoms = bytes([twin[pile[0]] for pile in tableau])
            found: list[tuple[float, Step]] = []

            if top_pair in places:
                found.append((taste.reserve_build, (RESERVE_BUILD, top, NO_PILE, 0, places.find(top_pair), 0)))
            elif top in wanted:
                found.append((taste.reserve_home, (RESERVE_HOME, top, NO_PILE, 0, NO_PILE, 0)))

            for source, pile in enumerate(tableau):
                card = pile[-1]
                if card in wanted:
                    if len(pile) > 1:
                        step = (TOP_HOME, card, source, len(pile) - 1, NO_PILE, 0)
                        found.append((taste.top_home + home_bonus[card], step))
                    else:
                        found.append((taste.last_home, (LAST_HOME, card, source, 0, NO_PILE, 0)))
                if bottoms[source] in places and (target := places.find(bottoms[source])) != source:
                    found.append((taste.whole_pile, (WHOLE_PILE, pile[0], source, 0, target, 0)))
                if splits:
                    for index in range(1, len(pile)):
                        if pile[index - 1] in wanted and (target := places.find(twin[pile[index]])) not in (
                            -1,
                            source,
                        ):
                            found.append((taste.uncover, (UNCOVER, pile[index], source, index, target, 0)))

            for index, draws in within_reach(len(talon), waste, draw):
                card = talon[index]
                if card in wanted:
                    step = (TALON_HOME, card, NO_PILE, index, NO_PILE, draws)
                    found.append((taste.talon_home + home_bonus[card], step))
                if twin[card] in places:
                    price = build_cost[card][takes[card] in bottoms]
                    found.append((price, (TALON_BUILD, card, NO_PILE, index, places.find(twin[card]), draws)))

            if take_backs:
                for card in wanted:
                    card -= 4
                    if card >= 0 and twin[card] in places and (takes[card] == top_pair or takes[card] in bottoms):
                        found.append((taste.bridge, (BRIDGE, card, NO_PILE, 0, places.find(twin[card]), 0)))

            for price, step in found:
                order -= 1
                heappush(leads, (cost + price, order, position, step))
            while position in met:
                if not leads:
                    return None
                cost, _, before, step = heappop(leads)
                position = after(before, step)
            met[position] = before, step
            if not position[1]:
                return position
        return None

    def _clears_talon(self, position: Position) -> bool:
        """The same kind of search, once the reserve is gone. Piles that can't wrap always go home after the talon."""
        twin, takes, draw = self._twin, self._takes, self._variant.draw
        leads: list[_Lead] = []
        met = {position}
        cost, order = 0.0, 0
        for _ in range(_POSITIONS_TO_END):
            tableau, _, talon, waste, wanted = position
            if not talon:
                return True
            places = bytes([takes[pile[-1]] if pile else NO_CARD for pile in tableau])
            space = tableau.index(b"") if b"" in tableau else NO_PILE
            found: list[tuple[float, Step]] = []
            for source, pile in enumerate(tableau):
                if pile and pile[-1] in wanted:
                    step = (TOP_HOME, pile[-1], source, len(pile) - 1, NO_PILE, 0)
                    found.append((-2.5 if len(pile) > 1 else -0.7, step))
                if pile and twin[pile[0]] in places:
                    found.append((-0.3, (WHOLE_PILE, pile[0], source, 0, places.find(twin[pile[0]]), 0)))
            for index, draws in within_reach(len(talon), waste, draw):
                card, lateness = talon[index], 2.1 * index / len(talon)
                if card in wanted:
                    found.append((lateness - 8 + card / 14, (TALON_HOME, card, NO_PILE, index, NO_PILE, draws)))
                if twin[card] in places:
                    step = (TALON_BUILD, card, NO_PILE, index, places.find(twin[card]), draws)
                    found.append((lateness - 2.2 + card / 17, step))
                if space != NO_PILE:
                    found.append((lateness - 3, (TALON_SPACE, card, NO_PILE, index, space, draws)))

            for price, step in found:
                order -= 1
                heappush(leads, (cost + price, order, position, step))
            while position in met:
                if not leads:
                    return False
                cost, _, position, step = heappop(leads)
                position = after(position, step)
            met.add(position)
        return False


@cache
def _costs_near(top: int, taste: _Taste, twin: bytes, takes: bytes) -> tuple[list[tuple[float, float]], list[float]]:
    """For each card, with this one on the reserve: the costs of building it, without and with a pile that would fit
    on it, and the bonus for sending it home."""
    builds, homes = [], []
    for card in range(DECK):
        plain = taste.talon_build + taste.height * (card // 4) / 12
        chain = [takes[card]]
        while len(chain) < 4 and chain[-1] != NO_CARD:
            chain.append(takes[chain[-1]])
        between = chain.index(twin[top]) if twin[top] in chain else None
        if between == 0:
            builds.append((plain + taste.takes_reserve, plain + taste.takes_reserve))
        else:
            builds.append((plain + (taste.nears_reserve / between if between else 0), plain + taste.takes_pile))
        homes.append(taste.nears_home * 4 / (top - card) if card < top and card % 4 == top % 4 else 0)
    return builds, homes
