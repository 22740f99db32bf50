"""In Chromium: two people who share a browser never play as each other by accident."""

import pytest

from bot.preferences import Names
from tests.rigs.browser import DESKTOP, TouchTable, sit_down
from tests.rigs.page import link_in

pytestmark = pytest.mark.browser


@pytest.fixture
def link_for(world):
    async def link(player, name):
        return link_in((await world.player(player).say("touch", names=Names(name, name))).text)

    return link


@pytest.fixture
async def anns(browser, serve_in_public, link_for):
    await serve_in_public()
    return await sit_down(await browser.new_context(**DESKTOP), await link_for(7, "Ann"))


async def another_tab(table, address):
    tab = TouchTable(await table.page.context.new_page())
    await tab.page.goto(address)
    return tab


async def playing(table):
    return await table.page.locator("#player").inner_text()


async def test_a_dead_link_says_so_and_opens_nobodys_table_unasked(world, anns, link_for):
    link = await link_for(8, "Bob")
    world.now += 600_000
    tab = await another_tab(anns, link)
    await tab.shows("This link has been used or has expired")
    assert await tab.piles() == {}
    await tab.press("Play as Ann")
    assert await playing(tab) == "Ann"


async def test_another_players_link_asks_first_and_takes_over_no_open_tab(anns, link_for):
    link = await link_for(8, "Bob")
    for chosen in ("Ann", "Bob"):  # declining doesn't use the link up
        tab = await another_tab(anns, link)
        await tab.shows("This link is for Bob, but Ann is signed in")
        await tab.press(f"Play as {chosen}")
        assert await playing(tab) == chosen
    await anns.shows("You are signed out")
    await anns.page.reload()
    await anns.shows("Someone else has signed in")
    assert await anns.piles() == {}


async def test_signing_out_outlasts_a_reload(anns):
    await anns.press("Menu")
    await anns.page.get_by_role("button", name="Sign out", exact=True).click()
    await anns.shows("You are signed out")
    await anns.page.reload()
    await anns.shows("You are signed out")


async def test_the_local_page_opens_only_by_its_link(browser, serve_locally):
    link, context = await serve_locally(), await browser.new_context()
    stranger = TouchTable(await context.new_page())
    await stranger.page.goto(link.partition("#")[0])
    await stranger.shows("only with the whole link")
    for _ in range(2):
        assert await (await sit_down(context, link)).piles()
