"""Words about puzzles, which /stats and the daily post use too."""

from collections.abc import Sequence

from bot.notation.verbs import PUZZLE_THEMES
from bot.play.display.phrases import dotted
from bot.play.screens import Action
from bot.puzzles.puzzle import Goal, Puzzle
from bot.store.puzzles import DAILY_TRIES, Attempt, Rated
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural

_SPARKS = "▁▂▃▄▅▆▇█"
_LATELY = 20
_ENOUGH_OF_A_THEME = 3


def task_of(puzzle: Puzzle) -> Message:
    if puzzle.goal is Goal.WIN:
        return msg("**Win from here.** The tempting move loses.")
    if puzzle.goal is Goal.BETTER:
        return msg("**Find the best way to turn up the next reserve card.** It may not be the shortest.")
    return plural(
        "**Turn up the next reserve card in {count} card move.** Draws are free.",
        "**Turn up the next reserve card in {count} card moves.** Draws are free.",
        puzzle.length,
    )


def themes_in(puzzle: Puzzle) -> Message:
    names = joined([PUZZLE_THEMES[theme] for theme in puzzle.themes], ", ")
    return msg("Themes: {themes}", themes=names) if names else NOTHING


def squares(attempt: Attempt) -> str:
    """The tries at a daily puzzle as coloured squares, which spoil nothing."""
    misses = attempt.solved_on - 1 if attempt.solved_on else min(attempt.tries, DAILY_TRIES)
    return ("🟥" * misses + "🟩" * bool(attempt.solved_on)).ljust(DAILY_TRIES, "⬛")


def in_stats(record: Sequence[Rated]) -> tuple[Message, list[Action]]:
    """The rating with its trend, and the weakest theme with a way to practise it."""
    if not record:
        return NOTHING, []
    lately = record[-_LATELY:]
    summary = dotted(
        msg("🧩 Puzzle rating: **{rating}**", rating=record[-1].rating),
        plural(
            "{change:+} over the last {count} puzzle",
            "{change:+} over the last {count} puzzles",
            len(lately),
            change=sum(each.change for each in lately),
        ),
        _sparkline([each.rating for each in lately]),
        _share_solved(record),
    )
    if not (weakest := _weakest_theme(record)):
        return summary, []
    theme, results = weakest
    weakness = msg("Weakest theme: {theme} ({share})", theme=PUZZLE_THEMES[theme], share=_share_solved(results))
    return lines(summary, weakness), [Action(msg("Practise that theme"), f"puzzle {theme}", replaces=False)]


def _sparkline(ratings: Sequence[int]) -> str:
    lowest, span = min(ratings), max(ratings) - min(ratings)
    return "".join(_SPARKS[(rating - lowest) * (len(_SPARKS) - 1) // span] for rating in ratings) if span else ""


def _share_solved(results: Sequence[Rated]) -> Message:
    return msg("solved {solved:,} of {tried:,}", solved=_solved(results), tried=len(results))


def _solved(results: Sequence[Rated]) -> int:
    return sum(bool(each.solved_on) for each in results)


def _weakest_theme(record: Sequence[Rated]) -> tuple[str, list[Rated]] | None:
    """The theme with the lowest share solved, and its results.

    Each theme starts with two solved out of three, the expected rate, so that a few tries don't outweigh many.
    """
    by_theme = {theme: [each for each in record if theme in each.themes.split()] for theme in PUZZLE_THEMES}
    missed = [(theme, its) for theme, its in by_theme.items() if _solved(its) < len(its) >= _ENOUGH_OF_A_THEME]
    return min(missed, key=lambda pair: (_solved(pair[1]) + 2) / (len(pair[1]) + 3), default=None)
