"""The way in for every front end: one command for one player in, one reply out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.engine.errors import Ambiguous, Refusal
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.play import (
    coach,
    daily,
    guide,
    leaderboard,
    moving,
    mydata,
    past,
    preferences,
    questions,
    review,
    starting,
    stats,
    switching,
)
from bot.play.days import now_ms
from bot.play.dealer import Dealer
from bot.play.endings import one_line
from bot.play.phrases import FIRST_GAMES
from bot.play.queueing import Queues
from bot.play.replies import Anchor, Choice, Reply, Request, anchor_of, refused
from bot.play.suggestions import Suggestion, suggest_moves
from bot.play.tables import switch_to
from bot.play.turn import Answered, OutOfDate, Turn
from bot.store.errors import Conflict, DamagedGame, StoreUnavailable
from bot.store.store import Store
from bot.workers.pool import AlreadyWaiting, Busy, Runner

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. Your game is safe: `/table` shows it."
BUSY = "I'm busy right now, so nothing was done. Try again in a moment."
_ATTEMPTS = 5


async def _agree(turn: Turn, answer: Command) -> Reply:
    question = await questions.open_question(turn, answer)
    if not question:
        return await questions.no_question(turn)
    anchor = Anchor(question.game, question.version or 0) if question.game else None
    agreed = replace(turn, consent=question, request=replace(turn.request, anchor=anchor))
    reply = await _dispatch(agreed, question.command)
    await turn.store.players.close_question(turn.player, question)
    return reply


USE_CASES: dict[str, Callable[[Turn, Command], Awaitable[Reply]]] = {
    "new": starting.new,
    "restart": starting.restart,
    "resign": starting.resign,
    "again": starting.again,
    "try": starting.try_deal,
    "undo": moving.undo,
    "redo": moving.redo,
    "table": switching.table,
    "show": switching.show_game,
    "resume": switching.resume,
    "games": switching.games,
    "hint": coach.hint,
    "check": coach.check,
    "review": review.review,
    "daily": daily.daily,
    "share": daily.share,
    "leaderboard": leaderboard.leaderboard,
    "stats": stats.stats,
    "history": past.history,
    "replay": past.replay,
    "settings": preferences.settings,
    "mydata": mydata.mydata,
    "rules": guide.rules,
    "help": guide.help_,
    "yes": _agree,
    "no": questions.decline,
}


async def _dispatch(turn: Turn, given: str | Line | Command) -> Reply:
    try:
        command = parse(given) if isinstance(given, str) else given
        if isinstance(command, Line):
            return await moving.play_line(turn, command)
        return await USE_CASES[command.verb](turn, command)
    except Ambiguous as question:
        seat = await turn.find_seat()  # tied to the table, so that two presses make one move
        readings = refused(str(question), *(Choice(reading, reading) for reading in question.readings))
        return replace(readings, anchor=anchor_of(seat.game) if seat else None)
    except Answered as answered:
        return answered.reply
    except OutOfDate as late:
        return replace(await switch_to(turn, late.seat, str(late)), ok=False)


class Service:
    def __init__(self, store: Store, dealer: Dealer, solvers: Runner, clock: Callable[[], int] = now_ms) -> None:
        self.store = store
        self._dealer, self._solvers, self._clock = dealer, solvers, clock
        self._queues = Queues()

    async def run(self, request: Request, command: str | Line | Command) -> Reply:
        """Carry out one command. Whatever it changed is committed before this returns. It never raises.

        This is the one error handler. In order: the player's mistakes, overload, the database, our own faults.
        """
        try:
            return await self._attempt(request, command)
        except Refusal as refusal:
            return refused(str(refusal))
        except AlreadyWaiting:
            return refused("I'm still working on your last request. Ask again when it has arrived.")
        except (Busy, Conflict):
            return refused(BUSY)
        except StoreUnavailable as error:
            log.error("The database is unavailable: %s", error)
            return refused(
                "I can't use my database right now, so that wasn't saved. Your game is safe: try again soon."
            )
        except Exception:
            log.exception("A command of player %d failed", request.player)
            return refused(APOLOGY)

    async def _attempt(self, request: Request, command: str | Line | Command) -> Reply:
        async with self._queues.join(request.player) as place:
            turn = Turn(request, self.store, self._dealer, self._solvers, self._clock(), place.step_aside)
            for _ in range(_ATTEMPTS):
                try:
                    return await _dispatch(turn, command)
                except Conflict:
                    continue  # another process wrote first: a typed command now plays, and a press is out of date
                except DamagedGame as damage:
                    return await self._set_aside(damage)
            raise Conflict

    async def _set_aside(self, damage: DamagedGame) -> Reply:
        log.error("Setting a game aside: %s", damage, exc_info=damage)
        await self.store.games.set_aside(damage.player, damage.number)
        text = f"Sorry: the save of game {damage.number} is damaged, so I set it aside. Other games and stats are safe."
        return refused(text, *FIRST_GAMES, Choice("My other games", "games"))

    async def awaits_answer(self, player: int) -> bool:
        """Whether a bare "yes" in a channel is meant for the bot. It may end a game, but never delete data."""
        question = await self.store.players.question(player)
        return question is not None and question.game is not None and questions.is_fresh(question, self._clock())

    async def last_word(self, request: Request, number: int) -> Reply | None:
        """One line to stand in for a game's table, if the game is over and worth remembering."""
        seat = await self.store.games.numbered(request.player, number)
        if not seat or seat.game.playing or not seat.game.begun or seat.game.sealed(self._clock()):
            return None
        return one_line(seat.game, request.name_of(request.player))

    async def suggest_moves(self, player: int, typed: str) -> list[Suggestion]:
        seat = await self.store.games.current(player)
        view = seat.game.history.table.view() if seat and seat.game.playing else None
        return await asyncio.to_thread(suggest_moves, view, typed)

    async def suggest_games(self, player: int, typed: str) -> list[Suggestion]:
        choices = switching.resume_choices(await self.store.results.unfinished(player))
        suggestions = (Suggestion(choice.label, choice.command.removeprefix("resume ")) for choice in choices)
        return [each for each in suggestions if typed.strip().lower() in each.name.lower() or typed == each.value]
