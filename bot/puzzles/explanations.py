"""Why a move missed, and why a solution works. Every claim is found by playing it out."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from bot.coach.knowledge import from_talon
from bot.coach.reasons import why, why_it_wins
from bot.coach.themes import footing
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.notation.steps import step_label
from bot.puzzles.judging import State, chance_after, judge
from bot.puzzles.plain import plain_steps
from bot.puzzles.puzzle import Goal, Puzzle, card_moves
from bot.puzzles.search import Search, TooLong
from bot.solver.lines import moves_of, steps_in
from bot.solver.position import RESERVE, TABLEAU, TALON, WASTE_SIZE, Position, card_of, position_of, reach_mask
from bot.solver.steps import CARD, Mover, Step, after
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

_PATIENCE, _FARTHEST = 1_500, 12
_ROUTINE = msg("With the reserve gone, ordinary moves win from there.")
_STUCK = msg("Now no moves can turn up a reserve card.")


def why_it_works(puzzle: Puzzle) -> Message:
    """The reason for the puzzle's own solution. For a `win`, also the tempting move, and why that loses."""
    if puzzle.goal is not Goal.WIN:
        return why(puzzle.table.view(), puzzle.line).words
    return lines(joined([why_it_wins(puzzle.table.view(), puzzle.line), _ROUTINE]), _tempting_move(puzzle))


def why_solved(puzzle: Puzzle) -> Message:
    """What is said after any solution, which need not be the puzzle's own: why a `win` stops early, and its trap."""
    return lines(_ROUTINE, _tempting_move(puzzle)) if puzzle.goal is Goal.WIN else NOTHING


def _tempting_move(puzzle: Puzzle) -> Message:
    """The most tempting first move that is proved to lose, if there is one."""
    table = puzzle.table
    for step in plain_steps(Mover(table.variant), position_of(table)):
        line = moves_of(table, [step])
        if (judged := judge(puzzle, (), line)).state is State.MISSED and judged.standing == len(line):
            tempting = msg("The tempting move is **{move}**.", move=step_label(table, line))
            return joined([tempting, why_missed(puzzle, line)])
    return NOTHING


def why_missed(puzzle: Puzzle, line: Sequence[Move]) -> Message:
    """For a line from the puzzle's start that ends with the miss."""
    earlier = list(line[:-1])
    while earlier and earlier[-1] == DRAW:
        earlier.pop()
    table, missed = puzzle.table, puzzle.table.play_all(line)
    mover, before = Mover(table.variant), position_of(table.play_all(earlier))
    if puzzle.goal is Goal.BETTER:
        solution, outcome = [], _what_is_kept(puzzle, line, missed)
    elif puzzle.goal is Goal.RESERVE:
        solution = Search(table.variant, puzzle.goal).within(before, puzzle.length - card_moves(earlier)) or []
        outcome = _how_far(missed, puzzle.length - card_moves(line))
    else:
        solution, outcome = _rest_of_line(puzzle, mover, before), _why_lost(missed)
    spoiled = _what_it_spoils(mover, before, position_of(missed), solution, table.base)
    is_wasted = puzzle.goal is Goal.RESERVE and not spoiled
    return joined([msg("This move isn't needed.") if is_wasted else spoiled, outcome])


def _what_is_kept(puzzle: Puzzle, line: Sequence[Move], table: Table) -> Message:
    if len(table.reserve) == len(puzzle.table.reserve):
        return _STUCK
    return msg("That keeps a chance of {chance:.0%}, and there is a better plan.", chance=chance_after(puzzle, line))


def _how_far(table: Table, left: int) -> Message:
    search, position = Search(table.variant, Goal.RESERVE, _PATIENCE), position_of(table)
    if search.dead_end(position, _PATIENCE):
        return _STUCK
    if not left:
        return msg("That was your last card move, and the reserve is as it was.")
    with suppress(TooLong):
        if way := search.shortest(position, _FARTHEST):
            return plural(
                "The next reserve card is now {count} card move away, and you have {left} left.",
                "The next reserve card is now {count} card moves away, and you have {left} left.",
                len(way),
                left=left,
            )
    return msg("The moves that you have left can't turn up a reserve card.")


def _why_lost(table: Table) -> Message:
    """Names the lowest card that stays out whatever is played."""
    ends = Search(table.variant, Goal.WIN).dead_end(position_of(table), _PATIENCE)
    out = [set(b"".join([*end[TABLEAU], end[RESERVE], end[TALON]])) for end in ends]
    if out and (stuck := set.intersection(*out)):
        return msg("Now no line wins: {card} can never go home.", card=card_of(min(stuck), table.base))
    return msg("Now no line wins.")


def _rest_of_line(puzzle: Puzzle, mover: Mover, position: Position) -> list[Step]:
    """The rest of the puzzle's own solution from this position, or nothing if the player had left that solution."""
    start = position_of(puzzle.table)
    line = list(steps_in(mover, start, puzzle.table.base, puzzle.line))
    along = accumulate(line, after, initial=start)
    return next((line[at:] for at, each in enumerate(along) if each[: TALON + 1] == position[: TALON + 1]), [])


def _what_it_spoils(mover: Mover, right: Position, wrong: Position, solution: Sequence[Step], base: int) -> Message:
    """Plays the solution on both tables, until a step of it fails on the wrong one."""
    for step in solution:
        under = footing(right, step)
        same = [each for each in mover.steps(wrong) if each[CARD] == step[CARD] and footing(wrong, each) == under]
        if not same:
            return _obstacle(mover, wrong, step, under, base)
        right, wrong = after(right, step), after(wrong, same[0])
    return NOTHING


def _obstacle(mover: Mover, position: Position, step: Step, under: int | None, base: int) -> Message:
    card, piles = card_of(step[CARD], base), position[TABLEAU]
    if under is not None and not any(pile.endswith(bytes([under])) for pile in piles):
        if any(under in pile for pile in piles):
            return msg("This covers {card}, which the solution builds on.", card=card_of(under, base))
        return msg("The solution needs {card} on the tableau, to build on.", card=card_of(under, base))
    if from_talon(step) and step[CARD] in position[TALON]:
        reach = reach_mask(len(position[TALON]), position[WASTE_SIZE], mover.variant.draw)
        if not reach >> position[TALON].index(step[CARD]) & 1:
            return msg("This leaves {card} out of the draws' reach when the solution needs it.", card=card)
    return msg("This takes away the solution's move for {card}.", card=card)
