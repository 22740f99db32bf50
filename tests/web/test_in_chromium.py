"""Playing at the touch table by mouse, touch and keyboard. The engine says what the page should show."""

from itertools import product

import pytest

from bot.engine.draws import runs_of
from bot.engine.moves import read_move
from bot.engine.variants import VARIANTS
from bot.search.finish import can_finish
from tests.rigs.browser import DESKTOP, PHONE, SIDEWAYS, piles_of
from tests.rigs.puzzling import puzzle_on
from tests.samples import dealt, first_win

pytestmark = pytest.mark.browser


async def saved(player):
    return (await player.game()).history.table


@pytest.mark.parametrize(
    ("variant", "by", "device"),
    [
        ("canfield", "mouse", DESKTOP),
        ("canfield", "touch", SIDEWAYS),
        ("canfield", "keyboard", DESKTOP),
        ("quadruple", "touch", PHONE),
    ],
)
async def test_a_game_is_won(local, open_table, variant, by, device):
    await local.say(f"new {variant}")
    page, now = await open_table(device), dealt(first_win(variant))
    for move, times in runs_of(map(read_move, first_win(variant)["line"])):
        if variant == "quadruple" and can_finish(now.view()):
            await page.press("Finish")
            break
        if times > 1 and by == "touch" and now.stock_seen:
            await page.tap(page.page.locator(f'#tray [data-draws="{times}"]'))
            now = now.play_all([move] * times)
        else:
            for _ in range(times):
                now = await page.play(now, move, by)
        await page.settled()
        assert await page.piles() == piles_of(now), move
    assert "You won" in await page.page.locator("#win").inner_text()
    assert (await saved(local)).won


async def test_draws_away_can_be_read_on_the_colour_blind_decks_red_cards(local, open_table):
    await local.say("new", "draw x12", "settings deck colour-blind contrast high")
    chip = (await open_table()).page.locator('#tray [data-suit="D"][data-draws]').first
    assert await chip.evaluate("(it) => getComputedStyle(it, '::before').color") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_every_variant_fits_every_screen_for_either_hand(world, local, open_table, variant):
    await local.say(f"new {variant.id}", "draw x4")
    page = await open_table()
    sizes = [(320, 520), (390, 664), (568, 280), (844, 390), (820, 1180), (1366, 690), (2560, 1440)]
    for left_handed, (width, height) in product((False, True), sizes):
        await page.choose(leftHanded=left_handed, tray=True)
        await page.resize(width, height)
        boxes = await page.boxes("[data-pile], #tray:not([hidden]), #dock, #tools, header")
        assert len(boxes) >= 2 + bool(variant.reserve) + 4 * variant.decks + variant.piles + 3
        for index, box in enumerate(boxes):
            assert 0 <= box["left"] <= box["right"] - 24 <= width - 24, (width, box)
            assert 0 <= box["top"] <= box["bottom"] - 20 <= height - 20, (width, box)
            for other in boxes[:index]:
                across = min(box["right"], other["right"]) - max(box["left"], other["left"])
                down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
                assert min(across, down) <= 0.5, (width, box, other)
        stock, home = [(await page.pile(name).bounding_box())["x"] for name in "sf"]
        assert (stock > home) == left_handed


async def test_a_puzzle_points_out_no_card_and_is_solved_by_touch(local, open_table):
    puzzle = await puzzle_on(local, await local.say("puzzle threes"))
    page, now = await open_table(PHONE), puzzle.table
    assert await page.page.locator("#tray .reached").count()
    assert not await page.page.locator("#tray .playable").count()
    for move in puzzle.line:
        now = await page.play(now, move, "touch")
        await page.settled()
    assert "Solved" in await page.note()


async def test_a_tap_plays_a_card_with_one_place_and_asks_about_one_with_two(deal, local, open_table):
    await deal("7H 5D 4H", "5C", "8S 8C KD 2S")
    page = await open_table(PHONE)
    await page.card("r", "7H").tap()
    assert (await page.lit(), (await local.game()).history.move_count) == (["t1", "t2"], 0)
    await page.card("t2", "8C").tap()
    await page.tap(page.card("r", "5D"))
    await page.tap(page.card("r", "4H"))
    await page.shows("4♥︎ has no place to go")
    assert list((await local.game()).history.lines) == ["move r t2", "move r f"]


async def test_targets_light_up_and_an_illegal_drop_slides_back_with_the_reason(deal, open_table):
    start = await deal("7H", "5C", "8S 8H KD 2S")
    page = await open_table()
    before = await page.card("r", "7H").bounding_box()
    await page.drag(page.card("r", "7H"), "t2", drop=False)
    assert await page.lit() == ["t1"]
    await page.page.mouse.up()
    await page.shows("pile 2 needs a black 7")
    assert (await page.piles(), await page.card("r", "7H").bounding_box()) == (piles_of(start), before)


async def test_a_run_is_dropped_at_any_corner_of_a_pile_and_a_card_on_any_foundation(deal, local, open_table):
    await deal("6S 5D", "5C", "7H 8S KD 2S")
    await local.say("r t1")
    page = await open_table()
    drops = [("t1", "7H", '[data-pile="t2"]', "move t1 t2 2")]
    drops += [("r", "5D", f'[data-pile="f"] >> nth={index}', "move r f") for index in (0, 3)]
    for (pile, card, target, line), (across, down) in product(drops, ((0.02, 0.01), (0.98, 0.99))):
        await page.drag(page.card(pile, card), pile, drop=False)
        box = await page.page.locator(target).bounding_box()
        await page.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
        await page.page.mouse.up()
        await page.settled()
        assert list((await local.game()).history.lines)[1:] == [line]
        await page.press("Undo")


@pytest.mark.parametrize(("motion", "animates"), [("reduce", False), ("no-preference", True)])
async def test_cards_animate_unless_motion_is_reduced(deal, open_table, motion, animates):
    await deal("5D", "5C", "8S 8H KD 2S")
    page = await open_table(reduced_motion=motion)
    played = "(card) => (card.click(), [card.closest('[data-pile]').dataset.pile, card.getAnimations().length > 0])"
    assert await page.card("r", "5D").evaluate(played) == ["f", animates]


async def test_holding_a_seen_card_shows_the_threes_without_it(deal, local, open_table):
    await deal("7H", "5C", "8S 8H KD 2S", "AH 2H 3H 4H 5H 6H 9H")
    await local.say("draw x12")
    page = await open_table(PHONE)

    async def in_reach():
        return (await page.page.locator("#tray .reached").evaluate_all("(all) => all.map((it) => it.dataset.seen)"))[:2]

    box = await page.page.locator('[data-seen="3H"]').bounding_box()
    await page.finger("touchStart", {"x": box["x"] + 9, "y": box["y"] + 9})
    await page.shows("The next pass without 3 of hearts")
    assert await in_reach() == ["4H", "9H"]
    await page.finger("touchEnd")
    await page.settled()
    assert (await in_reach(), (await local.game()).history.move_count) == (["3H", "6H"], 12)


async def test_a_screen_reader_finds_every_pile_and_card_and_hears_each_move(deal, open_table):
    await deal("5D 9C", "5C", "8S 8H KD 2S")
    page = await open_table()
    reserve = page.page.get_by_role("group", name="reserve, cards: 13")
    await reserve.get_by_role("button", name="5 of diamonds").focus()
    await page.page.keyboard.press("Enter")
    await page.settled()
    heard = await page.page.locator("[aria-live]").inner_text()
    assert heard.endswith("5 of diamonds to its foundation. reserve: 9 of clubs.")
    assert await page.page.evaluate("document.activeElement.ariaLabel") == "9 of clubs"
    tree = await (await page.page.context.new_cdp_session(page.page)).send("Accessibility.getFullAXTree")
    buttons = [node["name"]["value"] for node in tree["nodes"] if node.get("role", {}).get("value") == "button"]
    assert {"Draw", "waste: empty.", "8 of spades", "King of diamonds", "5 of clubs", "Undo"} < set(buttons)
    assert all(buttons)


async def test_the_page_follows_the_players_settings(local, open_table):
    await local.say("new")
    page = await open_table()
    await local.say("settings deck colour-blind contrast high stock hidden language de")
    await page.page.get_by_role("group", name="Talon").wait_for()
    style = "(it) => getComputedStyle(it).backgroundColor"
    assert await page.page.locator("html").evaluate(style) == "rgb(0, 0, 0)"
    assert await page.card("r", "JH").evaluate(style) == "rgb(168, 0, 16)"
    assert await page.page.locator("#tray").is_hidden()


async def test_the_coach_asks_first_and_draws_its_plan_on_the_cards(local, open_table):
    await local.say("daily", "draw x12")
    page = await open_table(PHONE)
    await page.press("Coach")
    assert not (await local.game()).helped
    await page.press("Yes")
    assert await page.page.locator('[data-step="1"]').count()
    await page.press("Play the plan")
    assert await page.piles() == piles_of(await saved(local))
    assert (await local.game()).history.move_count > 12


async def test_the_lesson_is_played_with_the_cards(open_table):
    page = await open_table(PHONE)
    await page.press("Menu")
    await page.press("Lesson")
    await page.pile("s").tap()
    await page.shows("That isn't this step's move")
    assert (await page.piles())["w"] == []
    await page.shows("Tap the card to play it")
    await page.card("t1", "QD").tap()
    await page.shows("Drag the card along the arrow")
    await page.drag(page.card("r", "4H"), "t4", touch=True)
    await page.shows("Lesson, step 3 of 8")
    await page.pile("s").tap()
    await page.page.get_by_role("button", name="My table").tap()
    await page.shows("0 card moves")


async def test_a_finished_game_has_its_review_and_its_replay(local, open_table):
    await local.say("new", "draw x12", "auto", "resign", "yes")
    page = await open_table()
    await page.press("Review")
    assert await page.page.get_by_role("img", name="chance to win").locator("polyline").count()
    await page.page.keyboard.press("Escape")
    await page.press("Replay")
    await page.press("Play")
    await page.card("f", "JH").wait_for()
    assert await page.page.locator("#felt").get_attribute("data-status") == "shown"
    await page.press("Show my table")
    assert "You resigned" in await page.note()
