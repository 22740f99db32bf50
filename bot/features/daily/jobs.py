"""The daily's timed work: sending each server's post, keeping its counts right, and finding deals ahead."""

import logging
from collections import deque
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from bot.days import day_of
from bot.engine.variants import VARIANTS
from bot.features.daily.deals import deal_of
from bot.features.daily.post import daily_post, next_post
from bot.notation.verbs import DAILY_VARIANTS
from bot.play.context import Context
from bot.play.scheduler import CHORE_SECONDS, CLAIM_MS, Blind, Gone, Job, Refused, Scheduler, Undelivered
from bot.play.screens import Screen
from bot.store.servers.posts import DuePost, PostedMessage, Turnout

log = logging.getLogger(__name__)

COUNT_MS = 60_000  # between edits of a post
LOOK_FOR_COUNTS_MS = 15_000
MOST_REFUSALS = 3  # days in a row, after which a server's post stops


class DailyPosts(Job):
    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler)
        self._behind: deque[PostedMessage] = deque()  # posts whose counts need an edit
        self._looked_at = 0

    async def run(self, most: int) -> None:
        """Send the posts that are due. With any room left, update the counts on posts already sent."""
        for _ in range(most):
            context = self.scheduler.context()
            if due := await context.store.posts.claim(context.now, context.now + CLAIM_MS):
                await self._post(due)
            elif not await self._update_a_count(context):
                return

    async def _post(self, due: DuePost) -> None:
        context, server = self.scheduler.context(due.guild, due.server), due.server
        posts, today, channel = context.store.posts, day_of(context.now), due.server.post_channel
        if not channel or (hour := next_post(server, context.now)) > context.now:
            await posts.put_off(due, hour if channel else None)
            return
        turnout = await posts.turnout(due.guild, today)
        screen = await daily_post(context, due.guild, today, turnout)
        await self.scheduler.sender.meanwhile(partial(self._send_post, due, channel, screen, turnout, today, hour))

    async def _send_post(
        self, due: DuePost, channel: int, screen: Screen, turnout: Turnout, today: date, hour: int
    ) -> None:
        context = self.scheduler.context()
        posts, tomorrow = context.store.posts, next_post(replace(due.server, posted_day=today), context.now)
        try:
            message = await self.scheduler.sender.find(channel, screen, hour) if due.unsure else None
            message = message or await self.scheduler.sender.send(channel, screen, channel + today.toordinal())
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
            await posts.sent(due, today, message, turnout, self.scheduler.context().now, tomorrow)

    async def _update_a_count(self, context: Context) -> bool:
        """Edit one post whose counts are out of date. False if there is none."""
        posts, now, today = context.store.posts, context.now, day_of(context.now)
        if not self._behind and not 0 <= now - self._looked_at < LOOK_FOR_COUNTS_MS:
            self._looked_at = now
            self._behind.extend(await posts.behind(today, now - COUNT_MS))
        if not self._behind:
            return False
        post = self._behind.popleft()
        if post.server.posted_day == today and await posts.claim_edit(post, now, now - COUNT_MS):
            turnout = await posts.turnout(post.guild, today)
            screen = await daily_post(self.scheduler.context(post.guild, post.server), post.guild, today, turnout)
            await self.scheduler.sender.meanwhile(partial(self._edit_post, post, screen, turnout))
        return True

    async def _edit_post(self, post: PostedMessage, screen: Screen, turnout: Turnout) -> None:
        posts = self.scheduler.context().store.posts
        try:
            await self.scheduler.sender.edit(post.channel, post.message, screen)
        except Undelivered as error:
            log.info("The count of server %d will be tried again: %s", post.guild, error)
        except Refused:
            await posts.stop_editing(post)
        else:
            await posts.edited(post, turnout, self.scheduler.context().now)


class DealAhead(Job):
    """Finds today's deals and tomorrow's, so that nobody waits for a search at midnight."""

    seconds = CHORE_SECONDS
    runs_at_start = False  # Starting up is busy enough.

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        for later in (0, 1):
            for variant in DAILY_VARIANTS:
                await deal_of(context, VARIANTS[variant], day_of(context.now) + timedelta(days=later))


class DropOldHashes(Job):
    """What was kept about a player who deleted their data goes when its day ends."""

    seconds = CHORE_SECONDS

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        await context.store.used_today.drop_old(day_of(context.now))
