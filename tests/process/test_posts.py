"""The daily post and a server's settings, when Discord doesn't play along."""

import pytest

from bot.store.store import open_store
from tests.rigs.fake_discord import READ_HISTORY
from tests.rigs.wire import Remote, set_up_post

pytestmark = pytest.mark.slow
LONGER_THAN_THE_TEST = 600


async def test_a_rate_limited_channel_holds_up_no_other_servers_post_or_race(fake, bot):
    limited, other = await fake.add_server(), await fake.add_server()
    async with bot():
        races = []
        for user, server in ((10, limited), (20, other)):
            races.append(await Remote(fake, user, channel=server.general).slash("race"))
        for method in ("POST", "PATCH"):
            fake.fail_once(f"{method} channels/{limited.general.id}/", 429, retry_after=LONGER_THAN_THE_TEST)

        async def post_and_race(user, server, race):
            await set_up_post(fake, server)
            await Remote(fake, user + 1, channel=server.general).push(race, "Join")
            await Remote(fake, user, channel=server.general).push(race, "Start")
            await fake.until(lambda: "The race is on" in str(fake.messages))
            await Remote(fake, user, channel=server.general).slash("draw")

        await post_and_race(10, limited, races[0])
        await fake.until(lambda: sum(call.status == 429 for call in fake.calls) == 2)
        await post_and_race(20, other, races[1])
        await fake.until(lambda: len(fake.posts(other.general)) == 2 and "0 card moves" in races[1]["content"], 20)
        assert (len(fake.posts(limited.general)), "0 card moves" in races[0]["content"]) == (1, False)


@pytest.mark.parametrize("arrived", [True, False])
async def test_after_a_crash_a_post_is_sent_once_even_without_read_message_history(fake, bot, sqlite_file, arrived):
    witness = await fake.add_server()
    async with bot():
        await set_up_post(fake, fake.home)
        await fake.until(lambda: fake.posts(fake.home.general))
    fake.nonces.clear()
    fake.home.general.denied = READ_HISTORY
    if not arrived:
        fake.messages.clear()
    async with open_store(str(sqlite_file)) as store:  # as if it had died before noting the answer
        await store.servers.change(int(fake.home.id), posted_day=None, post_due=0, post_unsure=True)
    async with bot():
        await fake.until(lambda: fake.calls_to(f"GET channels/{fake.home.general.id}$"))
        await set_up_post(fake, witness)
        await fake.until(lambda: fake.posts(witness.general))
        assert "Read Message History" in (await Remote(fake, 7).slash("setup"))["content"]
    assert len(fake.posts(fake.home.general)) == 1


async def test_a_server_without_the_bot_is_told_so_and_keeps_its_language_until_it_removes_the_bot(fake, bot):
    server, witness = await fake.add_server(), await fake.add_server()
    await fake.remove_server(server)
    manager = Remote(fake, 7, channel=server.general)

    async def language_after_a_restart():
        async with bot():
            await set_up_post(fake, witness)  # posts begin once the bot has caught up
            await fake.until(lambda: fake.posts(witness.general))
            content = (await manager.slash("setup"))["content"]
        return content.partition("races: ")[2].split()[0]

    async with bot():
        content = (await set_up_post(fake, server))["content"]
        assert all(words in content for words in ("not my bot", "scope=bot", f"guild_id={server.id}"))
        assert "can't find" not in content
        await manager.slash("move", moves="configure language de")
    assert await language_after_a_restart() == "Deutsch"
    fake.servers[server.id], witness = server, await fake.add_server()
    assert await language_after_a_restart() == "Deutsch"
    await fake.remove_server(server)
    witness = await fake.add_server()
    assert await language_after_a_restart() == "English"
