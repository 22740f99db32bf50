"""The timed job behind a message that everyone watches, such as a race's or a shared table's."""

import logging
from functools import partial
from typing import NamedTuple

from bot.play.context import Context
from bot.play.scheduler import CLAIM_MS, Job, Refused, Scheduler, Undelivered, carrying_on
from bot.play.screens import Screen
from bot.store.live_messages import LiveMessage, LiveMessages

log = logging.getLogger(__name__)


class Look(NamedTuple):
    """What a live message should say now."""

    screen: Screen | None = None  # None leaves the message as it is
    stamp: int = 0  # differs whenever the screen does
    next_due: int | None = None  # when to look again, if ever


class KeepMessages(Job):
    """Edits each message that is due, if it has fallen behind. A subclass says what the message should show."""

    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler)
        self._being_edited: set[int] = set()  # Two edits of one message at once could arrive out of order.

    def messages(self, context: Context) -> LiveMessages:
        raise NotImplementedError

    async def look(self, context: Context, live: LiveMessage) -> Look:
        raise NotImplementedError

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        due = await self.messages(context).due(context.now, most + len(self._being_edited))
        for live in [each for each in due if each.id not in self._being_edited][:most]:
            claimed = live._replace(due=context.now + CLAIM_MS)
            with carrying_on():  # One broken message must not hold up the others.
                if await self.messages(context).reschedule(live.id, live.due, claimed.due):
                    self._being_edited.add(live.id)
                    await self.scheduler.sender.meanwhile(partial(self._keep, claimed))

    async def _keep(self, live: LiveMessage) -> None:
        context = self.scheduler.context()
        messages = self.messages(context)
        try:
            look = await self.look(context, live)
            if look.screen and look.stamp != live.shown and live.channel and live.message:
                try:
                    await self.scheduler.sender.edit(live.channel, live.message, look.screen)
                    await messages.note(live.id, shown=look.stamp)
                except Refused:
                    await messages.note_gone(live.id, live.message)
        except Undelivered as error:
            log.info("A message will be tried again: %s", error)
            return
        finally:
            self._being_edited.remove(live.id)
        # If a press has asked for another look meanwhile, this changes nothing.
        await messages.reschedule(live.id, live.due, look.next_due)
