"""Every playable table is a game in one of these modes. Nothing else in the core asks which."""

from bot.play.context import Context
from bot.play.modes import daily, lesson, practice, puzzle, race, ranked, retry, trial
from bot.play.modes.mode import Mode
from bot.play.screens import Audience
from bot.store.records import Game, Result
from bot.text.messages import Message

MODES = {
    mode.origin: mode
    for mode in (
        ranked.WINNABLE,
        ranked.RANDOM,
        practice.PRACTICE,
        daily.DAILY,
        race.RACE,
        trial.TRIAL,
        retry.RETRY,
        lesson.LESSON,
        puzzle.PUZZLE,
    )
}


def mode_of(game: Game | Result) -> Mode:
    return MODES.get(game.origin, practice.PRACTICE)


def title(result: Result) -> Message:
    """`Canfield`, `Daily 12, Canfield` or `Canfield, practice`."""
    return mode_of(result).title(result)


def audience_of(context: Context, game: Game) -> Audience:
    return mode_of(game).audience(context, game)
