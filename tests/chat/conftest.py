import pytest

from bot.store.store import open_store
from tests.rigs.room import open_room
from tests.rigs.world import World


@pytest.fixture
async def world(sqlite_file):
    async with open_store(str(sqlite_file), busy_seconds=30) as store:
        yield World(store)


@pytest.fixture
async def room(world):
    async with open_room(world) as opened:
        yield opened
