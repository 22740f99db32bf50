from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, count

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.engine.cards import ONE_DECK, read_cards
from bot.engine.deals import Deal
from bot.engine.history import History
from bot.engine.position import StartingPosition, read_position, write_position
from bot.engine.variants import CANFIELD
from bot.features.games.modes import RANDOM
from bot.play.admission import Admission
from bot.play.requests import LOCAL_PLAYER
from bot.store.records import Game
from bot.web import listener
from bot.web.auth import LocalAuth
from bot.web.listener import LOOPBACK, listening
from bot.web.server import local_app, public_app
from tests.rigs.browser import DESKTOP, chromium, sit_down
from tests.rigs.page import Visitor
from tests.samples import table


@pytest.fixture(autouse=True)
def _no_recent_warnings():
    listener._recent_warnings.clear()


@pytest.fixture
def local(world):
    return world.player(LOCAL_PLAYER, None)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def serve_locally(world, stack):
    async def serve(per_second=0):
        app = local_app(world.service, Admission(per_second), auth := LocalAuth())
        return f"http://{LOOPBACK}:{await stack.enter_async_context(listening(app, LOOPBACK, 0))}/#{auth.secret}"

    return serve


@pytest.fixture
def serve_in_public(world, stack):
    async def serve(admission=None, activity=None):
        port = unused_port()
        app = public_app(world.service, admission or Admission(0), f"http://{LOOPBACK}:{port}/", activity)
        await stack.enter_async_context(listening(app, LOOPBACK, port))
        return world.service.touch_url

    return serve


@pytest.fixture
async def browser(stack):
    return await stack.enter_async_context(chromium())


@pytest.fixture
def open_table(browser, serve_locally):
    async def opened(device=DESKTOP, per_second=0, **options):
        context = await browser.new_context(**device | {"reduced_motion": "reduce"} | options)
        return await sit_down(context, await serve_locally(per_second))

    return opened


@pytest.fixture
def deal(world, local):
    async def dealt(reserve, base, piles, stock=""):
        """Starts a game with these cards on top of the reserve, on the table and first in the stock."""
        reserve, rest = read_cards(reserve)[::-1], read_cards(f"{base} {piles} {stock}")
        others = [card for card in ONE_DECK if card not in reserve + rest]
        under = CANFIELD.reserve - len(reserve)
        world.dealer.stack(Deal(CANFIELD, (*others[:under], *reserve, *rest, *others[under:])))
        await local.say("new")
        return (await local.game()).history.table

    return dealt


@pytest.fixture
def lay_out(world, local):
    slots = count()

    async def laid(*piles, **facts):
        """Starts a game from a position, written as for `samples.table`. Cards that it leaves out are face down."""
        start = table(*piles, **facts)
        missing, room = tuple(_missing_from(start)), start.variant.stock - len(start.stock + start.waste)
        start = replace(start, stock=start.stock + missing[:room], reserve=missing[room:] + start.reserve)
        read_position(write_position(start))  # raises if the rules don't allow it
        await world.store.games.add(
            Game(
                LOCAL_PLAYER, History.begin(StartingPosition(start)), RANDOM.name, world.now, slot=f"laid {next(slots)}"
            )
        )
        return start

    return laid


def _missing_from(start):
    placed = Counter(chain(start.stock, start.waste, start.reserve, *start.tableau, *start.face_down))
    not_home = (
        card
        for card in ONE_DECK
        for height in start.foundations[card.suit]
        if height <= start.view().height_under(card)
    )
    return (Counter(not_home) - placed).elements()


@pytest.fixture
async def visit(stack):
    return partial(Visitor, await stack.enter_async_context(aiohttp.ClientSession()))


@pytest.fixture
async def page(visit, serve_locally):
    return visit(await serve_locally())
