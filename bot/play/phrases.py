"""Words and buttons that several replies share."""

from bot.engine.variants import VARIANTS
from bot.notation.describe import counted
from bot.play.days import day_number
from bot.play.replies import Choice, Tone
from bot.store.records import Origin, Result

SHOW_TABLE = Choice("Show my table", "table")
FIRST_GAMES = (Choice("Deal Canfield", "new canfield", Tone.PRIMARY), Choice("Deal Quadruple", "new quadruple"))


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def title(result: Result) -> str:
    """`Canfield`, `Daily 12, Canfield` or `Canfield, practice`."""
    name = VARIANTS[result.variant].name
    if result.day:
        return f"Daily {day_number(result.day)}, {name}"
    return f"{name}, practice" if result.origin == Origin.PRACTICE else name


def cards_home(result: Result) -> str:
    return f"{result.home} of {VARIANTS[result.variant].cards} home"


def outcome(result: Result) -> str:
    """`won in 120 moves, 4:05, unaided` or `resigned with 9 of 52 home, 31 moves, 1:10`."""
    effort = f"{counted(result.moves, 'move')}, {clock(result.active_ms)}"
    if result.won:
        return f"won in {effort}, {'assisted' if result.assisted else 'unaided'}"
    return f"{result.status} with {cards_home(result)}, {effort}"


def page_count(entries: int, page_size: int) -> int:
    return max(1, -(-entries // page_size))


def page_turners(command: str, page: int, pages: int) -> list[Choice]:
    if pages == 1:
        return []
    return [
        Choice("Previous", f"{command} {max(1, page - 1)}", enabled=page > 1),
        Choice("Next page", f"{command} {page + 1}", enabled=page < pages),
    ]
