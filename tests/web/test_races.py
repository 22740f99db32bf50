"""A race is joined in chat. From then on it needs nothing but the page."""

import pytest

from bot.preferences import Names
from tests.rigs.browser import PHONE, sit_down
from tests.rigs.page import commands_of, link_in, text_of


@pytest.fixture
async def racers(world, serve_in_public):
    """Ann has made a race, and Bob has joined it."""
    await serve_in_public()
    ann, bob = world.player(7), world.player(8)
    lobby = await ann.say("race", has_rivals=True, names=Names("Ann", "Ann"))
    return ann, bob, await bob.press(lobby, "Join", names=Names("Bob", "Bob"))


@pytest.fixture
def page_of(world, visit):
    async def opened(player):
        page = visit(world.service.touch_url)
        await page.follow((await player.say("touch")).text)
        return page

    return opened


async def news(page):
    return (await page.post("api/look", {"stamp": ""}))[1]["race"]


def labels(race):
    return [offer["label"] for offer in race["offers"]]


async def test_the_first_on_the_list_starts_it_and_the_other_is_offered_its_table(world, racers, page_of):
    ann, bob = [await page_of(each) for each in racers[:2]]
    assert text_of(await news(bob)) == "Race: Canfield · Joined: 2 of 8."
    assert (labels(await news(ann)), labels(await news(bob))) == (["Start", "Leave"], ["Leave"])
    await ann.play(commands_of((await news(ann))["offers"])[0])
    table = await bob.play(*commands_of((await news(bob))["offers"]))
    assert table["board"]["countdown"]["ms"] == 10 * 60_000
    assert [tool["enabled"] for tool in table["tools"] if tool["command"] == "coach"] == [False]
    await ann.play("r f")
    assert (text_of(await news(bob)), labels(await news(bob))) == ("Cards home: Ann 2", [])
    world.now += 10 * 60_000
    assert await bob.post("api/look", {"stamp": table["board"]["stamp"]}) == (200, {"changed": True, "race": None})
    assert "Most cards home: Ann" in text_of(await bob.play(""))


async def test_a_private_rival_is_not_named_and_another_servers_race_is_not_offered(world, racers, page_of):
    assert await news(await page_of(world.player(7, guild=501))) is None
    await racers[1].say("settings tables private")
    ann = await page_of(racers[0])
    await ann.play(commands_of((await news(ann))["offers"])[0])
    assert text_of(await news(ann)) == "Cards home: a private player 0"


@pytest.mark.browser
async def test_a_racer_who_resigns_sees_the_result_arrive(racers, browser):
    ann, bob, joined = racers
    page = await sit_down(await browser.new_context(**PHONE), link_in((await ann.say("touch")).text))
    await page.press("Start")
    await bob.press(joined, "Open my table")
    await bob.say("r f")
    await page.shows("Cards home: Bob 2")
    await page.pile("s").tap()
    for label in ("Menu", "Resign", "Yes"):
        await page.press(label)
    assert "The race goes on" in await page.note()
    await bob.say("resign", "yes")
    await page.shows("Most cards home: Bob")


async def test_the_page_can_neither_join_a_race_nor_answer_a_question_asked_in_chat(world, racers, page_of):
    race, outsider = racers[2].companion.topic.number, world.player(9)
    page = await page_of(outsider)  # as if they had since left the server
    await outsider.say("new", "mydata delete")
    assert "No question is waiting" in text_of(await page.play("yes"))
    assert "done in chat" in text_of(await page.play(f"racing join {race}"))
    assert len((await world.store.races.load(race, world.now)).racers) == 2
