"""Proves a puzzle with rules of its own, and a search with no pruning. It knows Canfield, with any decks, and Klondike.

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
    homes: tuple  # for each suit, the heights of its foundations, tallest first
    face_down: tuple  # for each pile; empty except in Klondike


_RED = [card // 13 in (1, 2) for card in range(52)]
_FITS = [{card for card in range(52) if (card + 1 - top) % 13 == 0 and _RED[card] != _RED[top]} for top in range(52)]
_FITS_IN_KLONDIKE = [cards if top % 13 else set() for top, cards in enumerate(_FITS)]
_ANY, _KINGS = set(range(52)), {12, 25, 38, 51}


def _number(card, table):
    return 13 * card.suit + (card.rank - table.base) % 13


def state_of(table):
    def numbers(cards):
        return tuple(_number(card, table) for card in cards)

    face_down = tuple(map(numbers, table.face_down)) if table.variant.id == "klondike" else ()
    hand = map(numbers, (table.reserve, table.waste, table.stock))
    return State(tuple(map(numbers, table.tableau)), *hand, table.foundations, face_down)


def drawn(state):
    piles, reserve, waste, stock, homes, face_down = state
    if not stock:
        waste, stock = (), waste
    return State(piles, reserve, waste + stock[:3], stock[3:], homes, face_down)


def _with(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


def _rebuilt(homes, suit, height, change):
    heights = _with(homes[suit], homes[suit].index(height), height + change)
    return _with(homes, suit, tuple(sorted(heights, reverse=True)))


def _takes(state, pile):
    if state.face_down:
        return _FITS_IN_KLONDIKE[pile[-1]] if pile else _KINGS
    return _FITS[pile[-1]] if pile else _ANY


def _lifted(state):
    """Each run that could be picked up, where it is from, and the state without it."""
    piles, reserve, waste, stock, homes, face_down = state
    wanted = {13 * suit + height for suit, heights in enumerate(homes) for height in heights if height < 13}
    wanted = wanted.union(*(_takes(state, pile) for pile in piles))
    if reserve and reserve[-1] in wanted:
        yield reserve[-1:], "r", (piles, reserve[:-1], waste, stock, homes, face_down)
    if waste and waste[-1] in wanted:
        yield waste[-1:], "w", (piles, reserve, waste[:-1], stock, homes, face_down)
    for at, pile in enumerate(piles):
        for cut, card in enumerate(pile):
            if card not in wanted:
                continue
            left, rest, under = pile[:cut], reserve, face_down
            if not cut and face_down:
                left, under = face_down[at][-1:], _with(face_down, at, face_down[at][:-1])
            elif not cut:
                left, rest = reserve[-1:], reserve[:-1]
            yield pile[cut:], at, (_with(piles, at, left), rest, waste, stock, homes, under)
    for suit, heights in enumerate(homes):
        for height in set(heights):
            if height and (card := 13 * suit + height - 1) in wanted:
                yield (card,), "f", (piles, reserve, waste, stock, _rebuilt(homes, suit, height, -1), face_down)


def card_moves(state):
    """(source, target, the state after) for every move of cards."""
    for run, source, (piles, reserve, waste, stock, homes, face_down) in _lifted(state):
        suit, rank = divmod(run[0], 13)
        if len(run) == 1 and source != "f" and rank in homes[suit]:
            yield source, "f", State(piles, reserve, waste, stock, _rebuilt(homes, suit, rank, 1), face_down)
        for at, pile in enumerate(piles):
            if at != source and run[0] in _takes(state, pile):
                yield source, at, State(_with(piles, at, pile + run), reserve, waste, stock, homes, face_down)


def _with_draws(states, met):
    """These states, and all that drawing leads to, less those already met."""
    for state in states:
        while state not in met:
            met.add(state)
            yield state
            state = drawn(state)


def hidden_in(state):
    return len(state.reserve) + sum(map(len, state.face_down))


def goal_of(puzzle):
    """A test of whether a state meets the goal, for a goal that limits the moves."""
    if puzzle.goal is Goal.HOME:
        suit, rank = divmod(_number(puzzle.card, puzzle.table), 13)
        return lambda state: state.homes[suit][0] > rank
    most_left = 0 if puzzle.goal is Goal.CLEAR else hidden_in(state_of(puzzle.table)) - 1
    return lambda state: hidden_in(state) <= most_left


def is_met_within(goal, start, moves, allows=lambda state, source, target, end: True):
    met, states = set(), [start]
    for _ in range(moves):
        states = [end for now in _with_draws(states, met) for *move, end in card_moves(now) if allows(now, *move, end)]
        if any(map(goal, states)):
            return True
    return False


def reachable(start, goes_on=lambda state: True):
    met, waiting = set(), [start]
    while waiting:
        for state in _with_draws([waiting.pop()], met):
            yield state
            waiting += [end for _, _, end in card_moves(state) if goes_on(end)]


def is_lost(start, most):
    """Whether every state that play can reach has been met, and none is a win. It gives up at `most` states."""
    met, waiting = set(), [start]
    while waiting and len(met) < most:
        for state in _with_draws([waiting.pop()], met):
            waiting += (ends := [end for _, _, end in card_moves(state)])
            if any(not any(each.piles) and not any(_in_hand(each)) for each in (state, *ends)):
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
                elif left[0] % 13 in end.homes[left[0] // 13]:
                    ranked.append((3, end))
    return [end for _, end in sorted(ranked)]


def flaw_in(puzzle):
    """What is wrong with the puzzle, or None."""
    if not puzzle.table.stock_seen:
        return "its stock is unseen"
    if puzzle.goal in (Goal.WIN, Goal.ONLY_MOVE, Goal.CLEAR) and hidden_in(state_of(puzzle.table)) > 2:
        return "the order of its reserve can't be known"
    return _flaw_in_win(puzzle) if puzzle.goal in (Goal.WIN, Goal.ONLY_MOVE) else _flaw_in_shortest_way(puzzle)


def _flaw_in_shortest_way(puzzle):
    table, start, goal = puzzle.table, state_of(puzzle.table), goal_of(puzzle)
    if goal(start) or not goal(state_of(table.play_all(puzzle.line))):
        return "its line doesn't meet the goal"
    if puzzle.goal is not Goal.CLEAR and hidden_in(state_of(table.play_all(puzzle.line[:-1]))) < hidden_in(start):
        return "its line needs a hidden card"
    moves = sum(move != DRAW for move in puzzle.line)
    return "it can be done in fewer moves" if is_met_within(goal, start, moves - 1) else None


def _flaw_in_win(puzzle):
    start, end = state_of(puzzle.table), puzzle.table.play_all(puzzle.line)
    if (end.reserve and puzzle.goal is Goal.WIN) or not end.play_all(solve(end, seconds=10).line).won:
        return "its line doesn't lead to a win"
    if puzzle.goal is Goal.WIN:
        loses = any(is_lost(state, most) for most in FLOODS for state in tempting_moves(start))
        return None if loses else "no tempting move loses"
    before, after = _in_hand(start), _in_hand(state_of(end))
    plays = (
        state
        for now in reachable(start, lambda state: _in_hand(state) == before)
        for _, _, state in card_moves(now)
        if _in_hand(state) not in (before, after)
    )
    return None if all(is_lost(state, FLOODS[1]) for state in plays) else "another card wins too"


def _in_hand(state):
    return state.reserve, state.waste + state.stock
