"""The way in for every front end: one command for one player in, one screen out."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from bot.notation.commands import Command, Line
from bot.play import confirm
from bot.play.calendar import now_ms
from bot.play.context import Context
from bot.play.dealer import Dealer
from bot.play.display.autocomplete import Suggestion, suggest_moves
from bot.play.display.table import show
from bot.play.endings import try_my_deal
from bot.play.finding import find_game, own_game
from bot.play.focus import note_screen
from bot.play.games.resume import resume_actions
from bot.play.languages import KnownLanguages
from bot.play.modes import audience_of, mode_of, title
from bot.play.phrases import FIRST_GAMES, outcome
from bot.play.player_queue import PlayerQueues
from bot.play.requests import Caller, Request
from bot.play.routing import route
from bot.play.screens import MOST_LISTED, THE_PLAYERS, Action, Screen, refused
from bot.play.servers.channels import in_its_channel, not_played_here
from bot.play.servers.rounds import Courier, Rounds
from bot.store.errors import Conflict, DamagedGame, MaybeSaved, StoreUnavailable
from bot.store.store import Store
from bot.text.messages import NOTHING, Message, joined, msg, translate
from bot.workers.pool import AlreadyWaiting, Busy, Runner

log = logging.getLogger(__name__)

APOLOGY = msg("Sorry, something went wrong on my side. Your game is safe: `/table` shows it.")
BUSY = msg("I'm busy right now, so nothing was done. Try again in a moment.")
_ATTEMPTS = 5


class Service:
    def __init__(
        self, store: Store, dealer: Dealer, solvers: Runner, assistants: Runner, clock: Callable[[], int] = now_ms
    ) -> None:
        self.store, self.solvers, self.clock = store, solvers, clock
        self.touch_url = ""  # set by whoever serves the touch table to the public
        self.touch_is_activity = False
        self.languages = KnownLanguages()
        self._dealer, self._assistants, self._queues = dealer, assistants, PlayerQueues()

    async def run(self, request: Request, command: str | Line | Command, caller: Caller | None = None) -> Screen:
        """Carry out one command. Whatever it changed is committed before this returns. It never raises."""
        try:
            return await self._attempt(request, command, caller or Caller())
        except Exception as error:
            return self.refusal(request, explain(error, request.player))

    def refusal(self, request: Request, why: Message) -> Screen:
        """Costs no query, since the bot may be overloaded or failing."""
        return replace(refused(why), locale=self.languages.locale(request.player, request.locale))

    async def _attempt(self, request: Request, command: str | Line | Command, caller: Caller) -> Screen:
        async with self._queues.join(request.player) as ticket:
            for _ in range(_ATTEMPTS):
                context = replace(await self._seated(request), caller=caller, step_aside=ticket.step_aside)
                try:
                    screen = await route(context, command)
                except Conflict:
                    continue  # another process wrote first: a typed command now plays, and a press is out of date
                except DamagedGame as damage:
                    screen = await self._set_aside(damage)
                screen = _addressed(context, screen)
                self.languages.note(request.player, screen.preferences)
                await note_screen(context, screen, overtaken=ticket.stepped_aside)
                return screen
        raise Conflict

    def _context(self, request: Request) -> Context:
        parts = self.store, self._dealer, self.solvers, self._assistants
        return Context(
            request, *parts, self.clock(), touch_url=self.touch_url, touch_is_activity=self.touch_is_activity
        )

    async def _seated(self, request: Request) -> Context:
        seat = await self.store.seats.load(
            request.player, self.clock(), request.anchor.game if request.anchor else None
        )
        self.languages.note(request.player, seat.preferences)
        return await in_its_channel(replace(self._context(request), seat=seat))

    async def _set_aside(self, damage: DamagedGame) -> Screen:
        log.error("Setting a game aside: %s", damage, exc_info=damage)
        await self.store.games.set_aside(damage.player, damage.number)
        text = msg(
            "Sorry: the save of game {number} is damaged, so I set it aside. Other games and stats are safe.",
            number=damage.number,
        )
        return refused(text, *FIRST_GAMES, Action(msg("My other games"), "games"))

    def rounds(self, courier: Courier, caller: Caller | None = None) -> Rounds:
        """The timed work of servers, for a front end that can send messages unasked."""
        return Rounds(lambda request: replace(self._context(request), caller=caller or Caller()), courier)

    # What follows only looks, and leaves the player's focus where it is.

    async def peek(self, request: Request, *, own: bool = False) -> Screen | None:
        """The table in the player's focus, or else their `own` game's. None if there is none, or it can't be read."""
        try:
            context = await self._seated(request)
            game = await (own_game if own else find_game)(context)
            return _addressed(context, await show(context, game, NOTHING)) if game else None
        except (StoreUnavailable, DamagedGame):
            return None

    async def last_word(self, request: Request, number: int) -> Screen | None:
        """One line to stand in for the table of a game that has been played to its end."""
        context = await self._seated(request)
        game = await self.store.games.numbered(request.player, number)
        if not game or game.playing or not game.begun:
            return None
        text = joined([joined([title(game.result), outcome(game.result)], ", "), request.own_name], ": ")
        return _addressed(context, Screen(text, audience_of(context, game), actions=try_my_deal(game, context.now)))

    async def objection_to_public(self, request: Request) -> Message | None:
        """Why a command that can only be answered in public isn't taken in that channel."""
        try:
            context = await in_its_channel(self._context(request))
        except StoreUnavailable:
            return None  # the command itself will say so
        return not_played_here(context) if context.in_private else None

    async def awaits_answer(self, request: Request) -> bool:
        """Whether a question about a game is open to a bare yes. One about deleting data never is."""
        question = await self.store.players.question(request.player)
        return bool(question and question.game and confirm.takes_typed_answer(question, request, self.clock()))

    async def locale_of(self, player: int, of_request: str) -> str:
        """For what a front end says by itself."""
        try:
            return (await self.store.players.preferences(player)).locale(of_request)
        except StoreUnavailable:
            return self.languages.locale(player, of_request)

    async def suggest_moves(self, request: Request, typed: str) -> list[Suggestion]:
        try:
            seat = await self.store.seats.load(request.player, self.clock())
            game = seat.game
        except (StoreUnavailable, DamagedGame):
            return []  # the command itself will say what is wrong
        view = mode_of(game).view(game) if game and game.playing else None
        preferences = mode_of(game).preferences(seat.preferences) if game else seat.preferences
        return await asyncio.to_thread(suggest_moves, view, typed, preferences.shows_stock)

    async def suggest_games(self, request: Request, typed: str) -> list[Suggestion]:
        try:
            actions = resume_actions((await self.store.results.unfinished(request.player))[:MOST_LISTED])
        except StoreUnavailable:
            return []
        locale = await self.locale_of(request.player, request.locale)
        suggestions = (Suggestion(translate(it.label, locale), it.command.removeprefix("resume ")) for it in actions)
        return [each for each in suggestions if typed.strip().lower() in each.name.lower() or typed == each.value]


def explain(error: Exception, player: int) -> Message:
    """What went wrong, other than a player's mistake, ends here. In order: overload, the database, our faults."""
    match error:
        case AlreadyWaiting():
            return msg("I'm still working on your last request. Ask again when it has arrived.")
        case Busy() | Conflict():
            return BUSY
        case MaybeSaved():
            log.error("The database was lost during a save: %s", error)
            return msg("My database stopped answering, so that may not have been saved. `/table` shows where you are.")
        case StoreUnavailable():
            log.error("The database is unavailable: %s", error)
            return msg("I can't use my database right now, so that wasn't saved. Your game is safe: try again soon.")
    log.error("A command of player %d failed", player, exc_info=error)
    return APOLOGY


def _addressed(context: Context, screen: Screen) -> Screen:
    """With its reader's language and settings, and no wider an audience than its channel allows."""
    preferences = context.preferences if screen.preferences is THE_PLAYERS else screen.preferences
    return replace(
        screen,
        audience=context.narrowed(screen.audience),
        locale=screen.locale or preferences.locale(context.request.locale),
        preferences=preferences,
    )
