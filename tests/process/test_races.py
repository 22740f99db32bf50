import pytest

from tests.rigs.wire import Remote

pytestmark = pytest.mark.slow


async def test_in_a_user_install_a_press_refreshes_the_race(fake, bot):
    async with bot():
        maker, rival = (Remote(fake, user, "user_install", permissions=1 << 50) for user in (7, 8))  # external apps
        race = await maker.slash("race")
        await rival.push(race, "Join")
        await fake.until(lambda: "Joined: 2" in race["content"])
        await maker.push(race, "Start")
        await fake.until(lambda: any("The race is on" in each["content"] for each in fake.messages.values()))
        await maker.slash("draw")
        assert "0 card moves" not in race["content"]
        await rival.push(race, "Refresh")
        assert "0 card moves" in race["content"]
        assert "nobody could join" in (await Remote(fake, 9, "user_install").slash("race"))["content"]
    assert not [call for call in fake.calls if "/channels/" in call.path]
