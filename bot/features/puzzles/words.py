"""Words about puzzles that several screens share."""

from bot.notation.verbs import PUZZLE_THEMES
from bot.play.context import Context
from bot.play.display.offers import Offer
from bot.play.display.phrases import dotted
from bot.play.screens import Board
from bot.puzzles.explanations import task_of
from bot.puzzles.puzzle import Goal, Puzzle
from bot.store.puzzles import DAILY_TRIES, Attempt
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

_HOW = {
    Goal.RESERVE: msg("To do that, play the reserve's top card, or empty a pile."),
    Goal.FACE_DOWN: msg("To do that, move all the face-up cards off it."),
}


def asking(context: Context, puzzle: Puzzle, board: Board, *, is_newcomer: bool) -> Message:
    """The task, with what a player needs to know to start on it."""
    is_at_start = board.view.tableau == puzzle.table.tableau
    how = _HOW.get(puzzle.goal, NOTHING) if is_newcomer and is_at_start else NOTHING
    sees_labels = is_newcomer and not context.request.on_page  # On the page, a player moves the cards themselves.
    runs = next(filter(None, map(_run_label, board.moves)), NOTHING) if sees_labels else NOTHING
    return lines(task_of(puzzle), how, runs)


def _run_label(offer: Offer) -> Message:
    """Explains the `+2` in `t1 9♣ +2 → t3`. It is said of the first such move listed, which need not be a good move."""
    move = offer.move
    if move.count == 1:
        return NOTHING
    return plural(
        "In a move's name, **{card} +{count}** means {card} and the card on it.",
        "In a move's name, **{card} +{count}** means {card} and the {count} cards on it.",
        move.count - 1,
        card=offer.card,
    )


def with_moves_made(name: Message, puzzle: Puzzle, made: int) -> Message:
    """A heading such as `Puzzle · 1 of 3 card moves`."""
    if not puzzle.limit:
        return name
    return dotted(name, plural("{made} of {count} card move", "{made} of {count} card moves", puzzle.limit, made=made))


def themes_in(puzzle: Puzzle) -> Message:
    names = joined([PUZZLE_THEMES[theme] for theme in puzzle.themes], ", ")
    return msg("Themes: {themes}", themes=names) if names else NOTHING


def squares(attempt: Attempt) -> str:
    """The tries at a daily puzzle as coloured squares, which spoil nothing."""
    misses = attempt.solved_on - 1 if attempt.solved_on else min(attempt.tries, DAILY_TRIES)
    return ("🟥" * misses + "🟩" * bool(attempt.solved_on)).ljust(DAILY_TRIES, "⬛")


def streak_words(days: int) -> Message:
    return plural("🔥 {count:,} day in a row", "🔥 {count:,} days in a row", days) if days else NOTHING


def best_sprint_words(solved: int) -> Message:
    return msg("⏱️ Best sprint: **{solved}**", solved=solved) if solved else NOTHING
