"""A sprint's table. It holds one puzzle, and when that ends the next puzzle takes its place."""

from collections.abc import Sequence
from dataclasses import replace

from bot.days import time_and_wait
from bot.engine.position import StartingPosition
from bot.engine.variants import Variant
from bot.features.buttons import A_PUZZLE
from bot.features.puzzles.mode import PuzzleTable, card_moves_in, puzzle_id, puzzle_json
from bot.features.puzzles.words import asking, best_sprint_words, with_moves_made
from bot.features.sprint.ladder import puzzle_number
from bot.notation.commands import Command
from bot.notation.verbs import PERIODS
from bot.play.context import Context
from bot.play.display.phrases import RULES, dotted
from bot.play.display.table import show
from bot.play.screens import Action, Role, Screen, Tone
from bot.play.tables.finding import way_back
from bot.play.tables.starting import add
from bot.puzzles.puzzle import Puzzle, read_puzzle
from bot.puzzles.supply import sprint_puzzles
from bot.store.errors import DamagedGame
from bot.store.games import Transaction
from bot.store.records import Game, Result, Status
from bot.store.sprints import Sprint
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural

SPRINT_MS = 180_000

_PUZZLES_EXPLAINED = 5  # of a player's first sprint
_NAME = msg("Sprint")
_REFUSED = (
    *("undo", "redo", "coach", "hint", "check", "follow", "back", "restart", "again"),
    *("review", "explore", "showwin", "replay", "share", "compare"),
)
_LAST_TRY = {
    Status.WON: msg("✅ **Solved.**"),
    Status.STOPPED: msg("❌ **Missed.**"),
    Status.ABANDONED: msg("Skipped."),
}


class SprintMode(PuzzleTable):
    """Every table of one sprint has the same deadline. The table's status says what became of its puzzle."""

    def title(self, result: Result) -> Message:
        return _NAME

    def objection(self, game: Game, verb: str, now: int) -> Message | Command | None:
        if verb == "resign":
            return Command("sprint", {"action": "stop"})
        if verb in ("restart", "again") and is_over(game, now):
            return Command("sprint")
        if verb in _REFUSED:
            return msg("That isn't for a sprint. `/table` goes back to your own game.")
        return None

    async def puzzle_of(self, context: Context, game: Game) -> Puzzle:
        wanted = puzzle_id(game)
        for entry in sprint_puzzles(game.variant):
            if entry.id == wanted:
                return read_puzzle(entry.text)
        raise DamagedGame(game.player, game.number)

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        await super().save_end(context, transaction, game)
        if not is_over(game, context.now):
            solved = game.status is Status.WON
            await context.store.sprints.count_try(transaction, game.player, started_at(game), solved=solved)

    async def go_on(self, context: Context, game: Game) -> Screen | None:
        if is_over(game, context.now):
            return None
        sprint = await context.store.sprints.load(game.player, started_at(game))
        return await show(context, await deal(context, sprint, game.variant, game.keys), _LAST_TRY[game.status])

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        assert screen.board
        sprint, puzzle = (
            await context.store.sprints.load(game.player, started_at(game)),
            await self.puzzle_of(context, game),
        )
        best, over = await context.store.sprints.best(game.player, before=sprint.started_at), is_over(game, context.now)
        back = await way_back(context)
        if over:  # The result takes the place of any note that a late move did nothing.
            text, actions = _result(game, sprint, best), _afterwards(context, back)
        else:
            is_new = not best and sprint.tried < _PUZZLES_EXPLAINED
            task = asking(context, puzzle, screen.board, is_newcomer=is_new) if game.playing else NOTHING
            text, actions = (
                lines(screen.text, _progress(context, game, sprint), task),
                _while_running(game, screen, back),
            )
        heading = with_moves_made(_NAME, puzzle, card_moves_in(game))
        facts = {"solved": sprint.solved, "tried": sprint.tried, "ends_at": game.deadline, "over": over}
        return replace(
            screen,
            text=text,
            board=replace(screen.board, heading=heading, deadline=None if over else game.deadline),
            actions=actions,
            details={
                "puzzle": puzzle_json(puzzle, game) | {"your_rating": None},
                "sprint": facts | {"best": max(best, sprint.solved)},
            },
        )


SPRINT = SprintMode("sprint")


def is_over(game: Game, now: int) -> bool:
    return game.status is Status.RESIGNED or now >= (game.deadline or 0)


def started_at(game: Game) -> int:
    return (game.deadline or 0) - SPRINT_MS


async def deal(context: Context, sprint: Sprint, variant: Variant, keys: Sequence[str] = ()) -> Game:
    """Saves the table of the sprint's next puzzle.

    `keys` are of the typed commands that ended the last puzzle. If one is sent again, it must not play on this puzzle.
    """
    puzzle = puzzle_number(sprint.tried, variant, f"{context.player}-{sprint.started_at}")
    game = SPRINT.new_game(
        context, StartingPosition(puzzle.table), deadline=sprint.started_at + SPRINT_MS, keys=tuple(keys)
    )

    async def start(transaction: Transaction, _: Game) -> None:
        await context.store.sprints.start(transaction, context.player, sprint)

    return await add(context, game, also=start)


def _progress(context: Context, game: Game, sprint: Sprint) -> Message:
    """The page has a clock of its own."""
    rules = msg("Solve as many as you can in three minutes. A miss costs only time.")
    score = joined(["⏱️", plural("**{count}** solved", "**{count}** solved", sprint.solved)])
    clock = msg("Time is up at {time}.", time=time_and_wait(sprint.started_at + SPRINT_MS))
    return lines(
        NOTHING if sprint.tried or game.begun else rules, dotted(score, NOTHING if context.request.on_page else clock)
    )


def _result(game: Game, sprint: Sprint, best_before: int) -> Message:
    ending = msg("⏱️ **Sprint stopped.**") if game.status is Status.RESIGNED else msg("⏱️ **Time is up.**")
    score = msg("You solved **{solved}** of {tried}.", solved=sprint.solved, tried=sprint.tried)
    best = msg("🏅 That is your best sprint yet.") if sprint.solved > best_before else best_sprint_words(best_before)
    return lines(joined([ending, score]), best)


def _while_running(game: Game, screen: Screen, back: list[Action]) -> list[Action]:
    if not game.playing:  # The bot stopped between saving one puzzle's end and dealing the next.
        return [Action(msg("Next puzzle"), "sprint", Tone.PRIMARY)]
    answers = [each for each in screen.actions if isinstance(each, Action) and each.role is Role.ADVICE]
    more = [Action(RULES, f"rules {game.variant.id}"), *back, Action(msg("Stop the sprint"), "sprint stop")]
    skip = Action(msg_as("button", "Skip"), "sprint skip", role=Role.TOOL)
    return [*answers, skip, *(replace(each, role=Role.MORE) for each in more)]


def _afterwards(context: Context, back: list[Action]) -> list[Action]:
    """A new sprint is not the first button, where a late press at the last puzzle would land."""
    board = [Action(PERIODS["sprint"], "board sprint", replaces=False)] if context.place.guild else []
    again = Action(msg("Sprint again"), "sprint", Tone.PRIMARY)
    return [A_PUZZLE, again, *(() if context.request.on_page else board), *back]
