"""A try at a puzzle. It ends on the move that meets the goal, or on the first after which the goal can't be met."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.days import day_number, run_ending
from bot.engine.moves import Move
from bot.engine.position import write_position
from bot.features.buttons import TODAYS_PUZZLE
from bot.features.puzzles.words import asking, squares, streak_words, themes_in, with_moves_made
from bot.notation.commands import Command
from bot.notation.steps import listed
from bot.play.context import Context
from bot.play.display.for_programs import table_json
from bot.play.display.phrases import NEW_GAME, RULES, STATS, dotted
from bot.play.display.plans import plan_marks
from bot.play.screens import Action, Note, Role, Screen, Tone
from bot.play.tables.finding import way_back
from bot.play.tables.mode import Mode, Stop
from bot.puzzles.explanations import why_it_works, why_missed, why_solved
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import Goal, Puzzle, id_of, read_puzzle
from bot.store.errors import DamagedGame
from bot.store.games import Transaction
from bot.store.puzzles import DAILY_TRIES, Attempt, PuzzleKind
from bot.store.records import Game, Result, Status
from bot.store.servers.members import note_played
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural
from bot.workers.pool import Busy

_AGAIN, _SHOW, _SHARE = (Command("puzzling", {"action": action}) for action in ("again", "show", "share"))
_SHOW_ME = Action(msg("Show me"), "puzzling show")
_SPRINT = Action(msg("Sprint"), "sprint")
_GIVING_UP = ("coach", "hint", "check", "resign")
_NEVER = ("redo", "follow", "back", "review", "explore", "showwin", "replay", "share", "compare")
_LONGEST_LISTED = 12


class PuzzleTable(Mode):
    """A table that holds a puzzle. A subclass says where the puzzle comes from, and what its result counts for."""

    on_record = False
    needs_seen_stock = True
    hides_hints = True

    async def puzzle_of(self, context: Context, game: Game) -> Puzzle:
        raise NotImplementedError

    async def check_moves(self, context: Context, game: Game, moves: Sequence[Move]) -> Stop | None:
        puzzle = await self.puzzle_of(context, game)
        state, standing = await context.compute(partial(judge, puzzle, game.history.moves(), moves))
        return None if state is State.OPEN else Stop(standing, Status.WON if state is State.SOLVED else Status.STOPPED)

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        await super().save_end(context, transaction, game)
        if (guild := context.place.guild) and game.begun:
            await note_played(
                context.store.database, transaction, guild, game.player, context.request.names, context.now
            )

    async def ending(self, context: Context, game: Game) -> Note:
        return Note()  # `decorate` writes the ending, because it loads the puzzle anyway.


class PuzzleMode(PuzzleTable):
    def title(self, result: Result) -> Message:
        return msg("Puzzle")

    def objection(self, game: Game, verb: str, now: int) -> Message | Command | None:
        if verb in _GIVING_UP and game.status is not Status.WON:
            return _SHOW
        if verb == "share" and game.sealed_until:
            return _SHARE
        if verb in ("restart", "again") or (verb == "undo" and not game.playing):
            return _AGAIN
        if verb == "undo":
            return msg("Moves stand in a puzzle.")
        if verb in _NEVER and game.playing:
            return msg("That isn't for puzzles. `/table` goes back to your own game.")
        if verb in (*_NEVER, *_GIVING_UP, "move") and not game.playing:
            return msg("That puzzle is over. `/puzzle` gives the next, and `/table` goes back to your own game.")
        return None

    async def puzzle_of(self, context: Context, game: Game) -> Puzzle:
        return read_puzzle((await attempt_at(context, game)).text)

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        await super().save_end(context, transaction, game)
        solved, shown = game.status is Status.WON, game.helped
        await context.store.puzzles.end_try(
            transaction, game.player, puzzle_id(game), context.now, solved=solved, shown=shown
        )

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        assert screen.board
        attempt = await attempt_at(context, game)
        puzzle, board = read_puzzle(attempt.text), screen.board
        board = replace(board, heading=_heading(attempt, puzzle, game))
        if game.playing:
            text = lines(
                asking(context, puzzle, board, is_newcomer=attempt.is_newcomer),
                NOTHING if game.begun else _stakes(attempt),
            )
            answers = [each for each in screen.actions if isinstance(each, Action) and each.role is Role.ADVICE]
            actions = [*answers, *_while_open(attempt, game, await way_back(context))]
        else:
            text = lines(
                await _verdict(context, puzzle, game), await _standing(context, attempt), _about(attempt, puzzle)
            )
            actions = _afterwards(attempt, game, await way_back(context))
        if game.helped:
            start = replace(puzzle.table.view(), hides_hints=True)
            board = replace(board, view=start, marks=plan_marks(puzzle.table, puzzle.line))
        return replace(
            screen,
            text=lines(screen.text, text),
            board=board,
            actions=actions,
            details={"puzzle": puzzle_json(puzzle, game) | {"your_rating": round(attempt.rating.value)}},
        )


def puzzle_id(game: Game) -> str:
    return id_of(write_position(game.history.table_after(0)))


def card_moves_in(game: Game) -> int:
    return game.history.save().card_moves


async def attempt_at(context: Context, game: Game) -> Attempt:
    if attempt := await context.store.puzzles.attempt(game.player, puzzle_id(game)):
        return attempt
    raise DamagedGame(game.player, game.number)


def daily_title(attempt: Attempt) -> Message:
    assert attempt.day
    return msg("Daily puzzle {number}", number=day_number(attempt.day))


def _heading(attempt: Attempt, puzzle: Puzzle, game: Game) -> Message:
    name = daily_title(attempt) if attempt.day else msg("Puzzle")
    return name if game.helped else with_moves_made(name, puzzle, card_moves_in(game))


def _stakes(attempt: Attempt) -> Message:
    if attempt.day and attempt.is_settled:
        return msg("Your result stands: {squares}", squares=squares(attempt))
    if attempt.day:
        return msg("Try {number} of {tries}.", number=attempt.tries + 1, tries=DAILY_TRIES)
    if attempt.kind == PuzzleKind.MISTAKE:
        return msg("You went wrong here in a game of your own. It isn't rated.")
    return msg("Only the first try is rated.") if attempt.is_settled else NOTHING


async def _verdict(context: Context, puzzle: Puzzle, game: Game) -> Message:
    if game.helped:
        solution = msg("**The solution:** {steps}", steps=listed(puzzle.table, puzzle.line, _LONGEST_LISTED))
        return lines(solution, await _explained(context, partial(why_it_works, puzzle)))
    if game.status is Status.WON:
        return joined([msg("✅ **Solved.**"), await _explained(context, partial(why_solved, puzzle))])
    missed = partial(why_missed, puzzle, game.history.moves())
    return joined(
        [msg("❌ **Missed.**"), await _explained(context, missed) if game.status is Status.STOPPED else NOTHING]
    )


async def _explained(context: Context, explanation: Callable[[], Message]) -> Message:
    with suppress(Busy):  # The try is already saved, so if the workers are busy it is shown without its reason.
        return await context.compute(explanation)
    return NOTHING


async def daily_result(context: Context, attempt: Attempt) -> Message:
    """The squares, and the streak that this day's puzzle brought the player to."""
    assert attempt.day
    days = await context.store.puzzles.days_solved(context.player) if attempt.solved_on else set()
    return joined([squares(attempt), streak_words(run_ending(days, attempt.day))])


async def _standing(context: Context, attempt: Attempt) -> Message:
    if attempt.day:
        left = DAILY_TRIES - attempt.tries
        tries = NOTHING if attempt.is_settled else plural("{count} try left.", "{count} tries left.", left)
        return joined([await daily_result(context, attempt), tries])
    if attempt.kind == PuzzleKind.MISTAKE:
        return msg("It won't come back.") if attempt.solved_on else msg("It will come back in a few days.")
    rating = round(attempt.rating.value)
    if attempt.tries > 1:
        return msg("Your rating stays at **{rating}**.", rating=rating)
    return msg("Your rating: **{rating}** ({change:+})", rating=rating, change=attempt.change)


def _about(attempt: Attempt, puzzle: Puzzle) -> Message:
    """The puzzle's rating and themes. Themes are hints, so they are shown only once further tries count for nothing."""
    hardness = msg("This puzzle: {rating}", rating=round(attempt.hardness or 0))
    return dotted(
        hardness if attempt.kind == PuzzleKind.RATED else NOTHING, themes_in(puzzle) if attempt.is_settled else ""
    )


def _while_open(attempt: Attempt, game: Game, back: list[Action]) -> list[Action]:
    tools = [*back, *_sharing(attempt), _SHOW_ME]
    more = [
        Action(RULES, f"rules {game.variant.id}"),
        Action(STATS, "stats"),
        *([] if attempt.day else [TODAYS_PUZZLE]),
        Action(NEW_GAME, "new"),
        Action(msg_as("button", "Resign"), "resign"),
    ]
    return [*(replace(each, role=Role.TOOL) for each in tools), *(replace(each, role=Role.MORE) for each in more)]


def _afterwards(attempt: Attempt, game: Game, back: list[Action]) -> list[Action]:
    moves_on = game.status is Status.WON or game.helped
    onward = Action(
        msg("Next puzzle"), f"puzzle {attempt.wish or ''}".strip(), Tone.PRIMARY if moves_on else Tone.PLAIN
    )
    again = Action(msg("Try again"), "puzzling again", Tone.PLAIN if moves_on else Tone.PRIMARY)
    ways = [onward] if game.status is Status.WON else [onward, again] if moves_on else [again, _SHOW_ME, onward]
    sprint = [replace(_SPRINT, role=Role.SECONDARY)] if moves_on else []
    return [*ways, *_sharing(attempt), *back, *sprint]


def _sharing(attempt: Attempt) -> list[Action]:
    share = Action(msg_as("button", "Share"), "puzzling share", Tone.GOOD, replaces=False)
    return [share] if attempt.day and attempt.is_settled else []


def puzzle_json(puzzle: Puzzle, game: Game) -> dict[str, object]:
    return {
        "id": puzzle.id,
        "variant": game.variant.id,
        "goal": puzzle.goal.value,
        "moves": puzzle.limit if puzzle.goal is Goal.RESERVE else None,
        "limit": puzzle.limit,
        "card": card.code if (card := puzzle.card) else None,
        "table": table_json(puzzle.table.view()),
        "state": (State.OPEN if game.playing else State.SOLVED if game.status is Status.WON else State.MISSED).value,
    }


PUZZLE = PuzzleMode("puzzle")
