"""What a command's function is given: the request, what is saved about its player, the store and the workers."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.notation.commands import Command
from bot.play.dealer import Dealer
from bot.play.display.phrases import TOUCH_TABLE
from bot.play.requests import Caller, Place, Request
from bot.play.screens import Action, Audience, GameVersion, Screen
from bot.preferences import Preferences, Tables
from bot.store.player_state import PlayerState
from bot.store.records import Question
from bot.store.servers.settings import NOT_SET_UP, Server
from bot.store.store import Store
from bot.text.catalogues import nearest_locale
from bot.text.messages import NOTHING, Message, joined, msg, verbatim
from bot.text.placeholders import Channel, Name
from bot.workers.pool import Runner

T = TypeVar("T")

_WORKING = msg("Working on it…")


class Answered(Exception):
    """Raised to end a command early, and answer it with this screen."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen


@dataclass(frozen=True, slots=True)
class Context:
    request: Request
    store: Store
    dealer: Dealer
    solvers: Runner
    assistants: Runner  # for short jobs, which must not wait behind searches
    now: int
    caller: Caller = field(default_factory=Caller)
    # While inside this, the player's later commands may go first.
    step_aside: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
    state: PlayerState = field(default_factory=PlayerState)  # what was saved about the player when the command began
    server: Server = NOT_SET_UP
    consent: Question | None = None  # the question that the player has just agreed to
    touch_url: str = ""  # where the touch table is served, if it is
    touch_is_activity: bool = False  # The touch table opens inside Discord, as an Activity.
    in_private: bool = False  # Nobody else will see the screen, whatever the player's settings are.

    @property
    def player(self) -> int:
        return self.request.player

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def preferences(self) -> Preferences:
        return self.state.preferences

    @property
    def locale(self) -> str:
        return self.preferences.locale(self.request.locale)

    @property
    def server_locale(self) -> str:
        """The language for messages that a whole server reads, such as a leaderboard."""
        return nearest_locale(self.server.language or self.place.locale or self.server.locale or self.locale)

    @property
    def table_audience(self) -> Audience:
        """Who may see a table whose cards aren't secret."""
        return Audience.PRIVATE if self.in_private or self.preferences.tables == Tables.PRIVATE else Audience.PUBLIC

    @property
    def personal_audience(self) -> Audience:
        """Who may see a note about the player's games. It is private if their tables are."""
        return self.table_audience.aside

    @property
    def asks_first(self) -> bool:
        """Whether to ask before a command that lowers a score. In a terminal or a pipe, it is taken as meant."""
        return self.place.has_rivals or self.request.game_version is not None

    def touch_buttons(self, options: str = "") -> list[Action]:
        """Discord may refuse to launch an Activity, so the link that always works has a button of its own."""
        buttons = [Action(TOUCH_TABLE, f"touch {options}".strip())] if self.touch_url else []
        if self.touch_is_activity:
            buttons.append(Action(msg("In a browser"), f"touch link {options}".strip()))
        return buttons

    def pressing(self, game_version: GameVersion | None) -> "Context":
        """A copy of this context, as if the command came from a button under that table."""
        return replace(
            self,
            request=replace(self.request, game_version=game_version, key=None if game_version else self.request.key),
        )

    def narrowed(self, audience: Audience) -> Audience:
        return Audience.PRIVATE if self.in_private and audience is not Audience.SEALED else audience

    def expect(self, audience: Audience) -> None:
        """Tell the front end early who the screen is for. If it has to defer its answer, it can't change that later."""
        self.caller.expect(self.narrowed(audience))

    def expect_wait(self, audience: Audience, progress: Message = _WORKING) -> None:
        self.expect(audience)
        self.caller.wait(progress)

    async def names(self, players: Collection[int]) -> dict[int, Message]:
        known = await self.store.players.names(players, self.place.guild) if players else {}
        if self.request.names:
            known[self.player] = self.request.names.here
        return {each: verbatim(Name(each, known.get(each, ""))) for each in players}

    async def work(
        self, job: Callable[[], T], audience: Audience, progress: Message = _WORKING, *, urgent: bool = False
    ) -> T:
        """Run a search in a worker. The player may go on playing meanwhile. Only help in mid-game is `urgent`."""
        async with self.step_aside():
            return await self.solvers.run(job, self.player, lambda: self.expect_wait(audience, progress), urgent=urgent)

    async def compute(self, job: Callable[[], T]) -> T:
        """Run a short, bounded job outside this process. The player's later commands wait for it."""
        return await self.assistants.run(job)


UseCase = Callable[[Context, Command], Awaitable[Screen]]


def not_played_here(context: Context) -> Message:
    return msg(
        "This server keeps public play to {channels}. Here, slash commands answer privately.",
        channels=channel_list(context.server.play_channels),
    )


def no_company(context: Context) -> Message:
    """Why other people couldn't join a game here. Empty if they could."""
    place = context.place
    if place.guild is None and not place.group_chat:
        return msg("That needs other people: start it in a server or a group chat.")
    if place.forces_private:
        return msg("This server shows my replies to nobody but you, so nobody could join. An admin can add me to it.")
    return not_played_here(context) if context.in_private else NOTHING


def channel_list(channels: Iterable[int]) -> Message:
    return joined((verbatim(Channel(channel)) for channel in channels), ", ")
