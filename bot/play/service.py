"""The way in for every front end: one command for one player in, one screen out."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.days import now_ms
from bot.notation.commands import Command, Line
from bot.play import confirm
from bot.play.admission import BUSY, PlayerQueues
from bot.play.context import Context, not_played_here
from bot.play.dealer import Dealer
from bot.play.display.autocomplete import suggest_moves
from bot.play.display.phrases import FIRST_GAMES, outcome
from bot.play.display.table import offers_after, preferences_for, show
from bot.play.features import all_features, audience_of, mode_of, title
from bot.play.focus import note_screen
from bot.play.requests import Caller, Request
from bot.play.routing import route
from bot.play.scheduler import Scheduler, Sender
from bot.play.screens import THE_PLAYERS, Action, GameVersion, Note, PostedAt, Screen, Suggestion, Topic, refused
from bot.play.tables.finding import find_game, own_game, shared_game
from bot.preferences import Preferences
from bot.store.errors import Conflict, DamagedGame, MaybeSaved, StoreUnavailable
from bot.store.records import Status
from bot.store.store import Store
from bot.text.messages import NOTHING, Message, joined, msg
from bot.workers.pool import AlreadyWaiting, Busy, Runner

log = logging.getLogger(__name__)

APOLOGY = msg("Sorry, something went wrong on my side. Your game is safe: `/table` shows it.")
_MOST_PLAYERS = 10_000
_ATTEMPTS = 5


class KnownLanguages:
    """Recent players' languages, so that a refusal can be worded without asking the database."""

    def __init__(self) -> None:
        self._preferences: LRUCache[int, Preferences] = LRUCache(_MOST_PLAYERS)

    def note(self, player: int, preferences: Preferences) -> None:
        if preferences.chose_language or preferences.last_locale:
            self._preferences[player] = preferences
        else:
            self._preferences.pop(player, None)

    def locale(self, player: int, of_request: str) -> str:
        return self._preferences.get(player, Preferences()).locale(of_request)


class Service:
    def __init__(
        self, store: Store, dealer: Dealer, solvers: Runner, assistants: Runner, clock: Callable[[], int] = now_ms
    ) -> None:
        self.store, self.solvers, self.clock = store, solvers, clock
        self.touch_url = ""  # set by whoever serves the touch table to the public
        self.touch_is_activity = False
        self.played_on_page: Callable[[Request, GameVersion], None] = lambda request, version: None  # chat listens
        all_features()  # A feature that can't be imported stops the start, rather than a player's command.
        self.languages = KnownLanguages()
        self._dealer, self._assistants, self._queues = dealer, assistants, PlayerQueues()

    async def run(self, request: Request, command: str | Line | Command, caller: Caller | None = None) -> Screen:
        """Carry out one command. Whatever it changed is committed before this returns. It never raises."""
        try:
            return await self._attempt(request, command, caller or Caller())
        except Exception as error:
            return self.refusal(request, explain(error, request.player))

    def refusal(self, request: Request, why: Message) -> Screen:
        """A screen that refuses a command.

        It makes no query, because the bot may be overloaded or the database down.
        """
        return replace(refused(why), locale=self.languages.locale(request.player, request.locale))

    async def _attempt(self, request: Request, command: str | Line | Command, caller: Caller) -> Screen:
        async with self._queues.join(request.player) as ticket:
            for _ in range(_ATTEMPTS):
                context = replace(await self._with_state(request), caller=caller, step_aside=ticket.step_aside)
                try:
                    screen = await route(context, command)
                except Conflict:
                    # Another process saved first. On the next try a typed command plays, and a press is found to be out
                    # of date.
                    continue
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

    async def _with_state(self, request: Request) -> Context:
        context, pressed = self._context(request), request.game_version.game if request.game_version else None
        state = await self.store.states.load(request.player, pressed)
        if state.has_overdue_game(context.now):
            await _stop_overdue_games(replace(context, state=state))
            state = await self.store.states.load(request.player, pressed)
        self.languages.note(request.player, state.preferences)
        return await _in_its_channel(replace(context, state=state))

    async def _set_aside(self, damage: DamagedGame) -> Screen:
        log.error("Setting a game aside: %s", damage, exc_info=damage)
        await self.store.games.set_aside(damage.player, damage.number)
        text = msg(
            "Sorry: the save of game {number} is damaged, so I set it aside. Other games and stats are safe.",
            number=damage.number,
        )
        return refused(text, *FIRST_GAMES, Action(msg("My other games"), "games"))

    # What follows is for a front end that has servers, and posts messages in them.

    def scheduler(self, sender: Sender, caller: Caller | None = None) -> Scheduler:
        jobs = [job for feature in all_features() for job in feature.jobs]
        return Scheduler(lambda request: replace(self._context(request), caller=caller or Caller()), sender, jobs)

    async def live_message_posted(self, request: Request, topic: Topic, posted: PostedAt) -> PostedAt | None:
        """Returns a message that is of no more use, if any."""
        for feature in all_features():
            if note := feature.live_messages.get(topic.name):
                return await note(self._context(request), topic, posted)
        return None

    async def known_servers(self) -> list[int]:
        """The servers that have settings or strikes saved."""
        return await self.store.servers.guilds()

    async def note_bot_present(self, guild: int, locale: str) -> None:
        await self.store.servers.note_bot_present(guild, locale)

    async def note_bot_absent(self, guild: int, *, was_removed: bool = False) -> None:
        """Forget a server that has removed the bot. A server that only ever installed its commands is kept."""
        if was_removed or not (await self.store.servers.load(guild)).without_bot:
            await self.store.servers.forget(guild)

    # The methods below change no game, and leave the player's focus where it is.

    async def peek(self, request: Request, *, own: bool = False) -> Screen | None:
        """The table in the player's focus, or with `own`, their last game on the record.

        None if there is none to show.
        """
        try:
            context = await self._with_state(request)
            game = await (own_game if own else find_game)(context)
            return _addressed(context, await show(context, game, NOTHING)) if game else None
        except (StoreUnavailable, DamagedGame):
            return None

    async def last_word(self, request: Request, number: int) -> Screen | None:
        """One line that sums up a finished game. Chat shrinks the game's old table to it."""
        context = await self._with_state(request)
        game = await self.store.games.numbered(request.player, number)
        if not game or game.playing or not game.begun:
            return None
        text = joined([joined([title(game.result), outcome(game.result)], ", "), request.own_name], ": ")
        for_others = [action for action in await offers_after(context, game) if action.for_anyone]
        return _addressed(context, Screen(text, audience_of(context, game), actions=for_others))

    async def objection_to_public(self, request: Request) -> Message | None:
        """For a command that can only be answered in public: the reason why it isn't taken in this channel, if any."""
        try:
            context = await _in_its_channel(self._context(request))
        except StoreUnavailable:
            return None  # The command itself will report the failure.
        return not_played_here(context) if context.in_private else None

    async def awaits_answer(self, request: Request) -> bool:
        """Whether a bare "yes" in a channel answers a question about a game.

        It never answers one about deleting data.
        """
        question = await self.store.players.question(request.player)
        return bool(question and question.game and confirm.takes_typed_answer(question, request, self.clock()))

    async def types_at_shared_table(self, request: Request, *, is_move: bool) -> bool:
        """Whether words that aren't addressed to the bot are meant for the channel's shared table.

        Anyone's move is. Another command is only from a player who has turned to that table.
        """
        context = await self._with_state(request)
        game = await shared_game(context, None)
        return bool(game and game.playing and (is_move or context.state.focus.game == game.number))

    async def locale_of(self, player: int, of_request: str) -> str:
        """The player's language, for messages that a front end words by itself."""
        try:
            return (await self.store.players.preferences(player)).locale(of_request)
        except StoreUnavailable:
            return self.languages.locale(player, of_request)

    async def side_panel(self, request: Request, on_show: int | None) -> Note | None:
        """What the page shows beside the game numbered `on_show`, such as the rivals in a race."""
        for feature in all_features():
            if feature.side_panel and (note := await feature.side_panel(self._context(request), on_show)):
                return note
        return None

    async def suggest_moves(self, request: Request, typed: str) -> list[Suggestion]:
        try:
            context = await self._with_state(request)
            game = await find_game(context)
        except (StoreUnavailable, DamagedGame):
            return []  # The command itself will say what is wrong.
        view = mode_of(game).view(game) if game and game.playing else None
        preferences = preferences_for(context, game) if game else context.preferences
        return await asyncio.to_thread(suggest_moves, view, typed, preferences.shows_stock)

    async def suggest_option(self, verb: str, request: Request, typed: str) -> list[Suggestion]:
        for feature in all_features():
            if suggest := feature.suggestions.get(verb):
                with suppress(StoreUnavailable):
                    return await suggest(await self._with_state(request), typed)
        return []


async def _stop_overdue_games(context: Context) -> None:
    """A game stops at its deadline. No timer does that: it is done before the player's next command."""
    games = context.store.games
    for number in await games.overdue(context.player, context.now):
        try:
            if (game := await games.numbered(context.player, number)) and game.playing and game.deadline:
                stopped = game.ended(Status.STOPPED, game.deadline)
                await games.save(stopped, write=partial(mode_of(game).save_end, context))
        except Conflict:
            pass  # Another process has just stopped it.
        except DamagedGame:
            log.exception("Setting a game aside")
            await games.set_aside(context.player, number)


async def _in_its_channel(context: Context) -> Context:
    """Adds the server's settings. Outside the channels that it has chosen for play, every answer is private."""
    place = context.place
    if place.guild is None:
        return context
    server = await context.store.servers.recent(place.guild, context.now)
    return replace(context, server=server, in_private=not server.plays_in(place.channel, place.parent_channel))


def explain(error: Exception, player: int) -> Message:
    """Log an error that isn't the player's mistake, and return what to tell the player."""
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
    """The screen with its reader's language and settings filled in, and made private if its channel requires that."""
    preferences = context.preferences if screen.preferences is THE_PLAYERS else screen.preferences
    return replace(
        screen,
        audience=context.narrowed(screen.audience),
        locale=screen.locale or preferences.locale(context.request.locale),
        preferences=preferences,
    )
