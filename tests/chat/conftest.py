import pytest

from tests.rigs.room import open_room


@pytest.fixture
def address(sqlite_file):
    """The chat layer is the same on any database, so its tests run on SQLite alone."""
    return str(sqlite_file)


@pytest.fixture
async def room(world):
    async with open_room(world) as opened:
        yield opened
