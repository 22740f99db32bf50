from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.play.admission import Admission
from bot.play.requests import LOCAL_PLAYER
from bot.web.server import LOOPBACK, listening, local_app, public_app
from tests.rigs.browser import chromium
from tests.rigs.page import Visitor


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
        app = local_app(world.service, Admission(per_second))
        return f"http://{LOOPBACK}:{await stack.enter_async_context(listening(app, LOOPBACK, 0))}/"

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
async def visit(stack):
    return partial(Visitor, await stack.enter_async_context(aiohttp.ClientSession()))


@pytest.fixture
async def page(visit, serve_locally):
    return visit(await serve_locally())
