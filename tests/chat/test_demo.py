import shutil

import pytest

from bot.cli.demo import simulated_channel
from tests.rigs.browser import OFFLINE, sit_down
from tests.samples import first_win

pytestmark = pytest.mark.browser


async def test_a_newcomer_plays_the_demo_on_a_phone():
    from playwright.async_api import async_playwright, expect

    async with simulated_channel(deal=first_win("canfield")["deck"]) as address, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(address)
        for label, outcome in (
            ("r J♥ → home", "1 card move"),
            ("Draw", "Drew"),
            ("Undo", "Took back"),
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
