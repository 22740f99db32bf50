"""Playing at the touch table by mouse, touch and keyboard. The engine says what the page should show."""

import pytest

from bot.engine.draws import runs_of
from bot.engine.finish import can_finish
from bot.engine.moves import read_move
from bot.engine.variants import VARIANTS
from tests.rigs.browser import DESKTOP, PHONE, piles_of, sit_down
from tests.rigs.puzzling import puzzle_on
from tests.samples import dealt, first_win

pytestmark = pytest.mark.browser

SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
STILL = {"reduced_motion": "reduce"}


@pytest.fixture
def open_table(browser, serve_locally):
    async def opened(device=DESKTOP, **options):
        return await sit_down(await browser.new_context(**device | STILL | options), await serve_locally())

    return opened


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
            await page.page.locator(f'#tray [data-draws="{times}"]').tap()
            now = now.play_all([move] * times)
        else:
            for _ in range(times):
                now = await page.play(now, move, by)
        await page.settled()
        assert await page.piles() == piles_of(now), move
    assert "You won" in await page.note()
    assert (await saved(local)).won


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (390, 844), (820, 1180), (1280, 720), (2560, 1440)])
async def test_every_variant_fits(local, open_table, size):
    page = await open_table({"viewport": dict(zip(("width", "height"), size, strict=True))})
    for variant in VARIANTS:
        await local.say(f"new {variant}", "draw x4")
        await page.page.reload()
        await page.settled()
        boxes = await page.page.locator("[data-pile], #tray, #note, #tools, header").evaluate_all(
            "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) == 3 + 4 * VARIANTS[variant].decks + VARIANTS[variant].piles + 4
        for index, box in enumerate(boxes):
            assert 0 <= box["left"] <= box["right"] - 32 <= size[0] - 32, (variant, box)
            assert 0 <= box["top"] <= box["bottom"] - 20 <= size[1] - 20, (variant, box)
            for other in boxes[:index]:
                across = min(box["right"], other["right"]) - max(box["left"], other["left"])
                down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
                assert min(across, down) <= 0, (variant, box, other)


async def test_a_puzzle_points_out_no_card_and_is_solved_by_touch(local, open_table):
    puzzle = await puzzle_on(local, await local.say("puzzle threes"))
    page, now = await open_table(PHONE), puzzle.table
    assert await page.page.locator("#tray .reached").count()
    assert not await page.page.locator("#tray .playable").count()
    for move in puzzle.line:
        now = await page.play(now, move, "touch")
        await page.settled()
    assert "Solved" in await page.note()
