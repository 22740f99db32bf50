"""Proves a puzzle with rules of its own, for one deck, and a search with no pruning.

A draw is a move like any other, piles keep their places, and two states are the same only if every card lies alike.
That proves what can't be done. What can is shown by a line, which the engine replays.
"""

from typing import NamedTuple

from bot.engine.moves import DRAW
from bot.puzzles.puzzle import Goal
from bot.search.solver import solve

FLOODS = 1_500, 8_000, 100_000  # states; a move that is safe uses all that it is given


class State(NamedTuple):
    """A card is `13 * suit + rank`, with ranks counted from the base. Suits 1 and 2 are red."""

    piles: tuple
    reserve: tuple
    waste: tuple
    stock: tuple
    homes: tuple  # how many of each suit


_RED = [card // 13 in (1, 2) for card in range(52)]
_FITS = [{card for card in range(52) if (card + 1 - top) % 13 == 0 and _RED[card] != _RED[top]} for top in range(52)]


def state_of(table):
    def numbers(cards):
        return tuple(13 * card.suit + (card.rank - table.base) % 13 for card in cards)

    piles, homes = tuple(map(numbers, table.tableau)), tuple(heights[0] for heights in table.foundations)
    return State(piles, numbers(table.reserve), numbers(table.waste), numbers(table.stock), homes)


def drawn(state):
    piles, reserve, waste, stock, homes = state
    if not stock:
        waste, stock = (), waste
    return State(piles, reserve, waste + stock[:3], stock[3:], homes)


def _with(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


def _lifted(state):
    """Each run that could be picked up, where it is from, and the state without it."""
    piles, reserve, waste, stock, homes = state
    wanted = {13 * suit + height for suit, height in enumerate(homes) if height < 13}
    wanted = wanted.union(*(_FITS[pile[-1]] if pile else range(52) for pile in piles))
    if reserve and reserve[-1] in wanted:
        yield reserve[-1:], "r", (piles, reserve[:-1], waste, stock, homes)
    if waste and waste[-1] in wanted:
        yield waste[-1:], "w", (piles, reserve, waste[:-1], stock, homes)
    for at, pile in enumerate(piles):
        for cut, card in enumerate(pile):
            if card in wanted:
                left, rest = (pile[:cut], reserve) if cut else (reserve[-1:], reserve[:-1])
                yield pile[cut:], at, (_with(piles, at, left), rest, waste, stock, homes)
    for suit, height in enumerate(homes):
        if height and (card := 13 * suit + height - 1) in wanted:
            yield (card,), "f", (piles, reserve, waste, stock, _with(homes, suit, height - 1))


def card_moves(state):
    """(source, target, the state after) for every move of cards."""
    for run, source, (piles, reserve, waste, stock, homes) in _lifted(state):
        suit, rank = divmod(run[0], 13)
        if len(run) == 1 and source != "f" and homes[suit] == rank:
            yield source, "f", State(piles, reserve, waste, stock, _with(homes, suit, rank + 1))
        for at, pile in enumerate(piles):
            if at != source and (not pile or run[0] in _FITS[pile[-1]]):
                yield source, at, State(_with(piles, at, pile + run), reserve, waste, stock, homes)


def _with_draws(states, met):
    """These states, and all that drawing leads to, less those already met."""
    for state in states:
        while state not in met:
            met.add(state)
            yield state
            state = drawn(state)


def turns_up_within(start, moves, take_backs=True):
    met, states = set(), [start]
    for _ in range(moves):
        made = (move for state in _with_draws(states, met) for move in card_moves(state))
        states = [end for source, _, end in made if take_backs or source != "f"]
        if any(len(state.reserve) < len(start.reserve) for state in states):
            return True
    return False


def reachable(start):
    met, waiting = set(), [start]
    while waiting:
        for state in _with_draws([waiting.pop()], met):
            yield state
            waiting += [end for _, _, end in card_moves(state)]


def is_lost(start, most):
    """Whether every state that play can reach has been met, and none is a win. It gives up at `most` states."""
    met, waiting = set(), [start]
    while waiting and len(met) < most:
        for state in _with_draws([waiting.pop()], met):
            waiting += (ends := [end for _, _, end in card_moves(state)])
            if any(sum(each.homes) == 52 for each in (state, *ends)):
                return False
    return not waiting


def tempting_moves(start):
    """The states after each move that gains something at once: home first, then off the reserve or a whole pile."""
    ranked = []
    for state in _with_draws([start], set()):
        for source, target, end in card_moves(state):
            if source == "w":
                ranked.append((2 if target == "f" else 4, end))
            elif state is start and source != "f":
                left = end.piles[source][-1:] if source != "r" else ()
                if target == "f":
                    ranked.append((0, end))
                elif len(end.reserve) < len(start.reserve) or not left:
                    ranked.append((1, end))
                elif end.homes[left[0] // 13] == left[0] % 13:
                    ranked.append((3, end))
    return [end for _, end in sorted(ranked)]


def flaw_in(puzzle):
    """What is wrong with the puzzle, or None."""
    table, start = puzzle.table, state_of(puzzle.table)
    end = table.play_all(puzzle.line)
    if not table.stock_seen:
        return "its stock is unseen"
    if puzzle.goal is Goal.RESERVE:
        if not 0 < len(end.reserve) == len(table.reserve) - 1:
            return "its line doesn't turn up a card"
        moves = sum(move != DRAW for move in puzzle.line)
        return "it can be done in fewer moves" if turns_up_within(start, moves - 1) else None
    if len(table.reserve) > 2:
        return "the order of its reserve can't be known"
    if end.reserve or not end.play_all(solve(end, seconds=10).line).won:
        return "its line doesn't lead to a win"
    loses = any(is_lost(state, most) for most in FLOODS for state in tempting_moves(start))
    return None if loses else "no tempting move loses"
