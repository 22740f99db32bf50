"""What a use case is given: the request, the store and the workers, and ways to find the game that it is about."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TypeVar

from bot.notation.commands import Command
from bot.play.dealer import Dealer
from bot.play.phrases import FIRST_GAMES, NEW_GAME, title
from bot.play.replies import Audience, Choice, Reply, Request, Tone, refused
from bot.preferences import Display, Preferences, Tables
from bot.store.games import LoadedGame
from bot.store.records import Question
from bot.store.servers.settings import NOT_SET_UP, Server
from bot.store.store import Store
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message, joined, msg, translate, verbatim
from bot.workers.pool import Runner

T = TypeVar("T")

_WORKING = msg("Working on it…")
_ALREADY_PLAYED = msg(
    "That was already played, but my answer was lost, so I didn't play it twice. This is the table now."
)
_MOVED_ON = msg("The game had moved on, so that did nothing. This is it now.")


class Answered(Exception):
    """Ends a use case early, with this reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class OutOfDate(Exception):
    """The command was meant for a position that has since changed."""

    def __init__(self, loaded: LoadedGame, text: Message = _MOVED_ON) -> None:
        self.loaded, self.text = loaded, text


def audience_for(preferences: Preferences) -> Audience:
    return Audience.PRIVATE if preferences.tables == Tables.PRIVATE else Audience.PUBLIC


@dataclass(frozen=True, slots=True)
class Context:
    request: Request
    store: Store
    dealer: Dealer
    solvers: Runner
    assistants: Runner  # for short jobs, which must not wait behind searches
    now: int
    step_aside: Callable[[], AbstractAsyncContextManager[None]]  # lets the player's later commands go first
    consent: Question | None = None  # the question that the player has just agreed to
    typed: str | None = None  # tells this command from others, if it was typed and its answer may be lost
    server: Server = NOT_SET_UP
    in_private: bool = False  # whatever the player's settings, nobody else will see the reply

    @property
    def player(self) -> int:
        return self.request.player

    @property
    def server_locale(self) -> str:
        """The language of what a whole server reads."""
        server, request = self.server, self.request
        return nearest_locale(server.language or request.venue.locale or server.locale or request.locale)

    def audience(self, loaded: LoadedGame) -> Audience:
        if loaded.game.sealed(self.now):
            return Audience.SEALED
        return Audience.PRIVATE if self.in_private or loaded.game.race else audience_for(loaded.preferences)

    async def personal_audience(self) -> Audience:
        """For a note about the player's games, which is private if their tables are."""
        private = (await self.store.players.preferences(self.player)).tables == Tables.PRIVATE
        return Audience.PRIVATE if private else Audience.QUIET

    def wants_pictures(self, preferences: Preferences) -> bool:
        return self.request.pictures and preferences.display == Display.PICTURE

    def expect_wait(self, audience: Audience, progress: Message = _WORKING) -> None:
        """The reply waits on another process, so the front end should show that, and needn't count it as load."""
        self.request.before_reply(audience, True)
        self.request.show_progress(verbatim(translate(progress, self.request.locale)))

    def expect_audience(self, audience: Audience) -> None:
        """Say early who the reply will be for, since a front end that must defer it can't change that later."""
        self.request.before_reply(audience, False)

    async def find_game(self) -> LoadedGame | None:
        """The game under the button that was pressed, or else the current one."""
        games, anchor = self.store.games, self.request.anchor
        loaded = await (games.numbered(self.player, anchor.game) if anchor else games.current(self.player))
        if loaded and (game := loaded.game).race and game.playing and self.now >= (game.sealed_until or 0):
            await self.store.races.load(game.race, self.now)  # its time is up, and this ends it
            return await games.numbered(self.player, game.number)
        return loaded

    async def game_on_show(self) -> LoadedGame:
        """The game that the command is about, as the player last saw it."""
        loaded, anchor = await self.find_game(), self.request.anchor
        if not loaded:
            gone = msg("That game is no longer saved.") if anchor else msg("You have no game yet.")
            raise Answered(refused(joined([gone, msg("`/new` deals one.")]), *FIRST_GAMES))
        self.expect_audience(self.audience(loaded))
        if anchor and anchor.version != loaded.game.version:
            raise OutOfDate(loaded)
        if self.typed and self.typed in (loaded.game.unanswered or "").split():
            raise OutOfDate(loaded, _ALREADY_PLAYED)
        return loaded

    async def running_game(self) -> LoadedGame:
        loaded = await self.game_on_show()
        if loaded.game.playing:
            return loaded
        others = (await self.store.results.unfinished(self.player))[:3]
        offers = [Choice(NEW_GAME, f"new {loaded.game.variant.id}", Tone.PRIMARY)]
        offers += [Choice(msg("Resume {game}", game=title(other)), f"resume {other.number}") for other in others]
        onward = msg("`/new` deals another.")
        if others:
            onward = msg("`/new` deals another, and `/resume` goes back to an unfinished one.")
        raise Answered(refused(joined([msg("That game is over, and its result is final."), onward]), *offers))

    async def numbered_game(self, number: int) -> LoadedGame:
        loaded = await self.store.games.numbered(self.player, number)
        if not loaded:
            raise Answered(refused(msg("You have no game {number}. `/history` lists your games.", number=number)))
        return loaded

    async def finished_game(self, number: int | None) -> LoadedGame:
        """That game, or else the finished one on show, or else the last to finish."""
        if number is None:
            if (shown := await self.find_game()) and not shown.game.playing:
                return shown
            past = await self.store.results.past(self.player, 0, 1)
            if not past:
                raise Answered(refused(msg("You have no finished game yet.")))
            number = past[0].result.number
        loaded = await self.numbered_game(number)
        if loaded.game.playing:
            raise Answered(
                refused(
                    msg("Game {number} isn't over yet.", number=number), Choice(msg("Resume it"), f"resume {number}")
                )
            )
        return loaded

    async def names(self, players: Collection[int]) -> dict[int, str]:
        """Each one's display name, safe to put in a message."""
        request = self.request
        known = await self.store.players.names(players, request.guild) if players else {}
        if request.names:
            known[self.player] = request.names.here
        return {each: request.escape(known[each]) if each in known else request.name_of(each) for each in players}

    async def work(self, job: Callable[[], T], audience: Audience, progress: Message = _WORKING) -> T:
        """Run a search in a worker. The player may go on playing meanwhile."""
        async with self.step_aside():
            return await self.solvers.run(job, self.player, lambda: self.expect_wait(audience, progress))

    async def compute(self, job: Callable[[], T]) -> T:
        """Run a short, bounded job outside this process. The player's later commands wait for it."""
        return await self.assistants.run(job)


UseCase = Callable[[Context, Command], Awaitable[Reply]]
