from dataclasses import replace
from functools import partial
from itertools import product

import pytest

from bot.days import DAY_MS, day_of, now_ms
from bot.engine.moves import read_move
from bot.notation.verbs import DAILY_VARIANTS
from bot.store.store import open_store
from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.records import add_dailies
from tests.rigs.wire import serving
from tests.samples import WINS, deal_of, first_win


@pytest.fixture
async def fake():
    async with FakeDiscord() as started:
        yield started
    assert not started.unhandled


@pytest.fixture
def log(tmp_path):
    return tmp_path / "bot.log"


@pytest.fixture
async def bot(fake, sqlite_file, log):
    # Finding a daily takes the coach whole games, on deals that no test chose.
    async with open_store(str(sqlite_file)) as store:
        for variant, later in product({win["variant"] for win in WINS} & set(DAILY_VARIANTS), (0, 1)):
            deal = replace(deal_of(first_win(variant)), code="CODE-0000-0000")
            line = list(map(read_move, first_win(variant)["line"]))
            await store.dailies.propose(deal, day_of(now_ms() + later * DAY_MS), line)
        await add_dailies(store)  # for the games without a recorded win
    return partial(serving, fake, sqlite_file, log)
