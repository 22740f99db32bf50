"""A challenge's messages, on the real process."""

import pytest

from tests.rigs.fake_discord import APP, EPHEMERAL
from tests.rigs.wire import Remote, serving

pytestmark = pytest.mark.slow


def pings(fake):
    """Whom each request allowed Discord to ping."""
    bodies = ((call.body or {}).get("data") or call.body or {} for call in fake.calls if isinstance(call.body, dict))
    allowed = [body["allowed_mentions"] for body in bodies if "allowed_mentions" in body]
    assert not any(each.get("parse") for each in allowed)
    return [int(user) for each in allowed for user in each.get("users", ())]


async def test_one_ping_and_one_result_though_the_process_is_killed_in_between(fake, address, log):
    ann, bob, channel = Remote(fake, 7), Remote(fake, 8), fake.home.general

    async def give_up(player, invitation):
        await player.push(invitation, "Play")
        await fake.until(lambda: sum("Only you see" in each["content"] for each in fake.messages.values()))
        assert (await player.slash("draw"))["flags"] & EPHEMERAL
        await player.press(await player.slash("resign"), "Yes")

    async with serving(fake, address, log) as process:
        assert "A bot" in (await ann.slash("race", opponent=APP))["content"]
        invitation = await ann.slash("race", opponent=8)
        assert "<@8>" in invitation["content"]
        await give_up(ann, invitation)
        await fake.until(lambda: "Finished" in invitation["content"])
        process.kill()
    async with serving(fake, address, log):
        await give_up(bob, invitation)
        await fake.until(lambda: not invitation["components"])
        (result,) = [post for post in fake.posts(channel) if "Head to head" in post["content"]]
        assert pings(fake) == [8]
        assert "<@7>" in (await bob.press(result, "Rematch"))["content"]
        assert "<@9>" in (await ann.say(f"<@{APP}> race <@9>"))["content"]
    assert pings(fake) == [8, 7, 9]
    assert " ERROR " not in log.read_text()
