"""The touch table in Chromium, played as a person would: through what is on the page."""

import asyncio
import shutil
import time
from contextlib import asynccontextmanager

from bot.engine.moves import Area, Draw, pile_name

OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
WAIT_MS = 60_000
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 664, "height": 390}}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}

_PILES = """() => {
  const piles = {};
  for (const pile of document.querySelectorAll("[data-pile]")) {
    const cards = [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
    (piles[pile.dataset.pile] ??= []).push(...cards);
  }
  return piles;
}"""


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


async def sit_down(context, address):
    page = await context.new_page()
    table = TouchTable(page)
    await page.goto(address)
    await table.settled()
    return table


def piles_of(table):
    """What `TouchTable.piles` should be for an engine's table."""
    view = table.view()
    piles = {"s": (), "w": view.waste, "f": view.foundation_tops()}
    piles |= {"r": view.reserve_cards} if table.variant.reserve else {}
    piles |= {pile_name(index): cards for index, cards in enumerate(table.tableau)}
    return {name: [card.code for card in cards] for name, cards in piles.items()}


class TouchTable:
    def __init__(self, page, frame=None):
        self.page, self.frame, self.errors = page, frame or page, []
        self._touch = None
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))

    async def piles(self):
        return await self.frame.evaluate(_PILES)

    async def settled(self):
        """Every move has been answered."""
        try:
            await self.frame.locator('#felt[aria-busy="false"]').wait_for(timeout=WAIT_MS)
        finally:
            assert self.errors == []

    async def note(self):
        await self.settled()
        return await self.frame.locator("#text").inner_text()

    async def shows(self, words):
        await self.frame.get_by_text(words).first.wait_for(timeout=WAIT_MS)

    async def lit(self):
        """The piles that are lit up as targets."""
        return await self.frame.locator("[data-pile].open").evaluate_all("(all) => all.map((it) => it.dataset.pile)")

    async def press(self, label):
        sheet = self.frame.locator("dialog[open]")
        within = sheet if await sheet.count() else self.frame
        await within.get_by_role("button", name=label).first.click()
        await self.settled()

    async def tap(self, card):
        """A tap of its own, and not the second half of a double tap."""
        await asyncio.sleep(0.45)
        await card.tap(position={"x": 12, "y": 10})

    async def reload(self):
        await self.page.reload()
        await self.settled()

    async def resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    async def choose(self, **options):
        """Sets the page's own options, as its Settings would."""
        module = "document.querySelector('[type=module]').src.replace('main', 'options')"
        await self.page.evaluate(f"async (chosen) => (await import({module})).choose(chosen)", options)

    async def boxes(self, selector):
        return await self.frame.locator(selector).evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"
        )

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def pile(self, name):
        return self.frame.locator(f'[data-pile="{name}"]').first

    def card(self, pile, code):
        return self.frame.locator(f'[data-pile="{pile}"] [data-card="{code}"]').last

    def lead(self, table, move):
        """The card that is picked up for a move."""
        if move.source is Area.FOUNDATION:
            return self.card("f", move.card.code)
        return self.pile(pile_name(move.source)).locator("[data-card]").nth(-move.count)

    async def drag(self, card, pile, *, touch=False, drop=True):
        """By its top edge, to the middle of the pile."""
        start, end = await card.bounding_box(), await self.pile(pile).bounding_box()
        path = [(start["x"] + start["width"] / 2, start["y"] + 3 + down) for down in (0, 14)]
        path.append((end["x"] + end["width"] / 2, end["y"] + end["height"] / 2))
        if touch:
            for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), path, strict=True):
                await self.finger(kind, {"x": x, "y": y})
            return await self.finger("touchEnd") if drop else None
        await self.page.mouse.move(*path[0])
        await self.page.mouse.down()
        await self.page.mouse.move(*path[-1], steps=2)
        return await self.page.mouse.up() if drop else None

    async def double_tap(self, point, pause=0.12):
        """The taps carry their own times, so a busy machine can't pull them apart."""
        began = time.time()
        for at in (began, began + pause):
            await asyncio.sleep(at - time.time())
            await self.finger("touchStart", point, timestamp=at)
            await self.finger("touchEnd", timestamp=at + 0.02)

    async def finger(self, kind, *points, **more):
        self._touch = self._touch or await self.page.context.new_cdp_session(self.page)
        await self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points), **more})

    async def play(self, table, move, by="mouse"):
        """Makes a move that is legal on `table`, without waiting for the server. Returns the table after it."""
        if by == "keyboard":
            await self._type(table, move)
        elif isinstance(move, Draw):
            box = await self.pile("s").bounding_box()
            tap = self.page.touchscreen.tap if by == "touch" else self.page.mouse.click
            await tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            await self.drag(self.lead(table, move), pile_name(move.target), touch=by == "touch")
        return table.play(move)

    async def _type(self, table, move):
        keys = ["d"] if isinstance(move, Draw) else [pile_name(move.source)[-1], pile_name(move.target)[-1]]
        if not isinstance(move, Draw) and move.source is Area.FOUNDATION:
            index = move.card.suit * table.variant.decks
            keys[1:1] = [*["ArrowRight"] * index, "Space"]
        elif not isinstance(move, Draw) and move.count > 1:
            keys[1:1] = ["Escape", *["ArrowUp"] * (move.count - 1), "Space"]
        for key in keys:
            await self.page.keyboard.press(key)
