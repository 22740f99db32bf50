"""A crowd at one shared table, on the real process."""

import asyncio
import copy
import random

import pytest

from bot.store.store import open_store
from tests.rigs.fake_discord import APP, EPHEMERAL
from tests.rigs.wire import Remote, answered, serving, version_shown

pytestmark = pytest.mark.slow

MOST_WRITES, IN_SECONDS = 5, 5  # Discord's limit for a channel. Answers to presses are exempt from it.


async def moves_saved(address, channel):
    async with open_store(str(address)) as store:
        game = await store.shared_tables.running_in(int(channel.id))
        return game.history.move_count, len(await store.shared_tables.last_moves(game.number, 1000))


async def test_twenty_people_pressing_twice_a_second_lose_no_move_and_keep_within_the_limits(fake, address, log):
    rng, crowd, channel = random.Random(1), [Remote(fake, 100 + each) for each in range(20)], fake.home.general
    async with serving(fake, address, log, commands_per_second=5):
        table = await crowd[0].slash("new", variant="quadruple", together=True)
        first = version_shown(table)

        async def press(person, at):
            await asyncio.sleep(at)
            seen = copy.deepcopy(table)
            await asyncio.sleep(0.2)  # Their screen and their finger are a little behind.
            exchange = await person.push(seen, "Draw")
            await answered(fake, exchange)
            return exchange

        times = [rng.uniform(0, 20) for _ in range(40)]
        exchanges = await asyncio.gather(*map(press, crowd * 2, times))
        await asyncio.sleep(6)  # for the timed job's last look
    answers = [str([call.body for call in each.calls]) for each in exchanges]
    second = [each for each in answers if "moved first" in each or "had moved on" in each]
    played = len(exchanges) - len(second)
    assert 0 < len(second) < played
    assert all(f"'flags': {EPHEMERAL}" in each for each in second)
    assert (await moves_saved(address, channel), version_shown(table) - first) == ((played, played), played)
    assert fake.posts(channel) == [table]
    writes = [call.at for call in fake.calls_to("(POST|PATCH|DELETE) .*channels/")]
    assert all(later - at > IN_SECONDS for at, later in zip(writes, writes[MOST_WRITES:], strict=False))
    assert " ERROR " not in log.read_text()


async def test_a_lost_edit_is_made_good_and_the_table_outlives_its_process(fake, address, log):
    ann, bob = Remote(fake, 7), Remote(fake, 8)
    async with serving(fake, address, log) as process:
        table = await ann.slash("new", together=True)
        first = version_shown(table)
        fake.fail_once("POST .*interactions", 404, 10062)
        await bob.push(table, "Draw")
        await fake.until(lambda: version_shown(table) == first + 1)
        assert table["attachments"]
        process.kill()
    async with serving(fake, address, log):
        await ann.press(table, "Draw")
        typed = await bob.say(f"<@{APP}> draw")
        await fake.until(lambda: fake.posts(fake.home.general) == [typed])
        assert version_shown(typed) == first + 3


async def test_in_a_user_install_a_late_press_brings_the_table_up_to_date(fake, bot):
    async with bot():
        ann, bob = (Remote(fake, user, "user_install", permissions=1 << 50) for user in (7, 8))  # external apps
        table = await ann.slash("new", together=True)
        first = version_shown(table)
        fake.fail_once("POST .*interactions", 404, 10062)
        await bob.push(table, "Draw")
        await asyncio.sleep(3.2)  # Until then, a late press is taken for a tie.
        await ann.push(table, "Draw")
        await fake.until(lambda: version_shown(table) == first + 1)
    assert not fake.calls_to("/channels/")
