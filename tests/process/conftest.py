from functools import partial

import pytest

from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.wire import serving


@pytest.fixture
async def fake():
    async with FakeDiscord() as started:
        yield started
    assert not started.unhandled


@pytest.fixture
def log(tmp_path):
    return tmp_path / "bot.log"


@pytest.fixture
def bot(fake, sqlite_file, log):
    return partial(serving, fake, sqlite_file, log)
