"""Finding puzzles. The same seed always gives the same puzzles."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.engine.cards import ACE
from bot.engine.variants import Variant
from bot.puzzles.games import GamePoint, dealt, moment_at, played_from
from bot.puzzles.goals import turning_up_goal
from bot.puzzles.made_up import Size, made_up_table, tight_endings
from bot.puzzles.puzzle import Goal, Puzzle
from bot.puzzles.rating import STARTER_RATINGS, Choice, first_rating, subtlety
from bot.puzzles.themes import with_needed_themes
from bot.search.habits import plain_steps
from bot.search.limit import Limit
from bot.search.lines import line_of
from bot.search.position import Position
from bot.search.solver import Verdict, find_win
from bot.search.steps import Steps
from bot.search.ways import TooLong, Ways, clearing, making_progress, making_routine, sending_home, turning_up, winning

_ROOM = 5_000  # positions
_LONGEST = {Goal.HOME: 6, Goal.CLEAR: 7}  # card moves
_LONGEST_OTHERWISE, _LONGEST_WITH_MANY_DECKS = 9, 4
_KNOWN_RESERVE = 2  # The top card shows, and the card under it is known by elimination.
_LOSSES = Ways(winning, 300)  # A larger dead end is too hard for a player to see through.
_TALLEST = 13  # cards in a pile. A picture folds a taller pile.
_CHOICES = range(3, 21)  # first moves
_STARTERS_CHOICES = range(3, 6)  # so that each has a button
_STARTER = Size(hidden=3, stock=8, built=3)
_WITH_MANY_DECKS = {Goal.RESERVE: Size(hidden=36, stock=42, built=45), Goal.HOME: Size(hidden=30, stock=24, built=8)}
_STOCK_IN_PICTURE = range(9, 25)  # cards


def puzzles_in(seed: str, goal: Goal, variant: Variant) -> Iterator[Puzzle]:
    """The puzzles in one game. There is at most one between two cards that turn up, so that no two are alike."""
    rng, used = random.Random(seed), set[int]()
    for moment in _moments(f"{goal}-{seed}", goal, variant):
        position = moment.position.drawn_out()
        is_readable = max(map(len, position.tableau)) <= _TALLEST and len(position.steps()) in _CHOICES
        with suppress(TooLong):
            if position.left_to_turn_up not in used and is_readable and (puzzle := _puzzle_at(moment, goal, rng)):
                used.add(position.left_to_turn_up)
                yield puzzle
                if goal is Goal.ONLY_MOVE:
                    return


def starters_in(seed: str, variant: Variant) -> Iterator[Puzzle]:
    """A newcomer's puzzle, if this seed gives one: a single move, two moves, or two moves of which one moves a run."""
    moment = moment_at(made_up_table(variant, _STARTER, f"starter-{seed}", base=ACE))  # as everyone expects
    position, ways = moment.position, Ways(turning_up, _ROOM)
    steps = position.steps()
    if len(steps) not in _STARTERS_CHOICES or not (way := ways.shortest(position, 2)) or subtlety(position, way):
        return
    if len(ways.first_steps(position, len(way))) > 1:
        return
    if len(way) == 1 and any(step.from_home or step.draws for step in steps):
        return  # The very first puzzle offers only moves that anyone knows.
    shows_run = any(step.source >= 0 and step.place < len(position.tableau[step.source]) - 1 for step in steps)
    if len(way) == 2 or not shows_run:
        rating = STARTER_RATINGS[len(way) - 1 + shows_run]
        yield replace(_finished(turning_up_goal(variant), moment, way, []), rating=rating)


def _moments(seed: str, goal: Goal, variant: Variant) -> Iterable[GamePoint]:
    if variant.decks > 1:
        table = made_up_table(variant, _WITH_MANY_DECKS[goal], seed)
        return [moment_at(table)] if len(table.waste) in _STOCK_IN_PICTURE else []
    if goal is Goal.ONLY_MOVE:
        return map(moment_at, tight_endings(variant, seed, _LOSSES))
    game = list(played_from(dealt(variant, seed)))
    if goal is Goal.CLEAR:
        return [moment for moment in game if len(moment.position.reserve) == _KNOWN_RESERVE]
    if goal is Goal.WIN:
        return _before_the_loss(game)
    return [moment for moment in game if moment.position.left_to_turn_up > 1]


def _before_the_loss(game: Sequence[GamePoint]) -> list[GamePoint]:
    """In an ending that the player loses, the moment just before the move that lost it."""
    ending = [moment for moment in game if moment.position.left_to_turn_up <= _KNOWN_RESERVE]
    if not ending or not _LOSSES.is_dead_end(ending[-1].position.drawn_out()):
        return []
    alive = (each for each in reversed(ending) if not _LOSSES.is_dead_end(each.position.drawn_out()))
    return list(islice(alive, 1))


def _puzzle_at(moment: GamePoint, goal: Goal, rng: random.Random) -> Puzzle | None:
    """None unless the moment makes a good puzzle. Raises TooLong."""
    if goal is Goal.WIN:
        return _win_at(moment)
    if goal is Goal.ONLY_MOVE:
        return _only_move_at(moment)
    if goal is Goal.HOME:
        cards = _near_home(moment.position)
        return _shortest_way_at(moment, goal, Ways(sending_home(rng.choice(cards)), _ROOM)) if cards else None
    return _shortest_way_at(moment, goal, Ways(clearing if goal is Goal.CLEAR else turning_up, _ROOM))


def _near_home(position: Position) -> list[int]:
    """The cards in sight that are at most two cards from their turn. No copy of them is home."""
    in_sight = b"".join((*position.tableau, position.talon))
    highest = {card % 4: card for card in sorted(position.wanted)}
    return [card for top in highest.values() for card in range(top, top + 12, 4) if card in in_sight]


def _shortest_way_at(moment: GamePoint, goal: Goal, ways: Ways) -> Puzzle | None:
    position = moment.position.drawn_out()
    longest = _LONGEST_WITH_MANY_DECKS if position.variant.decks > 1 else _LONGEST.get(goal, _LONGEST_OTHERWISE)
    way = ways.shortest(position, longest)
    if not way or len(way) < (3 if goal in _LONGEST else 2):
        return None
    first = _choice(ways, position, len(way))
    if 3 * first.traps < 2 * first.moves:
        return None
    solutions = list(ways.every_way(position, len(way)))
    if goal is Goal.HOME and any(step.turns_up for each in solutions for step in each[:-1]):
        return None  # The player would have to guess at a hidden card.
    way = min(solutions, key=partial(subtlety, position))  # A puzzle is as hard as its plainest solution.
    if all(step.goes_home for step in way[len(way) > 3 :]) and len(way) > 2:
        return None  # It is only a count up the foundations.
    later = [_choice(ways, each, len(way) - made) for made, each in enumerate(position.along(way[:-1])) if made]
    return _finished(goal, moment, way, [first, *later])


def _choice(ways: Ways, position: Position, length: int) -> Choice:
    moves = len(position.steps())
    return Choice(moves, moves - len(ways.first_steps(position, length)))


def _win_at(moment: GamePoint) -> Puzzle | None:
    position = moment.position.drawn_out()
    if not any(_LOSSES.is_dead_end(position.after(step)) for step in plain_steps(position)[:1]):
        return None
    way = Ways(making_routine, _ROOM).shortest(position, _LONGEST_OTHERWISE)
    if not way or len(way) < 2:
        return None
    choices = []
    for now, right in zip(position.along(way), way, strict=False):
        # With no limit on moves, a split or a take-back that leads nowhere is neither right nor wrong.
        others = set(plain_steps(now)) - {right}
        choices.append(Choice(len(others) + 1, sum(_LOSSES.is_dead_end(now.after(step)) for step in others)))
    return _finished(Goal.WIN, moment, way, choices)


def _only_move_at(moment: GamePoint) -> Puzzle | None:
    """Moves among the piles and foundations can mostly be reversed, so the choice is of the next card to play."""
    position = moment.position
    choices = [step for step in position.steps() if step.from_talon or step.turns_up]
    if len(choices) not in _CHOICES:
        return None
    way = tuple(islice((step for step in choices if not _LOSSES.is_dead_end(position.after(step))), 2))
    if len(way) != 1 or not (way[0].from_talon or way[0].from_reserve):
        return None
    if find_win(position.after(*way), Limit(positions=_ROOM))[0] is not Verdict.WINNABLE:
        return None
    rivals = (each for each in Ways(making_progress, _ROOM).to_every_end(position) if each[-1].card != way[0].card)
    if not all(_LOSSES.is_dead_end(position.after(*each)) for each in rivals):
        return None
    return _finished(Goal.ONLY_MOVE, moment, way, [Choice(len(choices), len(choices) - 1)])


def _finished(goal: Goal, moment: GamePoint, way: Steps, choices: Sequence[Choice]) -> Puzzle:
    position = moment.position.drawn_out()
    rating = first_rating(goal, position, way, choices)
    return with_needed_themes(Puzzle(goal, moment.table(), line_of(position, way), rating, ()))
