"""The use cases with a clock that tests set, deals that tests choose, and no worker processes."""

import re
from collections import defaultdict, deque
from datetime import date

from bot.engine.deals import ALPHABET, Deal
from bot.play.calendar import start_of
from bot.play.dealer import Dealer
from bot.play.replies import Menu, Request
from bot.play.service import Service
from tests.samples import chained, deal_of, first_win

NOON = start_of(date(2026, 3, 11)) + 12 * 3_600_000  # a Wednesday
GUILD = 500


class InlineRunner:
    """Runs a job at once. `meanwhile` is awaited first, as if the job took a while."""

    def __init__(self):
        self.meanwhile = None
        self.jobs = 0

    async def run(self, job, owner=None, accepted=lambda: None):
        accepted()
        self.jobs += 1
        if self.meanwhile:
            await self.meanwhile()
        return job()


class StackedDealer(Dealer):
    """Deals what a test has stacked, or else the deal of the variant's first recorded win, under a made-up code."""

    def __init__(self):
        super().__init__(InlineRunner())
        self.stacked = defaultdict(deque)
        self.grades = []

    def stack(self, deal):
        self.stacked[deal.variant].append(deal)

    def random(self, variant):
        if self.stacked[variant]:
            return self.stacked[variant].popleft()
        if variant.id in ("canfield", "quadruple"):
            return Deal(variant, deal_of(first_win(variant.id)).deck, f"{variant.code_letter}ODE-0000-0000")
        return Deal.from_seed(variant, ALPHABET[:10])

    async def winnable(self, variant, grade=None):
        self.grades.append(grade)
        return self.random(variant)


class World:
    def __init__(self, store):
        self.store, self.now = store, NOON
        self.dealer, self.solvers = StackedDealer(), InlineRunner()
        self.service = Service(store, self.dealer, self.solvers, lambda: self.now, InlineRunner())

    def player(self, number, guild=GUILD):
        return Player(self, number, guild)


class Player:
    def __init__(self, world, number, guild):
        self.world, self.id, self.guild = world, number, guild

    async def say(self, *lines, **request):
        """The reply to the last line."""
        for line in lines:
            reply = await self.world.service.run(Request(self.id, self.guild, **request), line)
        return reply

    async def press(self, reply, label):
        choice = choice_in(reply, label)
        assert choice.enabled
        return await self.say(choice.command, anchor=None if choice.for_anyone else reply.anchor)

    async def win(self, variant="canfield", start="new", before=()):
        reply = await self.say(f"{start} {variant}", *before, *chained(first_win(variant)["line"]))
        assert reply.board.view.won, reply.text
        return reply

    async def lose(self, variant="canfield", start="new", moves="draw"):
        return await self.say(f"{start} {variant}", moves, "resign", "yes")

    async def game(self):
        return (await self.world.store.games.current(self.id)).game


def choices_of(reply):
    return [choice for row in reply.controls for choice in (row.choices if isinstance(row, Menu) else row)]


def labels_of(reply):
    return [choice.label for choice in choices_of(reply)]


def choice_in(reply, label):
    found = [choice for choice in choices_of(reply) if choice.label.startswith(label)]
    assert found, f"no {label!r} among {labels_of(reply)}"
    return found[0]


def listed(reply):
    """The players on a leaderboard, in order."""
    return [int(number) for number in re.findall(r"· Player (\d+)$", reply.text, re.MULTILINE)]
