import asyncio
import shutil

import pytest

from bot.chat.rows import rows_of
from bot.cli.demo import simulated_channel
from bot.play.screens import Role
from bot.text.catalogues import LANGUAGES
from bot.text.messages import translate
from tests.rigs.browser import OFFLINE, chromium, sit_down
from tests.rigs.world import actions_of, screen_of
from tests.samples import first_win, table

pytestmark = pytest.mark.browser

LINES_TAKEN_BY = """async (button, labels) => {
  const row = button.closest(".component-row");
  row.replaceChildren(...labels.map((label, place) => {
    const each = place ? button.cloneNode(true) : button;
    each.querySelector(".button-label").textContent = label;
    return each;
  }));
  await document.fonts.load(getComputedStyle(button).font, labels.join(""));
  return [row.clientWidth, new Set([...row.children].map((each) => each.offsetTop)).size];
}"""


async def test_a_newcomer_plays_the_demo_on_a_phone():
    from playwright.async_api import async_playwright, expect

    async with simulated_channel(deal=first_win("canfield")["deck"]) as address, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(address)
        for label, outcome in (
            ("r J♥ → home", "1 card move"),
            ("Draw", "Drew"),
            ("«", "Took back"),
            ("Look through the stock", "Drew"),
            ("Coach", "assisted"),
        ):
            await page.get_by_role("button", name=label, exact=True).click()
            await expect(page.get_by_text(outcome).first).to_be_visible(timeout=60_000)
        picture = page.get_by_role("img", name="Reserve")
        await expect(picture).to_have_count(1)
        await expect(picture).not_to_have_js_property("naturalWidth", 0)
        await page.get_by_role("button", name="Touch table").click()
        link = await page.get_by_role("link", name="http://127.0.0.1").get_attribute("href")
        assert (await (await sit_down(browser, link)).piles())["f"] == ["JD", "JH"]
        await browser.close()


async def test_the_fixed_buttons_take_one_line_of_a_phone_in_every_language(player):
    positions = (table("9C", reserve="2D"), table("KC", home="QC KD KH KS", seen=True))
    rows = [rows_of(await asyncio.to_thread(screen_of, position))[1] for position in positions]
    assert [row[2].command for row in rows] == ["auto", "finish"]
    rows.append([tool for tool in actions_of(await player.say("puzzle daily")) if tool.role is Role.TOOL])
    async with simulated_channel() as address, chromium() as browser:
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(address)
        draw = await page.get_by_role("button", name="Draw", exact=True).element_handle()
        for labels in ([translate(tool.label, locale) for tool in row] for locale in LANGUAGES for row in rows):
            assert await draw.evaluate(LINES_TAKEN_BY, labels) == [302, 1], labels
        assert await draw.evaluate(LINES_TAKEN_BY, ["Draw", "Next", "Auto", "Undo", "Coach"]) == [302, 2]
