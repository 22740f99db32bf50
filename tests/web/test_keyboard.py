"""In Chromium: the keyboard's focus is never lost, and the browser's own keys do what people expect."""

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture
async def page(deal, open_table):
    await deal("5D 9C", "5C", "7H 8S KD 2S")
    return await open_table()


async def press(page, *keys):
    for key in keys:
        await page.page.keyboard.press(key)
        await page.settled()


async def focus(page):
    """The name of what has the focus, which must show a ring that isn't white."""
    name, width, colour = await page.page.evaluate(
        """() => {
          const [it, style] = [document.activeElement, getComputedStyle(document.activeElement)];
          return [it.ariaLabel ?? it.innerText, style.outlineWidth, style.outlineColor];
        }"""
    )
    assert (width, colour) == ("3px", "rgb(255, 209, 102)"), name
    return name


async def test_the_focus_survives_the_coach_and_its_question(page):
    await press(page, "ArrowRight", "2", "Escape", "c")
    assert "Go ahead?" in await focus(page)
    await press(page, "ArrowRight", "ArrowRight")
    assert await focus(page) == "Yes, help me"
    await press(page, "Enter")
    assert await focus(page) == "8 of spades"
    await page.page.locator("#offers button").first.focus()
    await press(page, "Enter")
    await focus(page)
    await press(page, "ArrowUp", "2", "Escape", "ArrowLeft")
    assert await page.pile("t1").locator(":focus").count()


@pytest.mark.parametrize("sheet", ["New game", "Puzzles", "Settings", "Rules", "Stats", "Touch and keys"])
async def test_every_sheet_takes_the_focus_and_the_arrows_and_gives_them_back(page, local, sheet):
    settings = await local.world.store.players.preferences(local.id)
    for name in ("Menu", sheet):
        await page.button(name).focus()
        await press(page, "Enter")
    met = set()
    for key in ["ArrowDown"] * 30 + ["ArrowRight"] * 2:
        met.add(await focus(page))
        await page.page.keyboard.press(key)
    assert len(met) > 1
    assert await local.world.store.players.preferences(local.id) == settings  # an arrow chooses nothing
    await press(page, "Escape")
    assert await focus(page) == "Menu"
    await press(page, "ArrowUp")
    assert await focus(page) == "Draw"


async def test_pile_keys_need_no_shift_on_a_french_keyboard(page, local):
    for key, code in (("&", "Digit1"), ("é", "Digit2")):
        await page.page.dispatch_event("body", "keydown", {"key": key, "code": code})
    await page.settled()
    assert list((await local.game()).history.lines) == ["move t1 t2 1"]


async def test_a_key_that_is_held_down_plays_one_card(deal, local, open_table):
    await deal("5D 5H 5S", "5C", "7H 8S KD 2S")
    page = await open_table()
    await page.card("r", "5D").focus()
    for _ in range(3):
        await page.page.keyboard.down("Enter")
        await page.settled()
    assert list((await local.game()).history.lines) == ["move r f"]


async def test_back_closes_a_sheet_and_a_closed_sheet_leaves_nothing_to_go_back_over(page):
    address = page.page.url
    for label in ("Menu", "Close", "Menu", "Rules"):
        await page.press(label)
    await page.page.go_back()
    await page.page.locator("dialog").wait_for(state="hidden")
    assert page.page.url == address
    await page.page.go_back()
    assert page.page.url == "about:blank"
