"""What /stats says about puzzles."""

from collections.abc import Sequence

from bot.days import best_daily_streak, daily_streak, day_of
from bot.features.puzzles.words import best_sprint_words
from bot.notation.verbs import PUZZLE_THEMES
from bot.play.context import Context
from bot.play.display.phrases import dotted
from bot.play.screens import Action, Note
from bot.store.puzzles import Rated
from bot.text.messages import NOTHING, Message, lines, msg, plural

_SPARKS = "▁▂▃▄▅▆▇█"
_LATELY = 20
_ENOUGH_OF_A_THEME = 3


async def _streak(context: Context) -> Message:
    """Empty until the player has solved a daily puzzle."""
    if not (days := await context.store.puzzles.days_solved(context.player)):
        return NOTHING
    streak = daily_streak(days, day_of(context.now))
    return msg("🧩 Daily puzzle streak {streak}, best {best}", streak=streak, best=best_daily_streak(days))


async def puzzle_stats(context: Context) -> Note:
    """The rating and its trend, the weakest theme with a way to practise it, the daily streak and the best sprint."""
    record, best = await context.store.puzzles.record(context.player), await context.store.sprints.best(context.player)
    weakness, practice = _weakness(record)
    return Note(lines(_rating(record), weakness, await _streak(context), best_sprint_words(best)), practice)


def _rating(record: Sequence[Rated]) -> Message:
    if not (lately := record[-_LATELY:]):
        return NOTHING
    return dotted(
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


def _weakness(record: Sequence[Rated]) -> Note:
    if not (weakest := _weakest_theme(record)):
        return Note()
    theme, results = weakest
    text = msg("Weakest theme: {theme} ({share})", theme=PUZZLE_THEMES[theme], share=_share_solved(results))
    return Note(text, [Action(msg("Practise that theme"), f"puzzle {theme}", replaces=False)])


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
