"""A channel's shared table, on the touch table."""

import pytest

from bot.days import DAY_MS
from bot.play.screens import PostedAt
from tests.rigs.browser import PHONE, sit_down
from tests.rigs.friends import CHANNEL, friends_in, run_jobs
from tests.rigs.page import drawn, link_in, text_of
from tests.rigs.sender import Sender


@pytest.fixture
async def friends(world, serve_in_public):
    await serve_in_public()
    return friends_in(world)


async def test_the_page_and_the_channel_see_each_others_moves(world, friends, visit):
    ann, bob, _ = friends
    table, sender, page = await ann.say("new together"), Sender(), visit(world.service.touch_url)
    sender.messages.append((CHANNEL, table))
    await world.service.live_message_posted(ann.request(), table.topic, PostedAt(1, CHANNEL))
    opened = await page.follow((await bob.press(table, "Touch table")).text)
    await ann.press(table, "Draw")
    assert (await page.post("api/look", {"stamp": opened["board"]["stamp"]}))[1]["changed"]
    late = await page.play("draw")
    assert (late["ok"], drawn(late), "moved first: Ann" in text_of(late)) == (False, 3, True)
    for _ in range(20):  # five moves a second
        await page.play("draw")
        await run_jobs(world, sender, after_ms=200)
    await run_jobs(world, sender, after_ms=1500)
    assert (sender.edits, sender.last.game_version) == (3, tuple(page.game_version))
    assert "a draw · Bob" in sender.last.text
    assert await bob.game() is None
    world.now += DAY_MS  # He may have left the server since.
    assert not (await page.play("draw"))["ok"]


@pytest.mark.browser
async def test_a_friends_move_shows_with_their_name(friends, browser):
    ann, bob, _ = friends
    table = await ann.say("new together")
    page = await sit_down(await browser.new_context(**PHONE), link_in((await bob.press(table, "Touch table")).text))
    await page.shows("Playing together")
    await ann.say("r f")
    await page.shows("to its foundation · Ann")
    await page.pile("s").tap()
    await page.shows("a draw · Bob")
