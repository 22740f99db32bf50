"""In Chromium: the coach's plan, the seen stock, the menus, a replay, and the page on odd screens."""

import pytest

from bot.engine.deals import Deal
from bot.engine.moves import DRAW, read_move
from bot.engine.variants import VARIANTS
from tests.rigs.browser import PHONE, TouchTable, piles_of
from tests.rigs.puzzling import puzzle_on

pytestmark = pytest.mark.browser

COUNT_SOUNDS = """window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (when) { sounds++; start.call(this, when); };"""


async def test_the_plan_stays_on_the_table_while_it_is_followed_by_hand(local, open_table):
    advice = (await local.say("new", "r f", "draw x12", "coach")).details["advice"]
    plan, now = [*map(read_move, advice["line"])], (await local.game()).history.table
    assert len(plan) - plan.count(DRAW) > 1
    page = await open_table(PHONE)
    await page.press("Coach")
    said, step = await page.note(), 1
    for move in plan:
        assert (await page.note(), await page.page.locator("#arrow svg").count()) == (said, 1)
        if move != DRAW:
            assert str(step) in (await page.lead(now, move).get_attribute("data-step")).split(",")
            step += 1
        now = await page.play(now, move, "touch")
    assert (await page.note() == said, await page.page.locator("#arrow svg").count()) == (False, 0)


async def test_the_rest_of_a_plan_can_be_played_after_a_step_by_hand(local, open_table):
    advice = (await local.say("new", "r f", "draw x12", "coach")).details["advice"]
    plan, start = [*map(read_move, advice["line"])], (await local.game()).history.table
    page = await open_table()
    await page.press("Coach")
    await page.reload()
    await page.play(start, plan[0])
    await page.press("Play the plan")
    assert await page.piles() == piles_of(start.play_all(plan))


@pytest.mark.parametrize("language", ["en", "de", "ru"])
async def test_no_button_is_cut_off(local, open_table, language):
    await local.say("new", "r f", "draw x12", "coach", f"settings language {language}")
    page = await open_table(PHONE | {"viewport": {"width": 340, "height": 600}})
    await page.page.keyboard.press("c")
    await page.settled()
    cut = """(all) => all.map((it) => {
      const box = it.getBoundingClientRect();
      return box.left < 0 || box.right > innerWidth || it.scrollWidth > it.clientWidth ? it.innerText : "";
    })"""
    labels = await page.page.locator("#offers button, #tools button").evaluate_all(cut)
    assert (len(labels) > 7, set(labels)) == (True, {""})


async def test_the_seen_stock_appears_when_it_has_something_to_show_and_folds_away(local, open_table):
    page = await open_table(PHONE)
    tray, whole = page.page.locator("#tray"), await page.boxes('[data-pile="t1"]')
    for shown in (False, True):
        await page.pile("s").tap()
        await page.settled()
        assert await tray.is_visible() == shown
    await page.press("seen stock")
    await page.reload()
    assert (await tray.is_visible(), await page.boxes('[data-pile="t1"]')) == (False, whole)


async def test_the_offer_of_the_lesson_outlasts_a_reload(open_table):
    page = await open_table(PHONE)
    await page.reload()
    await page.press("Take the lesson")
    await page.shows("Lesson, step 1")


async def test_new_game_takes_a_difficulty_a_game_under_more_and_a_deal_code(world, local, open_table):
    page = await open_table(PHONE)
    for label in ("Menu", "New game"):
        await page.press(label)
    offered = await page.page.locator("dialog b").locator("visible=true").all_inner_texts()
    assert offered == [variant.name for variant in VARIANTS.values() if variant.featured]
    for label in ("Hard", "Canfield"):
        await page.press(label)
    assert (await local.game()).grade == "hard"
    for label in ("Menu", "New game"):
        await page.press(label)
    await page.page.get_by_text("More games").click()
    await page.press("Double Canfield")
    assert (await local.game()).variant.id == "double"

    code = Deal.from_seed(VARIANTS["strict"], "0123456789").code
    for label in ("Menu", "New game"):
        await page.press(label)
    await page.page.get_by_label("Deal code").press_sequentially("S012-3456-0000")
    await page.page.keyboard.press("Enter")
    await page.shows("has a wrong character")
    await page.page.get_by_label("Deal code").fill(code.lower())
    await page.button("Deal").click()
    await page.settled()
    assert (await local.game()).history.deal.code == code


async def test_puzzles_take_a_theme(local, open_table):
    page = await open_table(PHONE)
    for label in ("Menu", "Puzzles", "Splitting a run", "Show me"):
        await page.press(label)
    assert "splitting a run" in await page.note()


async def test_settings_change_the_table_at_once_and_are_kept(local, open_table):
    page = await open_table(PHONE)
    look = "(it) => [getComputedStyle(it).backgroundColor, getComputedStyle(document.documentElement).backgroundColor]"
    before = await page.pile("s").locator(".card").evaluate(look)
    assert await page.page.locator("#clock").inner_text() == "0:00"
    for label in ("Menu", "Settings", "Wine", "Teal", "Colour-blind"):
        await page.press(label)
    await page.page.get_by_role("switch", name="Show the clock").click()
    assert await page.page.locator("html").get_attribute("data-deck") == "colour-blind"
    assert "leaderboards" not in await page.page.locator("dialog").inner_text()  # the local player has none
    await page.reload()
    assert not set(before) & set(await page.pile("s").locator(".card").evaluate(look))
    assert await page.page.locator("#clock").inner_text() == ""


async def test_a_card_going_home_makes_a_sound_unless_muted(deal, open_table):
    await deal("5D", "5C", "5H 8S KD 2S")
    page = await open_table()
    await page.page.evaluate(COUNT_SOUNDS + "0")
    await page.card("r", "5D").click()
    for label in ("Menu", "Mute", "Close"):
        await page.press(label)
    await page.card("t1", "5H").click()
    assert (len((await page.piles())["f"]), await page.page.evaluate("sounds")) == (3, 1)


async def test_the_rules_show_this_table_and_leave_the_real_one_alone(local, open_table):
    await local.say("new double")
    page = await open_table(PHONE)
    before = await page.piles()
    for label in ("Menu", "Rules"):
        await page.press(label)
    example = page.page.locator("dialog").get_by_role("img")
    assert (await example.locator("[data-spot^=t]").count(), await page.piles()) == (5, before)
    assert await example.locator(".name").all_inner_texts() == ["stock", "waste", "reserve", "foundations", "tableau"]


async def test_a_replay_can_be_paused_stepped_and_sped_up(local, open_table):
    await local.win()
    page = await open_table(PHONE, reduced_motion="no-preference")
    start = (await local.game()).history.table_after(0)
    for label in ("Replay", "Pause"):
        await page.press(label)
    await page.button("Start").dispatch_event("click")
    await page.press("Step")
    assert await page.piles() != piles_of(start)
    await page.press("Back")
    await page.page.wait_for_timeout(900)
    assert await page.piles() == piles_of(start)
    for label in ("Speed ×1", "Speed ×2", "Play"):
        await page.press(label)
    await page.shows("9/52 home")


async def test_a_deal_is_dealt_and_its_cards_turn_over(open_table):
    page = await open_table(reduced_motion="no-preference")
    await page.page.wait_for_function("() => !document.querySelector('.card > .back')")
    await page.page.evaluate("document.timeline.currentTime, window.turned = new Set(), 0")
    watch = "new MutationObserver(() => document.querySelectorAll('.card > .back').forEach((it) => turned.add(it)))"
    await page.page.evaluate(f"{watch}.observe(document.body, {{childList: true, subtree: true}})")
    for label in ("Menu", "New game", "Canfield"):
        await page.press(label)
    assert await page.page.evaluate("turned.size") == 6  # the reserve's top, the base card and four piles


async def test_a_sheet_keeps_inside_discords_safe_area(open_table):
    page = await open_table(PHONE)
    for side, inset in (("top", 90), ("bottom", 40), ("left", 20), ("right", 30)):
        await page.page.evaluate(
            f"document.documentElement.style.setProperty('--discord-safe-area-inset-{side}', '{inset}px')"
        )
    for label in ("Menu", "Settings"):
        await page.press(label)
    for box in await page.boxes(".panel, .close, header, #tools"):
        assert 90 <= box["top"] < box["bottom"] <= 664 - 40
        assert 20 <= box["left"] < box["right"] <= 390 - 30


async def test_a_tiny_frame_shows_only_the_score(open_table):
    page = await open_table()
    before = await page.piles()
    await page.resize(320, 180)
    shown = (await page.page.locator("body").inner_text()).split("\n")
    assert [*filter(None, shown)] == ["Canfield", "0 card moves", "1/52 home", "0:00"]
    assert not await page.page.locator("button").locator("visible=true").count()
    await page.resize(800, 600)
    assert await page.piles() == before


async def test_the_page_can_be_added_to_a_home_screen(open_table):
    page = (await open_table(PHONE)).page
    found = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"], found["manifest"]["display"]) == (
        [],
        page.url,
        "kStandalone",
    )
    assert (await page.request.get(found["manifest"]["icons"][0]["url"])).headers["content-type"] == "image/png"


async def test_an_old_browser_is_told_so(browser, serve_locally):
    page = TouchTable(await browser.new_page())
    await page.page.add_init_script("delete window.structuredClone")
    await page.page.goto(await serve_locally())
    await page.shows("This browser is too old")


async def test_a_sprint_goes_from_puzzle_to_puzzle_and_ends_by_itself(world, local, open_table):
    puzzle = await puzzle_on(local, await local.say("puzzle sprint"))
    page, now = await open_table(PHONE), puzzle.table
    assert (await page.page.locator("#clock").inner_text()).startswith(("3:00", "2:5"))
    for move in puzzle.line:
        now = await page.play(now, move, "touch")
        await page.settled()
    assert (await page.note()).startswith("✅ Solved.")
    world.now += 3 * 60_000 - 1000
    await page.press("Skip")
    world.now += 1000
    await page.shows("You solved 1 of 2")
