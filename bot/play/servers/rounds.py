"""What is done unasked: daily posts and their counts, races' clocks and messages, and tomorrow's deals.

Each job is a row that falls due. A process claims it by moving its time on, so a crash only delays it.
"""

import logging
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Protocol

from bot.engine.variants import VARIANTS
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.calendar import DAY_MS, day_of
from bot.play.context import Context
from bot.play.requests import Place, Request
from bot.play.screens import Screen
from bot.play.servers.daily import deal_of
from bot.play.servers.daily_post import daily_post, next_post
from bot.play.servers.race_message import race_message
from bot.store.errors import StoreUnavailable
from bot.store.servers.posts import DuePost, PostedMessage, Turnout
from bot.store.servers.races import Race
from bot.store.servers.settings import NOT_SET_UP, Server

log = logging.getLogger(__name__)

CLAIM_MS = 60_000  # short enough that Discord still knows the nonce of an attempt that got through
COUNT_MS = 60_000  # between edits of a post
LOOK_FOR_COUNTS_MS = 15_000
RACE_MS = 5000  # between edits of a race's message
MOST_REFUSALS = 3  # days in a row
_NOBODY = 0


class Undelivered(Exception):
    """It may or may not have arrived. Worth trying again."""


class Refused(Exception):
    """It didn't arrive, and wouldn't if it were sent again now."""


class Gone(Refused):
    """The channel or message no longer exists."""


class Blind(Exception):
    """The channel's messages can't be read, and ours may be among them."""


class Courier(Protocol):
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


class Rounds:
    """`most` is how many messages a step may send or edit, which is how the front end keeps to its rates."""

    def __init__(self, context_for: Callable[[Request], Context], courier: Courier) -> None:
        self._context_for, self._courier = context_for, courier
        self._behind: deque[PostedMessage] = deque()
        self._looked_at = 0
        self._races_in_hand: set[int] = set()  # two edits of one message could arrive out of order

    def _context(self, guild: int | None = None, server: Server = NOT_SET_UP) -> Context:
        return replace(self._context_for(Request(_NOBODY, Place(guild))), server=server)

    async def keep_posts(self, most: int) -> None:
        """New posts go before new counts."""
        for _ in range(most):
            context = self._context()
            if due := await context.store.posts.claim(context.now, context.now + CLAIM_MS):
                await self._post(due)
            elif not await self._update_a_count(context):
                return

    async def _post(self, due: DuePost) -> None:
        context, server = self._context(due.guild, due.server), due.server
        posts, today, channel = context.store.posts, day_of(context.now), due.server.post_channel
        if not channel or (hour := next_post(server, context.now)) > context.now:
            await posts.put_off(due, hour if channel else None)
            return
        turnout = await posts.turnout(due.guild, today)
        screen = await daily_post(context, due.guild, today, turnout)
        await self._courier.meanwhile(partial(self._send_post, due, channel, screen, turnout, today, hour))

    async def _send_post(
        self, due: DuePost, channel: int, screen: Screen, turnout: Turnout, today: date, hour: int
    ) -> None:
        context = self._context()
        posts, tomorrow = context.store.posts, next_post(replace(due.server, posted_day=today), context.now)
        try:
            message = await self._courier.find(channel, screen, hour) if due.unsure else None
            message = message or await self._courier.send(channel, screen, channel + today.toordinal())
        except Blind:
            log.warning("Server %d may have today's post. Without Read Message History it isn't sent again.", due.guild)
            await posts.put_off(due._replace(unsure=False), tomorrow)
        except Undelivered as error:
            log.warning("The daily post of server %d will be tried again: %s", due.guild, error)
        except Refused as error:
            gives_up = isinstance(error, Gone) or due.refusals + 1 >= MOST_REFUSALS
            log.warning("The daily post of server %d was refused%s: %s", due.guild, ", and stops" * gives_up, error)
            await posts.put_off(due, None if gives_up else tomorrow, refused=True)
        else:
            await posts.sent(due, today, message, turnout, self._context().now, tomorrow)

    async def _update_a_count(self, context: Context) -> bool:
        """False if none is behind."""
        posts, now, today = context.store.posts, context.now, day_of(context.now)
        if not self._behind and not 0 <= now - self._looked_at < LOOK_FOR_COUNTS_MS:
            self._looked_at = now
            self._behind.extend(await posts.behind(today, now - COUNT_MS))
        if not self._behind:
            return False
        post = self._behind.popleft()
        if post.server.posted_day == today and await posts.claim_edit(post, now, now - COUNT_MS):
            turnout = await posts.turnout(post.guild, today)
            screen = await daily_post(self._context(post.guild, post.server), post.guild, today, turnout)
            await self._courier.meanwhile(partial(self._edit_post, post, screen, turnout))
        return True

    async def _edit_post(self, post: PostedMessage, screen: Screen, turnout: Turnout) -> None:
        posts = self._context().store.posts
        try:
            await self._courier.edit(post.channel, post.message, screen)
        except Undelivered as error:
            log.info("The count of server %d will be tried again: %s", post.guild, error)
        except Refused:
            await posts.stop_editing(post)
        else:
            await posts.edited(post, turnout, self._context().now)

    async def keep_races(self, most: int) -> None:
        context = self._context()
        due = await context.store.races.due(context.now, most + len(self._races_in_hand))
        for number in [each for each in due if each not in self._races_in_hand][:most]:
            with carrying_on():  # one broken race must not hold up the rest
                await self._keep_race(number)

    async def _keep_race(self, number: int) -> None:
        context = self._context()
        races, now = context.store.races, context.now
        race = await races.load(number, now)
        if race and race.due is not None and race.due <= now and await races.claim(race, now + CLAIM_MS):
            screen = await race_message(self._context(race.guild), race) if race.channel and race.message else None
            self._races_in_hand.add(number)
            await self._courier.meanwhile(partial(self._show_race, race, screen, now))

    async def _show_race(self, race: Race, screen: Screen | None, now: int) -> None:
        races = self._context().store.races
        try:
            if screen and race.channel and race.message and (shown := zlib.crc32(screen.text.encode())) != race.shown:
                await self._courier.edit(race.channel, race.message, screen)
                await races.note(race.id, shown=shown)
        except Undelivered as error:
            log.info("A race's message will be tried again: %s", error)
            return
        except Refused:
            await races.note(race.id, message=None)
        finally:
            self._races_in_hand.remove(race.id)
        due = None if race.ended_at is not None else race.deadline
        if screen and race.running:
            due = min(now + RACE_MS, race.deadline)
        await races.claim(replace(race, due=now + CLAIM_MS), due)  # unless it has been called for meanwhile

    async def tidy_up(self) -> None:
        context = self._context()
        await context.store.used_today.drop_old(day_of(context.now))
        await context.store.races.drop_spent(context.now - DAY_MS)

    async def deal_ahead(self) -> None:
        """Today's dailies and tomorrow's, so that nobody waits at midnight."""
        context = self._context()
        for later in (0, 1):
            for variant in DAILY_VARIANTS:
                await deal_of(context, VARIANTS[variant], day_of(context.now) + timedelta(days=later))

    async def note_bot_present(self, guild: int, locale: str) -> None:
        await self._context().store.servers.note_bot_present(guild, locale)

    async def note_bot_absent(self, guild: int) -> None:
        """It was removed, unless the server only ever had the app's commands."""
        if not (await self._context().store.servers.load(guild)).without_bot:
            await self.forget(guild)

    async def forget(self, guild: int) -> None:
        await self._context().store.servers.forget(guild)

    async def guilds(self) -> list[int]:
        """Those with settings or strikes."""
        return await self._context().store.servers.guilds()
