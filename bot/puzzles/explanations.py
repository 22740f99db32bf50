"""A puzzle in words: its task, why a move missed, and why a solution works. Every claim is found by playing it out."""

from collections.abc import Sequence
from contextlib import suppress

from bot.coach.reasons import why, why_it_wins
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.notation.steps import step_label
from bot.puzzles.goals import left_to_turn_up, ways_to
from bot.puzzles.judging import State, chance_after, judge
from bot.puzzles.puzzle import Goal, Puzzle, card_moves
from bot.search.habits import plain_steps
from bot.search.lines import line_of, steps_in
from bot.search.position import Position, position_of
from bot.search.steps import Step, Steps
from bot.search.ways import TooLong, Ways, turning_up, winning
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

_NEXT_CARD, _FARTHEST = Ways(turning_up, 5_000), 12
_WINS = Ways(winning, 5_000)
_TURNING_UP = (Goal.RESERVE, Goal.FACE_DOWN)


def task_of(puzzle: Puzzle) -> Message:
    """What the player is asked to do."""
    if puzzle.goal is Goal.WIN:
        return msg("**Win from here.** The tempting move loses.")
    if puzzle.goal is Goal.ONLY_MOVE:
        return msg("**Find the one move that keeps the win.** It plays a card from the stock or the reserve.")
    if puzzle.goal is Goal.BETTER and puzzle.table.reserve:
        return msg("**Find the best way to turn up the next reserve card.** It may not be the shortest.")
    if puzzle.goal is Goal.BETTER:
        return msg("**Find the best way to turn up a face-down card.** It may not be the shortest.")
    if puzzle.goal is Goal.HOME:
        return plural(
            "**Send {card} home in {count} card move.** Draws are free.",
            "**Send {card} home in {count} card moves.** Draws are free.",
            puzzle.length,
            card=puzzle.card,
        )
    if puzzle.goal is Goal.CLEAR:
        return plural(
            "**Clear the reserve in {count} card move.** Draws are free.",
            "**Clear the reserve in {count} card moves.** Draws are free.",
            puzzle.length,
        )
    if puzzle.goal is Goal.FACE_DOWN:
        return plural(
            "**Turn up a face-down card in {count} card move.** Draws are free.",
            "**Turn up a face-down card in {count} card moves.** Draws are free.",
            puzzle.length,
        )
    return plural(
        "**Turn up the next reserve card in {count} card move.** Draws are free.",
        "**Turn up the next reserve card in {count} card moves.** Draws are free.",
        puzzle.length,
    )


def why_it_works(puzzle: Puzzle) -> Message:
    """The reason for the puzzle's own solution. Where a win is at stake, also the tempting move, and why that loses."""
    if puzzle.goal is Goal.WIN:
        return lines(joined([why_it_wins(puzzle.table.view(), puzzle.line), _routine(puzzle)]), _tempting_move(puzzle))
    if puzzle.goal is Goal.BETTER or (puzzle.goal in _TURNING_UP and puzzle.length > 1):
        return why(puzzle.table.view(), puzzle.line).words
    return why_solved(puzzle)


def why_solved(puzzle: Puzzle) -> Message:
    """What is said after any solution, which need not be the puzzle's own: why it stops early, and its trap."""
    if puzzle.goal is Goal.ONLY_MOVE:
        return lines(msg("Any other card from the stock or the reserve would have lost."), _tempting_move(puzzle))
    return lines(_routine(puzzle), _tempting_move(puzzle)) if puzzle.goal is Goal.WIN else NOTHING


def _routine(puzzle: Puzzle) -> Message:
    if puzzle.table.variant.reserve:
        return msg("With the reserve gone, ordinary moves win from there.")
    return msg("With every card face up, ordinary moves win from there.")


def _stuck(table: Table) -> Message:
    if table.reserve:
        return msg("Now no moves can turn up a reserve card.")
    return msg("Now no moves can turn up a face-down card.")


def _tempting_move(puzzle: Puzzle) -> Message:
    """The most tempting first move that is proved to lose, if there is one."""
    table, position = puzzle.table, position_of(puzzle.table)
    for step in plain_steps(position):
        line = line_of(position, [step])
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
    before = position_of(table.play_all(earlier))
    solution: Steps = ()
    if puzzle.goal is Goal.BETTER:
        outcome = _what_is_kept(puzzle, line, missed)
    elif puzzle.limit:
        with suppress(TooLong):
            solution = ways_to(puzzle).within(before, puzzle.limit - card_moves(earlier)) or ()
        outcome = _how_far(puzzle, missed, puzzle.limit - card_moves(line))
    elif puzzle.goal is Goal.ONLY_MOVE:
        outcome = _why_lost(missed)  # What it spoils would name the one right card.
    else:
        solution, outcome = _rest_of_line(puzzle, before), _why_lost(missed)
    spoiled = _what_it_spoils(before, position_of(missed), solution)
    is_wasted = solution and not spoiled
    return joined([msg("This move isn't needed.") if is_wasted else spoiled, outcome])


def _what_is_kept(puzzle: Puzzle, line: Sequence[Move], table: Table) -> Message:
    if left_to_turn_up(table) == left_to_turn_up(puzzle.table):
        return _stuck(table)
    return msg("That keeps a chance of {chance:.0%}, and there is a better plan.", chance=chance_after(puzzle, line))


def _how_far(puzzle: Puzzle, table: Table, left: int) -> Message:
    """Play beyond the next card that turns up depends on hidden cards, so other goals get no distance."""
    position, last_move = position_of(table), msg("That was your last card move.")
    if puzzle.goal not in _TURNING_UP:
        return msg("The moves that you have left aren't enough.") if left else last_move
    if _NEXT_CARD.is_dead_end(position):
        return _stuck(table)
    if not left:
        return msg("That was your last card move, and the reserve is as it was.") if table.reserve else last_move
    way = None
    with suppress(TooLong):
        way = _NEXT_CARD.shortest(position, _FARTHEST)
    if not way:
        return msg("The moves that you have left aren't enough.")
    if table.reserve:
        return plural(
            "The next reserve card is now {count} card move away, and you have {left} left.",
            "The next reserve card is now {count} card moves away, and you have {left} left.",
            len(way),
            left=left,
        )
    return plural(
        "The nearest face-down card is now {count} card move away, and you have {left} left.",
        "The nearest face-down card is now {count} card moves away, and you have {left} left.",
        len(way),
        left=left,
    )


def _why_lost(table: Table) -> Message:
    """Names the lowest card that stays out whatever is played."""
    position = position_of(table)
    if stuck := _WINS.cards_stuck(position):
        return msg("Now no line wins: {card} can never go home.", card=position.card(min(stuck)))
    return msg("Now no line wins.")


def _rest_of_line(puzzle: Puzzle, position: Position) -> Steps:
    """The rest of the puzzle's own solution from this position, or nothing if the player had left that solution."""
    start = position_of(puzzle.table)
    line = tuple(steps_in(start, puzzle.line))
    along = (each.drawn_out() for each in start.along(line))
    return next((line[at:] for at, each in enumerate(along) if each == position.drawn_out()), ())


def _what_it_spoils(right: Position, wrong: Position, solution: Steps) -> Message:
    """Plays the solution on both tables, until a step of it fails on the wrong table."""
    for step in solution:
        under = right.footing(step)
        same = [each for each in wrong.steps() if each.card == step.card and wrong.footing(each) == under]
        if not same:
            return _obstacle(wrong, step, under)
        right, wrong = right.after(step), wrong.after(same[0])
    return NOTHING


def _obstacle(position: Position, step: Step, under: int | None) -> Message:
    card, piles = position.card(step.card), position.tableau
    if under is not None and not any(pile.endswith(bytes([under])) for pile in piles):
        if any(under in pile for pile in piles):
            return msg("This covers {card}, which the solution builds on.", card=position.card(under))
        return msg("The solution needs {card} on the tableau, to build on.", card=position.card(under))
    if step.from_talon and step.card in position.talon and step.card not in position.in_reach():
        return msg("This leaves {card} out of the draws' reach when the solution needs it.", card=card)
    return msg("This takes away the solution's move for {card}.", card=card)
