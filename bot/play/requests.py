"""What a front end sends in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.play.screens import Audience, GameVersion
from bot.preferences import Names
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, Message, verbatim
from bot.text.placeholders import Name


class Place(NamedTuple):
    """Where a command came from."""

    guild: int | None = None
    channel: int | None = None
    parent_channel: int | None = None  # the channel that a thread belongs to
    locale: str = ""  # the server's language
    has_rivals: bool = False  # games played here can be ranked against other people's
    manager: bool = False  # the player has Manage Server
    has_bot: bool = True  # False where only the commands are installed, and the bot isn't a member
    invite: str = ""  # the link that adds the bot, in a server that installed the app without it
    group_chat: bool = False  # It isn't a server, but other people are here.
    forces_private: bool = False  # The server shows this app's answers only to the player.


NOWHERE = Place()
LOCAL_PLAYER = 0  # the player in a terminal or in `canfield web`; no Discord account has this id


@dataclass(frozen=True, slots=True)
class Request:
    player: int
    place: Place = NOWHERE
    locale: str = ENGLISH  # empty if the command came with none
    # The table whose button was pressed; None for a typed command, which goes to the player's focus.
    game_version: GameVersion | None = None
    names: Names | None = None
    # Identifies a typed command. It is saved with the move, and cleared once the answer has arrived. Until then, the
    # same command plays nothing.
    key: str | None = None
    bots: Collection[int] = ()  # those of the accounts that the command names which are bots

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
    """What a running command can tell the front end, or ask it. A front end overrides the methods that it needs."""

    def expect(self, audience: Audience) -> None:
        """Who the screen will be for, as soon as that is known."""

    def wait(self, progress: Message) -> None:
        """The command is about to wait for a worker. `progress` can be shown meanwhile."""

    def missing_in(self, channel: int, *, for_post: bool = False) -> Sequence[Message] | None:
        """The permissions that the bot lacks to answer in a channel, or to post there.

        None if the server has no such channel.
        """
        return ()

    async def leavers(self, guild: int, among: Collection[int]) -> set[int]:
        """Which of these few players are known to have left the server."""
        return set()

    async def before_forgetting(self) -> None:
        """The player's data is about to be deleted."""
