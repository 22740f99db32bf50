"""The races' timed work: ending them on time, keeping their messages up to date, and clearing out old ones."""

import logging
import zlib
from dataclasses import replace
from functools import partial

from bot.days import DAY_MS
from bot.features.race.message import race_message
from bot.play.scheduler import CHORE_SECONDS, CLAIM_MS, Job, Refused, Scheduler, Undelivered, carrying_on
from bot.play.screens import Screen
from bot.store.servers.races import Race

log = logging.getLogger(__name__)

RACE_MS = 5000  # between edits of a race's message


class RaceMessages(Job):
    def __init__(self, scheduler: Scheduler) -> None:
        super().__init__(scheduler)
        self._being_edited: set[int] = set()  # Two edits of one message at once could arrive out of order.

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        due = await context.store.races.due(context.now, most + len(self._being_edited))
        for number in [each for each in due if each not in self._being_edited][:most]:
            with carrying_on():  # One broken race must not hold up the others.
                await self._keep_race(number)

    async def _keep_race(self, number: int) -> None:
        context = self.scheduler.context()
        races, now = context.store.races, context.now
        race = await races.load(number, now)
        if race and race.due is not None and race.due <= now and await races.claim(race, now + CLAIM_MS):
            screen = (
                await race_message(self.scheduler.context(race.guild), race) if race.channel and race.message else None
            )
            self._being_edited.add(number)
            await self.scheduler.sender.meanwhile(partial(self._show_race, race, screen, now))

    async def _show_race(self, race: Race, screen: Screen | None, now: int) -> None:
        races = self.scheduler.context().store.races
        try:
            if screen and race.channel and race.message and (shown := zlib.crc32(screen.text.encode())) != race.shown:
                await self.scheduler.sender.edit(race.channel, race.message, screen)
                await races.note(race.id, shown=shown)
        except Undelivered as error:
            log.info("A race's message will be tried again: %s", error)
            return
        except Refused:
            await races.note(race.id, message=None)
        finally:
            self._being_edited.remove(race.id)
        due = None if race.ended_at is not None else race.deadline
        if screen and race.running:
            due = min(now + RACE_MS, race.deadline)
        # Set the next time to look. If a press has asked for an earlier look meanwhile, this changes nothing.
        await races.claim(replace(race, due=now + CLAIM_MS), due)


class DropSpentRaces(Job):
    seconds = CHORE_SECONDS

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        await context.store.races.drop_spent(context.now - DAY_MS)
