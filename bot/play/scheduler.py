"""Timed work, such as the daily post, that no player's command sets off.

Each piece of work is a database row with a time when it falls due. A process claims the row by moving that time a
minute ahead. So two processes never both do it, and if the process crashes, the work just falls due again.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

from bot.play.context import Context
from bot.play.requests import Place, Request
from bot.play.screens import Screen
from bot.store.errors import StoreUnavailable
from bot.store.servers.settings import NOT_SET_UP, Server

log = logging.getLogger(__name__)

# A retry after this long is soon enough for Discord to recognise, by its nonce, a message that it already has.
CLAIM_MS = 60_000
TICK_SECONDS, CHORE_SECONDS = 2, 60
_NOBODY = 0


class Undelivered(Exception):
    """The message may or may not have arrived. It is worth trying again."""


class Refused(Exception):
    """The message didn't arrive, and wouldn't if it were sent again now."""


class Gone(Refused):
    """The channel or message no longer exists."""


class Blind(Exception):
    """The bot can't read the channel, so it can't tell whether its message is already there."""


class Sender(Protocol):
    """How a job sends and edits messages. The front end supplies it, and its methods raise the errors above."""

    async def meanwhile(self, errand: Callable[[], Awaitable[None]]) -> None:
        """Run the errand in the background, so that one slow channel holds up no other."""

    async def send(self, channel: int, screen: Screen, nonce: int) -> int:
        """Returns the new message's id."""

    async def find(self, channel: int, screen: Screen, since: int) -> int | None:
        """The id of a message that the bot has already sent with the same buttons, at or after the time `since`."""

    async def edit(self, channel: int, message: int, screen: Screen) -> None: ...


@contextmanager
def carrying_on() -> Iterator[None]:
    """Logs any error from timed work, and goes on. The work is still due, so it will be tried again."""
    try:
        yield
    except StoreUnavailable as error:
        # Players' commands and the health check report this more loudly.
        log.debug("Timed work is waiting for the database: %s", error)
    except Exception:
        log.exception("Timed work failed, and will be tried again")


class Job:
    """Work that a feature does on a timer. One instance lasts as long as the process."""

    seconds = TICK_SECONDS  # between runs
    runs_at_start = True

    def __init__(self, scheduler: "Scheduler") -> None:
        self.scheduler = scheduler

    async def run(self, most: int) -> None:
        """Do what is due. To keep within Discord's rate limits, send or edit no more than `most` messages."""
        raise NotImplementedError


class Scheduler:
    """Holds every feature's jobs, and gives them what they need. The front end runs their timers."""

    def __init__(self, context_for: Callable[[Request], Context], sender: Sender, jobs: Iterable[type[Job]]) -> None:
        self._context_for, self.sender = context_for, sender
        self.jobs = [job(self) for job in jobs]

    def context(self, guild: int | None = None, server: Server = NOT_SET_UP) -> Context:
        """A context with the present time, and no player."""
        return replace(self._context_for(Request(_NOBODY, Place(guild))), server=server)
