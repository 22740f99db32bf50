"""The contests' timed work: ending them on time, keeping their messages up to date, and clearing out old ones."""

import zlib
from contextlib import suppress

from bot.days import DAY_MS
from bot.features.contests.message import contest_message, pointer_to_result
from bot.play.context import Context
from bot.play.live_messages import KeepMessages, Look
from bot.play.scheduler import CHORE_SECONDS, Blind, Job, Refused, Undelivered
from bot.play.screens import Screen
from bot.store.live_messages import LiveMessage, LiveMessages
from bot.store.servers.races import Race

RACE_MS = 5000  # between edits of a race's message


class ContestMessages(KeepMessages):
    def messages(self, context: Context) -> LiveMessages:
        return context.store.races.messages

    async def look(self, context: Context, live: LiveMessage) -> Look:
        if not (race := await context.store.races.load(live.id, context.now)):
            return Look()
        due = None if race.ended_at is not None else race.deadline
        if not live.channel:
            return Look(next_due=due)
        screen = await contest_message(self.scheduler.context(race.guild), race)
        if race.is_challenge and race.winners and not race.announced and await self._announce(context, race, screen):
            return Look()
        if race.running and not race.is_challenge and live.message:
            due = min(context.now + RACE_MS, race.deadline)
        return Look(screen, _stamp(screen), due)

    async def _announce(self, context: Context, race: Race, result: Screen) -> bool:
        """Post a challenge's result, since its invitation may be a day old. False if it can't be posted."""
        assert race.channel
        sender, races = self.scheduler.sender, context.store.races
        await races.note_announced(race.id, False)
        try:
            # After a crash or a lost connection, an earlier try may have arrived.
            tried_before = race.announced is False
            message = await sender.find(race.channel, result, race.ended_at or 0) if tried_before else None
            message = message or await sender.send(race.channel, result, race.id)
        except (Blind, Refused):
            await races.note_announced(race.id, True)
            return False
        await races.note_announced(race.id, True, message=message, shown=_stamp(result))
        if race.message and race.message != message:
            with suppress(Refused, Undelivered):
                await sender.edit(race.channel, race.message, pointer_to_result(race))
        return True


def _stamp(screen: Screen) -> int:
    return zlib.crc32(screen.text.encode())


class DropSpentRaces(Job):
    seconds = CHORE_SECONDS

    async def run(self, most: int) -> None:
        context = self.scheduler.context()
        await context.store.races.drop_spent(context.now - DAY_MS)
