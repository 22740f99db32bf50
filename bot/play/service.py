"""The way in for every front end: one command for one player in, one reply out."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

from bot.engine.errors import Ambiguous, NearMiss, Refusal
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.play import confirm
from bot.play.account.commands import COMMANDS as ACCOUNT
from bot.play.calendar import now_ms
from bot.play.coaching.commands import COMMANDS as COACHING
from bot.play.context import Answered, Context, OutOfDate, UseCase
from bot.play.dealer import Dealer
from bot.play.display.autocomplete import Suggestion, suggest_moves
from bot.play.display.game_over import one_line
from bot.play.display.labels import Labels
from bot.play.display.table import switch_to
from bot.play.games.choose import ask_which, offer_guess
from bot.play.games.commands import COMMANDS as GAMES
from bot.play.games.moves import play_line
from bot.play.games.resume import resume_choices
from bot.play.languages import KnownLanguages
from bot.play.learn.commands import COMMANDS as LEARN
from bot.play.phrases import FIRST_GAMES
from bot.play.player_queue import PlayerQueues
from bot.play.records.commands import COMMANDS as RECORDS
from bot.play.replies import USUAL_LIMITS, Anchor, Choice, Limits, Reply, Request, SpareTable, refused
from bot.play.servers.channels import fit_for_channel, in_its_channel, not_played_here
from bot.play.servers.commands import COMMANDS as SERVERS
from bot.play.servers.rounds import Courier, Rounds
from bot.preferences import Tables
from bot.store.errors import Conflict, DamagedGame, MaybeSaved, StoreUnavailable
from bot.store.records import LiveTable
from bot.store.store import Store
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, msg, translate
from bot.workers.pool import AlreadyWaiting, Busy, Runner, Threads

log = logging.getLogger(__name__)

APOLOGY = msg("Sorry, something went wrong on my side. Your game is safe: `/table` shows it.")
BUSY = msg("I'm busy right now, so nothing was done. Try again in a moment.")
_ATTEMPTS = 5


async def _agree(context: Context, answer: Command) -> Reply:
    question = await confirm.open_question(context, answer)
    if not question:
        return await confirm.no_question(context)
    anchor = Anchor(question.game, question.version or 0) if question.game else None
    agreed = replace(context, consent=question, request=replace(context.request, anchor=anchor))
    reply = await _dispatch(agreed, question.command)
    await context.store.players.close_question(context.player, question)
    return reply


USE_CASES: dict[str, UseCase] = (
    GAMES | COACHING | RECORDS | SERVERS | ACCOUNT | LEARN | {"yes": _agree, "no": confirm.decline}
)


async def _dispatch(context: Context, given: str | Line | Command, labels: Labels | None = None) -> Reply:
    try:
        if labels and isinstance(given, str):
            context, given = await labels.read(context, given)
        command = parse(given) if isinstance(given, str) else given
        if context.request.may_lose_answer and not context.request.anchor:
            context = replace(context, typed=_fingerprint(command))
        if isinstance(command, Line):
            return await play_line(context, command)
        # Some of these draw pictures, and so need the language before they start.
        locale = (await context.store.players.preferences(context.player)).locale(context.request.locale)
        return await USE_CASES[command.verb](replace(context, request=replace(context.request, locale=locale)), command)
    except Ambiguous as question:
        return await ask_which(context, question)
    except NearMiss as miss:
        return await offer_guess(context, miss)
    except Answered as answered:
        return answered.reply
    except OutOfDate as late:
        return replace(await switch_to(context, late.loaded, late.text), ok=False)
    except Refusal as refusal:
        return refused(refusal.message)


def _fingerprint(command: Line | Command) -> str:
    """The same for every way of typing a command."""
    if isinstance(command, Line):
        meaning = repr(command.steps)
    else:
        meaning = repr((command.verb, {"times": "1", **command.options}))
    return hashlib.sha256(meaning.encode()).hexdigest()[:16]


class Service:
    def __init__(
        self,
        store: Store,
        dealer: Dealer,
        solvers: Runner,
        clock: Callable[[], int] = now_ms,
        assistants: Runner | None = None,
    ) -> None:
        self.store = store
        self._dealer, self._solvers, self._clock = dealer, solvers, clock
        self._assistants = assistants or Threads()
        self._queues, self._labels = PlayerQueues(), Labels()
        self.languages = KnownLanguages()

    async def run(self, request: Request, command: str | Line | Command) -> Reply:
        """Carry out one command. Whatever it changed is committed before this returns. It never raises."""
        reply = await self._answer(request, command)
        reply = reply if reply.locale else replace(reply, locale=self.languages.locale(request.player, request.locale))
        self._labels.remember(request.player, reply)
        return reply

    async def _answer(self, request: Request, command: str | Line | Command) -> Reply:
        """What went wrong, other than a player's mistake, ends here. In order: overload, the database, our faults."""
        try:
            return await self._attempt(request, command)
        except AlreadyWaiting:
            waiting = msg("I'm still working on your last request. Ask again when it has arrived.")
            return await self._in_players_language(request, refused(waiting))
        except (Busy, Conflict):
            return await self._in_players_language(request, refused(BUSY))
        except MaybeSaved as error:
            log.error("The database was lost during a save: %s", error)
            return refused(
                msg("My database stopped answering, so that may not have been saved. `/table` shows where you are.")
            )
        except StoreUnavailable as error:
            log.error("The database is unavailable: %s", error)
            return refused(
                msg("I can't use my database right now, so that wasn't saved. Your game is safe: try again soon.")
            )
        except Exception:
            log.exception("A command of player %d failed", request.player)
            return refused(APOLOGY)

    async def _attempt(self, request: Request, command: str | Line | Command) -> Reply:
        async with self._queues.join(request.player) as ticket:
            context = await in_its_channel(self._context(request, ticket.step_aside))
            for _ in range(_ATTEMPTS):
                try:
                    reply = await _dispatch(context, command, self._labels)
                    break
                except Conflict:
                    continue  # another process wrote first: a typed command now plays, and a press is out of date
                except DamagedGame as damage:
                    reply = await self._set_aside(damage)
                    break
            else:
                raise Conflict
        return await self._in_players_language(request, fit_for_channel(context, reply))

    def _context(
        self, request: Request, step_aside: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
    ) -> Context:
        return Context(request, self.store, self._dealer, self._solvers, self._assistants, self._clock(), step_aside)

    def rounds(self, courier: Courier) -> Rounds:
        """The timed work of servers, for a front end that can send messages unasked."""
        return Rounds(self._context, courier)

    async def objection_to_text(self, request: Request) -> Message | None:
        """Why a command that can only be answered in public isn't taken in that channel."""
        try:
            context = await in_its_channel(self._context(request))
        except StoreUnavailable:
            return None  # the command itself will say so
        return not_played_here(context) if context.in_private else None

    async def race_posted(self, race: int, channel: int | None, message: int) -> None:
        """`channel` is None where the bot can't reach it."""
        try:
            await self.store.races.note(race, channel=channel, message=message, due=self._clock())
        except StoreUnavailable as error:
            log.warning("Couldn't note a race's message, so only presses will refresh it: %r", error)

    async def _in_players_language(self, request: Request, reply: Reply) -> Reply:
        players = self.store.players
        try:
            preferences = reply.board.preferences if reply.board else await players.preferences(request.player)
            moved_language = request.locale and request.locale != (preferences.last_locale or ENGLISH)
            if moved_language and request.names and not reply.forgot_player:
                await players.change_preferences(request.player, {"locale": request.locale})
                preferences = replace(preferences, last_locale=request.locale)
        except StoreUnavailable:
            return reply  # the command itself is done, and must not be reported as failed
        self.languages.note(request.player, preferences)
        return reply if reply.locale else replace(reply, locale=preferences.locale(request.locale))

    async def _set_aside(self, damage: DamagedGame) -> Reply:
        log.error("Setting a game aside: %s", damage, exc_info=damage)
        await self.store.games.set_aside(damage.player, damage.number)
        text = msg(
            "Sorry: the save of game {number} is damaged, so I set it aside. Other games and stats are safe.",
            number=damage.number,
        )
        return refused(text, *FIRST_GAMES, Choice(msg("My other games"), "games"))

    async def is_listening(self, player: int, channel: int, *, for_answer: bool) -> bool:
        """Whether a bare command, or a bare "yes", is meant for the bot. That may end a game, but never delete data."""
        try:
            if not await self.store.players.live_table(player, channel):
                return False
            return not for_answer or await self.awaits_answer(player)
        except StoreUnavailable as error:
            log.error("The database is unavailable: %s", error)
            return False

    async def awaits_answer(self, player: int) -> bool:
        question = await self.store.players.question(player)
        return question is not None and question.game is not None and confirm.is_fresh(question, self._clock())

    async def locale_of(self, player: int, of_request: str) -> str:
        """For what a front end says by itself."""
        try:
            return (await self.store.players.preferences(player)).locale(of_request)
        except StoreUnavailable:
            return self.languages.locale(player, of_request)

    async def answered(self, request: Request, reply: Reply) -> None:
        """The reply has arrived, so the same command again is a new move."""
        if reply.needs_receipt and reply.anchor:
            try:
                await self.store.games.note_answered(request.player, *reply.anchor)
            except StoreUnavailable as error:
                log.warning("Couldn't note that an answer arrived: %r", error)

    async def lost(self, reply: Reply) -> None:
        """The reply never arrived."""
        if reply.if_lost:
            try:
                await reply.if_lost()
            except StoreUnavailable as error:
                log.warning("Couldn't note that an answer was lost: %r", error)

    async def table_posted(
        self, request: Request, channel: int, message: int, game: int, *, ephemeral: bool
    ) -> SpareTable | None:
        """Note where a game is on show. A player has one live table in a channel, so this may leave one to spare."""
        try:
            old = await self.store.players.swap_live_table(request.player, channel, LiveTable(message, game, ephemeral))
            if not old:
                return None
            spare = SpareTable(channel, old.message, old.ephemeral)
            loaded = await self.store.games.numbered(request.player, old.game) if old.game != game else None
            if not loaded or loaded.game.playing or not loaded.game.begun:
                return spare
            if old.ephemeral:
                return None  # a result that clutters nobody's channel stays whole
            return spare._replace(remnant=await self.last_word(request, old.game))
        except (StoreUnavailable, Conflict, DamagedGame) as error:
            log.warning("Couldn't keep track of a table's message: %r", error)
            return None

    async def last_word(self, request: Request, number: int) -> Reply | None:
        """One line to stand in for a game's table, if the game is over and may be shown to all."""
        loaded = await self.store.games.numbered(request.player, number)
        if not loaded or loaded.game.playing or not loaded.game.begun:
            return None
        if loaded.game.sealed(self._clock()) or loaded.preferences.tables == Tables.PRIVATE:
            return None
        return replace(one_line(loaded.game, request.own_name), locale=loaded.preferences.locale(request.locale))

    async def suggest_moves(self, player: int, typed: str, limits: Limits = USUAL_LIMITS) -> list[Suggestion]:
        try:
            loaded = await self.store.games.current(player)
        except (StoreUnavailable, DamagedGame):
            return []  # the command itself will say what is wrong
        view = loaded.game.history.table.view() if loaded and loaded.game.playing else None
        return await asyncio.to_thread(suggest_moves, view, typed, limits)

    async def suggest_games(
        self, player: int, typed: str, limits: Limits = USUAL_LIMITS, locale: str = ""
    ) -> list[Suggestion]:
        try:
            choices = resume_choices((await self.store.results.unfinished(player))[: limits.suggestions])
            locale = (await self.store.players.preferences(player)).locale(locale)
        except StoreUnavailable:
            return []
        suggestions = (
            Suggestion(translate(each.label, locale), each.command.removeprefix("resume ")) for each in choices
        )
        return [each for each in suggestions if typed.strip().lower() in each.name.lower() or typed == each.value]
