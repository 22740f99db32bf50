"""In Chromium: whatever happens between the page and the server, no move is lost, doubled or out of order."""

import asyncio
import re
import time

import pytest

from tests.rigs.browser import DESKTOP, piles_of, sit_down
from tests.rigs.page import link_in
from tests.rigs.room import open_room

pytestmark = pytest.mark.browser

LINES = ["move t1 t2 1", "move t1 f", "move t3 t2 1", "draw"]


@pytest.fixture
async def page(deal, open_table):
    await deal("5D 9C", "5C", "7H 8S 6S 2S")
    return await open_table()


async def play_quickly(page):
    """Each move but the last is possible only after one before it."""
    await page.drag(page.card("t1", "7H"), "t2")
    await page.drag(page.card("t1", "5D"), "f")
    await page.card("t3", "6S").click()
    await page.pile("s").click()


async def all_arrived(page, local, lines=LINES):
    await page.settled()
    history = (await local.game()).history
    assert list(history.lines) == lines
    assert await page.piles() == piles_of(history.table)
    assert not await page.page.locator("#reason").inner_text()


async def test_cards_move_before_any_answer_and_only_one_that_turns_up_waits(page, local):
    let_through = asyncio.Event()

    async def delayed(route):
        await let_through.wait()
        await asyncio.sleep(0.2)
        await route.continue_()

    await page.page.route("**/api/play", delayed)
    await play_quickly(page)
    piles = await page.piles()
    assert (piles["t2"], piles["f"], piles["t1"], piles["w"]) == (["8S", "7H", "6S"], ["5C", "5D"], [], [])
    await page.page.keyboard.type("u")
    assert await page.pile("w").get_attribute("data-count") == "0"
    let_through.set()
    await all_arrived(page, local, LINES[:3])


async def test_an_answer_that_is_lost_doubles_nothing(page, local):
    tries = 0

    async def every_other_answer_is_lost(route):
        nonlocal tries
        tries += 1
        lost, response = tries % 2, await route.fetch()
        await (route.abort() if lost else route.fulfill(response=response))

    await page.page.route("**/api/play", every_other_answer_is_lost)
    await play_quickly(page)
    await all_arrived(page, local)
    assert tries == 2 * len(LINES)


async def test_moves_made_offline_wait_through_a_reload(page, local):
    await go_offline(page)
    await play_quickly(page)
    await page.shows("Offline")
    await page.page.reload()
    await page.page.unroute_all()
    await all_arrived(page, local)
    assert not await page.page.locator("#notice").inner_text()


async def test_moves_over_the_pace_wait_their_turn(local, open_table):
    page = await open_table(per_second=1)
    await page.page.keyboard.type("d" * 7)
    await page.shows("waiting their turn")
    await all_arrived(page, local, ["draw"] * 7)


@pytest.mark.parametrize("reloads", [False, True])
async def test_moves_aimed_at_a_table_that_has_moved_on_play_nothing(page, local, reloads):
    await go_offline(page)
    await play_quickly(page)
    await local.say("draw")
    if reloads:
        await page.page.reload()
    await page.page.unroute_all()
    await all_arrived(page, local, ["draw"])
    assert re.match(r"Moves of yours that were taken back: 4\.\s+The game had moved on", await page.note())


async def test_no_card_moves_while_a_command_is_changing_the_table(page, local):
    let_through = asyncio.Event()

    async def delayed(route):
        await let_through.wait()
        await route.continue_()

    await page.page.route("**/api/play", delayed)
    await page.button("Next").click()
    await page.card("r", "5D").click()
    await page.card("t1", "7H").click()
    let_through.set()
    await page.settled()
    (line,) = (await local.game()).history.lines
    assert line.startswith("draw")


async def go_offline(page):
    await page.page.route("**/api/*", lambda route: route.abort())


async def test_offline_a_control_works_on_the_spot_or_is_disabled(page, local):
    await go_offline(page)
    await play_quickly(page)
    await page.shows("Offline")
    assert [await page.button(name).is_enabled() for name in ("Undo", "Next", "Auto", "Coach")] == [True, *[False] * 3]
    await page.page.keyboard.type("nac")
    await page.button("Undo").click()
    await page.button("Undo").click()
    assert (await page.piles())["t3"] == ["6S"]
    await page.button("Menu").click()
    assert not await page.button("Resign").is_enabled()
    await page.button("Puzzles").click()
    assert not await page.button("Solve a puzzle").is_enabled()
    await page.page.keyboard.press("Escape")
    await page.pile("s").click()
    await page.page.unroute_all()
    await all_arrived(page, local, [*LINES[:2], "draw"])
    assert await page.button("Coach").is_enabled()


async def test_a_command_that_finds_the_connection_gone_says_so_and_ruins_no_move(page, local):
    await go_offline(page)
    await page.button("Next").click()
    await page.shows("That needs the bot")
    await play_quickly(page)
    await page.page.unroute_all()
    await all_arrived(page, local)


@pytest.mark.parametrize("closed", [True, False])
async def test_waiting_moves_outlast_their_tab_and_are_played_once(page, local, closed):
    await go_offline(page)
    await play_quickly(page)
    await page.shows("Offline")
    if closed:
        await page.page.close()
    await all_arrived(await sit_down(page.page.context, page.page.url), local)
    if not closed:
        await page.page.unroute_all()
        await all_arrived(page, local)
        assert "taken back" not in await page.note()


@pytest.mark.parametrize("key", ["d", "c"])
async def test_a_server_that_hangs_is_noticed_after_a_few_seconds(page, key):
    await page.page.route("**/api/*", lambda route: None)
    await page.page.clock.install()
    await page.page.clock.pause_at(time.time() + 60)
    await page.page.keyboard.press(key)
    await page.page.clock.run_for(5000)
    await page.shows("Offline")  # with the page's clock stopped at five seconds


async def test_a_slow_answer_from_a_live_server_is_waited_for(page, local):
    async def slowly(route):
        await asyncio.sleep(5.5)
        await route.continue_()

    await page.page.route("**/api/play", slowly)
    await page.press("Next")
    assert len((await local.game()).history.lines) == 1


@pytest.mark.parametrize("status", [200, 403, 502])
async def test_a_proxys_page_is_named_for_what_it_is(page, local, status):
    await page.page.route(
        "**/api/*", lambda route: route.fulfill(status=status, body="<h1>No", content_type="text/html")
    )
    await play_quickly(page)
    await page.shows(f"answered with an error page ({status})")
    assert await page.button("Reload").is_enabled()
    await page.page.unroute_all()
    await all_arrived(page, local)


async def test_a_game_goes_between_chat_and_two_tabs(world, browser, serve_in_public):
    await serve_in_public()
    async with open_room(world) as room:
        link = link_in((await room.press(await room.slash("new"), "Touch table")).response.content)
        context = await browser.new_context(**DESKTOP)
        first = await sit_down(context, link)
        assert "#" not in first.page.url
        await first.card("r", "JH").click()
        await first.settled()
        second = await sit_down(context, first.page.url)
        await room.slash("draw")
        for tab in (first, second):
            await tab.pile("w").locator("[data-card]").first.wait_for()
            assert await tab.piles() == piles_of((await world.player(room.player.id).game()).history.table)
        assert await room.moves_made() == 2

        stranger = await browser.new_page()
        await stranger.goto(link)
        await stranger.get_by_text("This link has been used").wait_for()
