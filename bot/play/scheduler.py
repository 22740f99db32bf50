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

CLAIM_MS = 60_000  # short enough that Discord still knows the nonce of an attempt that got through
TICK_SECONDS, CHORE_SECONDS = 2, 60
_NOBODY = 0


class Undelivered(Exception):
    """It may or may not have arrived. Worth trying again."""


class Refused(Exception):
    """It didn't arrive, and wouldn't if it were sent again now."""


class Gone(Refused):
    """The channel or message no longer exists."""


class Blind(Exception):
    """The channel's messages can't be read, and ours may be among them."""


class Sender(Protocol):
    """The front end's part. Its coroutines raise the errors above."""

    async def meanwhile(self, errand: Callable[[], Awaitable[None]]) -> None:
        """Runs it beside whatever comes next, so that one slow channel holds up no other."""

    async def send(self, channel: int, screen: Screen, nonce: int) -> int:
        """The new message's id."""

    async def find(self, channel: int, screen: Screen, since: int) -> int | None:
        """A message of ours with the same buttons, which can't have been sent before `since`."""

    async def edit(self, channel: int, message: int, screen: Screen) -> None: ...


@contextmanager
def carrying_on() -> Iterator[None]:
    """Timed work that fails is still due, so its errors end here."""
    try:
        yield
    except StoreUnavailable as error:
        log.debug("Timed work is waiting for the database: %s", error)  # players' commands and health report it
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
