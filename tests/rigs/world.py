"""The use cases with a clock that tests set, deals that tests choose, and no worker threads."""

import asyncio
import re
from collections import defaultdict, deque
from dataclasses import replace
from datetime import date

from bot.attachments import USUAL_UPLOAD_LIMIT, attach, in_words
from bot.chat.drafts import draft_of
from bot.chat.rows import rows_of
from bot.coach.daily import Daily
from bot.days import start_of
from bot.engine.deals import ALPHABET, Deal
from bot.engine.position import StartingPosition
from bot.features.games.modes import RANDOM
from bot.play.context import Context
from bot.play.dealer import Dealer
from bot.play.display.table import show
from bot.play.requests import Caller, Place, Request
from bot.play.screens import Menu, Picker
from bot.play.service import Service
from bot.preferences import Preferences
from bot.store.player_state import PlayerState
from bot.store.store import Store
from bot.text.messages import NOTHING
from tests.samples import chained, deal_of, first_win

NOON = start_of(date(2026, 3, 11)) + 12 * 3_600_000  # a Wednesday
GUILD = 500


class InlineRunner:
    """Runs a job at once. `meanwhile` is awaited first, as if the job took a while."""

    def __init__(self):
        self.meanwhile = None
        self.jobs = 0

    async def run(self, job, owner=None, accepted=lambda: None, urgent=False):
        accepted()
        self.jobs += 1
        if self.meanwhile:
            await self.meanwhile()
        return job()


class StackedDealer(Dealer):
    """Deals what a test has stacked, or else the deal of the variant's first recorded win, under a made-up code."""

    def __init__(self):
        super().__init__(InlineRunner(), InlineRunner())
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

    async def search(self, job, variant, key, *, urgent):
        """A daily is any deal, and has no par."""
        return Daily(await self.winnable(variant), ())


class World:
    def __init__(self, store):
        self.store, self.now = store, NOON
        self.dealer, self.solvers, self.assistants = StackedDealer(), InlineRunner(), InlineRunner()
        self.restart()

    def restart(self):
        """Nothing that was only in memory is left."""
        self.store = Store(self.store.database)
        self.service = Service(self.store, self.dealer, self.solvers, self.assistants, lambda: self.now)

    def player(self, number, guild=GUILD):
        return Player(self, number, guild)


class Listener(Caller):
    def __init__(self):
        self.audiences, self.progress = [], []

    def expect(self, audience):
        self.audiences.append(audience)

    def wait(self, progress):
        self.progress.append(progress)


class Player:
    def __init__(self, world, number, guild):
        self.world, self.id, self.guild = world, number, guild

    def request(self, **facts):
        """`facts` are fields of a request, or of its place."""
        place = {name: facts.pop(name) for name in Place._fields if name in facts and name != "locale"}
        return Request(self.id, Place(self.guild, locale=facts.pop("server_locale", ""), **place), **facts)

    async def say(self, *lines, caller=None, **facts):
        """The screen that answers the last line."""
        for line in lines:
            screen = await self.world.service.run(self.request(**facts), line, caller)
        return screen

    async def read(self, *lines, **facts):
        """Its text, for someone who gets no pictures."""
        return in_words(await self.say(*lines, **facts)).text

    async def file(self, screen, **limits):
        return (await attach(self.world.service, self.id, screen, **limits))[1]

    async def export(self):
        return (await self.file(await self.say("mydata export"))).data.decode()

    async def draft(self, screen, **facts):
        """As chat would send it."""
        return await draft_of(self.world.service, self.request(**facts), screen, USUAL_UPLOAD_LIMIT)

    async def press(self, screen, label, **facts):
        action = action_in(screen, label)
        assert action.enabled
        return await self.say(action.command, game_version=None if action.for_anyone else screen.game_version, **facts)

    async def win(self, variant="canfield", start="new", before=()):
        reply = await self.say(f"{start} {variant}", *before, *chained(first_win(variant)["line"]))
        assert reply.board.view.won, reply.text
        return reply

    async def play_out(self, steps, at_once=10, seconds=5):
        """At a pace that someone could play at."""
        for line in chained(steps, at_once):
            self.world.now += seconds * 1000
            screen = await self.say(line)
        return screen

    async def lose(self, variant="canfield", start="new", moves="draw"):
        return await self.say(f"{start} {variant}", moves, "resign", "yes")

    async def game(self):
        return await self.world.store.games.current(self.id)


def screen_of(position, text=NOTHING, **settings):
    """A ranked game's table at that position."""
    state = PlayerState(Preferences(**settings))
    context = Context(Request(1), None, None, None, InlineRunner(), 0, state=state)
    game = replace(RANDOM.new_game(context, StartingPosition(position)), number=1)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(show(context, game, text))


def actions_of(screen, page=1):
    """Every button and menu entry that chat would show."""
    rows = (
        row.actions if isinstance(row, Menu) else row for row in rows_of(screen, page) if not isinstance(row, Picker)
    )
    return [action for row in rows for action in row]


def labels_of(screen):
    return [action.label for action in actions_of(screen)]


def action_in(screen, label):
    found = [action for action in actions_of(screen) if action.label.startswith(label)]
    assert found, f"no {label!r} among {labels_of(screen)}"
    return found[0]


def listed(reply):
    """The players on a leaderboard, in order."""
    return [int(number) for number in re.findall(r"· Player (\d+)$", reply.text, re.MULTILINE)]
