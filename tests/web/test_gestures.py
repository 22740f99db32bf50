"""In Chromium: the table does what the hand meant, and a slip of the finger plays nothing."""

import asyncio
from itertools import pairwise

import pytest

from tests.rigs.browser import PHONE, SIDEWAYS, piles_of
from tests.rigs.puzzling import puzzle_on
from tests.samples import first_win

pytestmark = pytest.mark.browser

LAPTOP = {"viewport": {"width": 1366, "height": 650}, "has_touch": True}
LONG_RUN = " ".join(rank + "SH"[place % 2] for place, rank in enumerate(("KQJT98765432A" * 2)[:25]))


async def lines(page, player):
    await page.settled()
    return list((await player.game()).history.lines)


async def point_in(element, across=0.5, down=0.5):
    box = await element.bounding_box()
    return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}


async def swipe(page, first, *rest, lift=True):
    await page.finger("touchStart", first)
    for point in rest:
        await page.finger("touchMove", point)
    if lift:
        await page.finger("touchEnd")


async def test_a_card_that_is_dragged_away_and_brought_back_stays(deal, local, open_table):
    await deal("5D", "5C", "6S 8H KD 2S")
    page = await open_table(PHONE)
    start = await point_in(page.card("r", "5D"))
    for short_by in (0, 25):  # at 25 its edge lies on a pile that takes it
        await swipe(page, start, {"x": 200, "y": 400}, start | {"x": start["x"] + short_by})
    assert await lines(page, local) == []


@pytest.mark.parametrize(("covered", "played"), [(0.73, "move r f"), (0.1, "move r t2")])
async def test_a_drop_goes_to_the_legal_pile_that_the_card_covers_most(lay_out, local, open_table, covered, played):
    await lay_out("KD", "7S", "9H", "2S", base="5", home="5D", reserve="6D")
    page = await open_table(LAPTOP)
    home = page.card("f", "5D")
    await swipe(
        page,
        await point_in(page.card("r", "6D"), down=0.95),
        {"x": 9, "y": 400},
        await point_in(home, down=1.95 - covered),
    )
    assert await lines(page, local) == [played]


async def test_a_double_tap_plays_one_card(deal, local, open_table):
    await deal("5D 5H 5S", "5C", "8S 8H KD 2S")
    page = await open_table(PHONE)
    await page.double_tap(await point_in(page.pile("r")))
    assert await lines(page, local) == ["move r f"]
    await page.double_tap(await point_in(page.pile("s")))  # but every tap on the stock is meant
    assert await lines(page, local) == ["move r f", "draw", "draw"]


async def test_a_double_tap_on_next_puzzle_gives_nothing_up(local, open_table):
    puzzle = await puzzle_on(local, await local.say("puzzle"))
    await local.say(", ".join(map(str, puzzle.line)))
    page = await open_table(PHONE)
    await page.button("Next puzzle").tap(trial=True)
    await page.double_tap(await point_in(page.button("Next puzzle")), 0.25)
    await page.settled()
    assert "The solution" not in await page.note()
    assert await page.button("Show me").is_visible()


async def test_a_double_tap_on_resign_answers_no_question(local, open_table):
    await local.say("new", "draw")
    page = await open_table(PHONE)
    await page.press("Menu")
    await page.button("Resign").tap(trial=True)
    await page.double_tap(await point_in(page.button("Resign")), 0.25)
    await page.shows("Yes, resign")
    assert (await local.game()).playing


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_taps_after_finish_do_not_skip_the_win(local, open_table, motion):
    await local.say("new", ", ".join(first_win("canfield")["line"][:-8]))
    page = await open_table(PHONE, reduced_motion=motion)
    await page.button("Finish").tap()
    await page.page.locator("#win h2").wait_for(state="attached")
    await swipe(page, await point_in(page.button("New game")))
    await page.settled()
    assert ((await local.game()).number, await page.page.locator("#win h2").inner_text()) == (1, "You won!")
    await page.press("New game")
    assert (await local.game()).number == 2


@pytest.mark.parametrize("rests_on", ["felt", "card", "stock"])
async def test_everything_works_while_a_thumb_rests_on_the_table(deal, local, open_table, rests_on):
    await deal("5D", "5C", "7H 8S 5H 2S")
    page = await open_table(PHONE)
    places = {
        "felt": {"x": 20, "y": 480},
        "card": await point_in(page.card("t3", "5H")),
        "stock": await point_in(page.pile("s")),
    }
    thumb = places[rests_on] | {"id": 9}
    await page.finger("touchStart", thumb)
    drag = [await point_in(page.card("t1", "7H")), {"x": 200, "y": 300}, await point_in(page.card("t2", "8S"))]
    for path in (drag, [await point_in(page.pile("s"))], [await point_in(page.button("Undo"))]):
        for index, point in enumerate(path):
            await page.finger("touchMove" if index else "touchStart", thumb, point | {"id": 1})
        await page.finger("touchEnd", path[-1] | {"id": 1})
        await page.settled()
    await page.finger("touchEnd")
    assert await lines(page, local) == ["move t1 t2 1"]
    assert (await local.game()).any_undo


async def test_turning_the_phone_in_mid_drag_puts_the_card_back(deal, local, open_table):
    start = await deal("7H", "5C", "8S 8C KD 2S")
    page = await open_table(PHONE)
    await swipe(page, await point_in(page.card("r", "7H")), await point_in(page.card("t1", "8S")), lift=False)
    await page.resize(664, 390)
    await page.finger("touchEnd")
    assert (await lines(page, local), await page.piles()) == ([], piles_of(start))
    assert not await page.page.locator(".dragged, .held").count()


async def strips(page, pile):
    """The top of each card of a pile, and how much of it shows."""
    boxes = await page.boxes(f'[data-pile="{pile}"] [data-card]')
    return [(box["top"], later["top"] - box["top"]) for box, later in pairwise(boxes)]


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, LAPTOP], ids=["upright", "sideways", "laptop"])
async def test_every_card_of_a_long_pile_that_can_move_is_readable_and_hit(lay_out, local, open_table, device):
    await lay_out(LONG_RUN, "9C", "5C", "KD", "KC", variant="double")
    page = await open_table(device)
    shown, x = await strips(page, "t1"), (await point_in(page.pile("t1")))["x"]
    assert len(shown) == 24
    for place, target in ((1 + 13, "t4"), (5, "t2"), (9, "t3")):
        top, height = shown[place]
        assert height >= 19
        await asyncio.sleep(0.45)
        await swipe(page, {"x": x, "y": top + height / 2})
        assert await lines(page, local) == [f"move t1 {target} {25 - place}"]
        await page.press("Undo")


async def test_a_near_miss_takes_the_card_that_can_move(lay_out, local, open_table):
    await lay_out(LONG_RUN, "9C", "2C", "2D", "3C", variant="double")
    page = await open_table(SIDEWAYS)
    top, _ = (await strips(page, "t1"))[5]
    await swipe(page, {"x": (await point_in(page.pile("t1")))["x"], "y": top - 5})
    assert await lines(page, local) == ["move t1 t2 20"]


async def test_a_fold_opens_under_the_finger_and_plays_nothing(lay_out, local, open_table):
    await lay_out(LONG_RUN, "AC", "AD", "AC", "AD", variant="double")
    page = await open_table(SIDEWAYS)
    top, height = (await strips(page, "t1"))[7]
    assert height < 5
    await swipe(page, {"x": (await point_in(page.pile("t1")))["x"], "y": top + height / 2})
    assert all(height >= 19 for _, height in (await strips(page, "t1"))[6:9])
    assert await lines(page, local) == []


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_text_never_moves_a_card_and_folds_away_from_those_that_it_hides(lay_out, local, open_table, device):
    await lay_out("9C", "5C", "KD", "KC", LONG_RUN, variant="double")
    page = await open_table(device)
    before = await page.boxes("[data-card]")
    await page.press("Coach")
    await page.press("Yes")
    assert await page.boxes("[data-card]") == before
    await page.button("Fold the note away").tap()
    (note,) = await page.boxes("#note")
    assert note["top"] >= max(box["bottom"] for box in before)
