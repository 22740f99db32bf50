"""Games with face-down piles, an open reserve or limited passes, on the page."""

import json
import random
import re

import pytest

from bot.engine.deals import Deal
from bot.engine.moves import DRAW
from bot.engine.variants import VARIANTS
from bot.search.finish import can_finish
from bot.search.solver import solve
from bot.web.assets import PAGE
from tests.rigs.browser import PHONE, piles_of


def test_the_pages_files_name_no_game():
    source = "".join(path.read_text("utf-8") for path in PAGE.iterdir() if path.suffix in (".js", ".css", ".ts"))
    source = source.replace("canfield play", "").replace('"Canfield"', "")  # the program's own name
    assert [name for name in VARIANTS if re.search(rf"\b{name}\b", source, re.IGNORECASE) and name != "double"] == []


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_no_face_down_card_reaches_the_page(world, page, variant):
    """Two deals that look alike must get the same answers, whatever lies face down."""
    deal = Deal.from_seed(variant, "0123456789")
    start = deal.table
    hidden = [*start.stock, *(card for pile in start.face_down for card in pile)]
    hidden += () if variant.open_reserve else start.reserve[:-1]
    showing = {*start.play(DRAW).waste, *start.view().reserve_cards, *(pile[0] for pile in start.tableau)}
    places = [place for place, card in enumerate(deal.deck) if card in hidden and card not in showing]
    places = [place for place in places if deal.deck[place] not in start.view().foundation_tops()]
    other = list(deal.deck)
    for place, source in zip(places, random.Random(1).sample(places, len(places)), strict=True):
        other[place] = deal.deck[source]
    answers = []
    for deck in (deal.deck, tuple(other)):
        await world.store.members.forget(0, 0)
        world.dealer.stack(Deal(variant, deck))
        page.game_version = None
        answers.append([await page.play(command) for command in (f"new {variant.id}", "draw")])
        for answer in answers[-1]:  # a game's first version is random
            answer["version"] = answer["board"]["stamp"] = None
    assert tuple(other) != deal.deck
    assert json.dumps(answers[0]) == json.dumps(answers[1])


@pytest.mark.browser
async def test_klondike_has_its_usual_layout_and_is_won_by_touch(world, local, open_table):
    deals = (Deal.from_seed(VARIANTS["klondike"], f"{seed:010}") for seed in range(20))
    deal, line = next((deal, line) for deal in deals if (line := solve(deal.table, 5).line))
    world.dealer.stack(deal)
    await local.say("new klondike")
    page, now = await open_table(PHONE), deal.table
    stock, waste, *piles = await page.boxes('[data-pile="s"], [data-pile="w"], [data-pile^="t"]')
    homes = await page.boxes('[data-pile="f"]')
    assert {box["top"] for box in (stock, waste, *homes)} == {stock["top"]} != {box["top"] for box in piles}
    assert [box["left"] for box in (stock, waste, *homes)] == pytest.approx(
        [piles[at]["left"] for at in (0, 1, 3, 4, 5, 6)], abs=1
    )
    assert [await page.pile(f"t{pile}").locator(".card").count() for pile in range(1, 8)] == [1, 2, 3, 4, 5, 6, 7]
    assert not re.search("reserve|base", await page.page.locator("body").aria_snapshot())
    for move in line:
        if can_finish(now.view()):
            break
        now = await page.play(now, move, "touch")
        await page.settled()
        assert await page.piles() == piles_of(now), move
    await page.press("Finish")
    assert (await local.game()).history.table.won


@pytest.mark.browser
async def test_the_stock_shows_the_turnovers_left_and_no_slip_spends_one(local, open_table):
    await local.say("new rainfall", "draw x33")
    page = await open_table(PHONE)
    stock = page.pile("s")
    assert await page.page.locator("#tray .reached").count() == 1  # the waste's top: the others are a pass away
    box = await stock.bounding_box()
    await page.double_tap({"x": box["x"] + 20, "y": box["y"] + 20})
    await page.settled()
    assert (await stock.get_attribute("data-count"), await stock.get_attribute("data-turnovers")) == ("0", "2")
    await page.tap(stock)
    await page.settled()
    assert (await stock.get_attribute("data-count"), await stock.get_attribute("aria-label")) == (
        "33",
        "stock, cards: 33. Turnovers left: 1",
    )


@pytest.mark.browser
async def test_an_open_reserve_shows_every_card_and_plays_only_its_top(lay_out, local, open_table):
    start = await lay_out("9D", "4C", "8C", variant="superior", home="2H", reserve="8S 4H")
    page = await open_table(PHONE)
    assert await page.piles() == piles_of(start)
    assert not await page.page.locator('[data-look="folded"]').count()
    await page.drag(page.card("r", "8S"), "t1", touch=True)
    await page.drag(page.card("r", "4H"), "t4", touch=True)
    await page.settled()
    assert list((await local.game()).history.lines) == ["move r t4"]
