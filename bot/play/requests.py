"""What a front end sends in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.play.screens import Audience, GameVersion
from bot.preferences import Names
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, Message, verbatim
from bot.text.tokens import Name


class Place(NamedTuple):
    """Where a command came from."""

    guild: int | None = None
    channel: int | None = None
    parent_channel: int | None = None  # of a thread
    locale: str = ""  # the server's
    has_rivals: bool = False  # games played here can be ranked against other people's
    manager: bool = False  # the player has Manage Server
    has_bot: bool = True  # False where only its commands are installed, by the player or by the server
    invite: str = ""  # the link that adds the bot, in a server that installed the app without it
    group_chat: bool = False  # other people are here, though it is no server
    forces_private: bool = False  # the server lets nobody else see this app's answers


NOWHERE = Place()
LOCAL_PLAYER = 0  # of the terminal; no Discord account has this id


@dataclass(frozen=True, slots=True)
class Request:
    player: int
    place: Place = NOWHERE
    locale: str = ENGLISH  # empty if the command came with none
    game_version: GameVersion | None = None  # of the table that was pressed; without one, the player's focus decides
    names: Names | None = None
    key: str | None = None  # saved with a move. Until the front end clears it, a request with it plays nothing.

    on_page: bool = False  # sent from the touch table, rather than from chat or a terminal

    @property
    def conversation(self) -> str:
        """Tells apart the places where one player can be typing: the page, a terminal, and each channel."""
        return "page" if self.on_page else f"channel {self.place.channel or 0}"

    @property
    def own_name(self) -> Message:
        """Empty for the local player, who has no name and needs none."""
        if self.player == LOCAL_PLAYER:
            return NOTHING
        return verbatim(Name(self.player, self.names.here if self.names else ""))


class Caller:
    """The front end, while a command runs. One that has no use for any of this passes none."""

    def expect(self, audience: Audience) -> None:
        """Who the screen will be for, as soon as that is known."""

    def wait(self, progress: Message) -> None:
        """The screen waits on another process."""

    def missing_in(self, channel: int, *, for_post: bool = False) -> Sequence[Message] | None:
        """The permissions that answering there, or the daily post, would take. None if it is not in this server."""
        return ()

    async def leavers(self, guild: int, among: Collection[int]) -> set[int]:
        """Those of a few players who are known to have left that server."""
        return set()

    async def before_forgetting(self) -> None:
        """The player's data is about to be deleted."""
