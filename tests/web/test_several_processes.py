"""Two real processes on one PostgreSQL, as behind one proxy."""

import asyncio

import pytest

from bot.store.store import open_store
from tests.conftest import POSTGRES
from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.page import drawn, link_in
from tests.rigs.records import add_dailies
from tests.rigs.wire import Remote, free_port, moves_shown, serving

pytestmark = [
    pytest.mark.slow,
    pytest.mark.postgres,
    pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL"),
]


async def test_either_process_serves_any_request(postgres_address, stack, visit, tmp_path):
    async with open_store(postgres_address) as store:
        await add_dailies(store)
    fake, ports, log = await stack.enter_async_context(FakeDiscord()), (free_port(), free_port()), tmp_path / "bot.log"
    fake.shards = 2
    player = Remote(fake, 7, channel=(await fake.add_server(shard=0)).general)
    maker, other = (f"http://127.0.0.1:{port}/" for port in ports)
    starting = (
        serving(fake, postgres_address, log, (shard,), public_url=maker, web_port=port)
        for shard, port in enumerate(ports)
    )
    processes = await asyncio.gather(*map(stack.enter_async_context, starting))
    link = link_in((await player.press(await player.slash("new", variant="double"), "Touch table"))["content"])

    page = visit(other)
    await page.follow(link)
    assert (await visit(maker).post("api/link", {"link": link.partition("#")[2]}))[0] == 401
    for page.address in (maker, other, maker, other):
        assert (await page.play("draw"))["ok"]

    twin = visit(maker)
    twin.session, twin.game_version = page.session, page.game_version
    assert sorted(answer["ok"] for answer in await asyncio.gather(page.play("draw"), twin.play("draw"))) == [
        False,
        True,
    ]
    assert moves_shown(await player.slash("table")) == 5

    processes[0].kill()
    assert drawn(await page.play("draw")) == 18
    assert " ERROR " not in log.read_text()
