"""The touch table: its size, what a move costs the server beside a press in chat, and frames while dragging."""

import asyncio
from itertools import pairwise
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.common import report
from benchmarks.live import SETTLE_SECONDS, live_bot
from tests.rigs.browser import PHONE, TouchTable, chromium
from tests.rigs.page import Visitor, link_in
from tests.rigs.wire import Remote, answered, free_port
from tests.samples import chained, first_win

ROUNDS, DRAWS = 25, 8
SLOWDOWN, DRAG_SECONDS = 4, 5
PAUSE_SECONDS = 0.03  # the bot tidies up after it has answered, and that is part of the cost

_TIME_FRAMES = """() => {
  window.frames_at = [];
  const note = (time) => frames_at.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


def cpu_seconds(process):
    """Of all its threads, to the nanosecond. Linux only."""
    return sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{process.pid}/task").glob("*/schedstat")) / 1e9


async def in_mid_game(fake, user, variant):
    player, win = Remote(fake, user), first_win(variant)
    await player.slash("new", variant=variant, deal=win["deck"])
    for line in chained(win["line"][: len(win["line"]) // 3]):
        await player.slash("move", moves=line)
    return player


async def link_of(player):
    return link_in((await player.press(await player.slash("table"), "Touch table"))["content"])


async def cost_of(process, draw):
    await asyncio.sleep(PAUSE_SECONDS)
    before = cpu_seconds(process)
    for _ in range(DRAWS):
        await draw()
        await asyncio.sleep(PAUSE_SECONDS)
    return (cpu_seconds(process) - before) / DRAWS


async def compare_costs(fake, process, page, player, variant):
    """The same draws on the same table, by turns."""
    await page.follow(await link_of(player))
    by_page, by_chat = [], []
    for _ in range(ROUNDS):
        await page.play("")
        by_page.append(await cost_of(process, lambda: page.play("draw")))
        table = await player.slash("undo", times=DRAWS)

        async def press(table=table):
            await answered(fake, await player.push(table, "Draw"))

        by_chat.append(await cost_of(process, press))
        await player.slash("undo", times=DRAWS)
        page.game_version = None
    move, press = median(by_page), median(by_chat)
    detail = f"{1000 * move:.1f} ms against {1000 * press:.1f} ms"
    report(f"{variant}: the server's CPU for a move / for a press", move / press, at_most=0.5, detail=detail)


async def load_and_drag(link):
    async with chromium() as browser:
        page = await (await browser.new_context(**PHONE, device_scale_factor=2)).new_page()
        table, requests = TouchTable(page), []
        page.on("requestfinished", lambda request: requests.append(request))
        await page.goto(link)
        await table.settled()
        sizes = [await request.sizes() for request in list(requests)]
        sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        report("KB to the first table of Quadruple", sent / 1000, at_most=150, detail=f"{len(sizes)} requests")

        await asyncio.sleep(1)  # the deal's own animation
        piles = await table.piles()
        longest = max((name for name in piles if name[0] == "t"), key=lambda name: len(piles[name]))
        box = await table.pile(longest).locator("[data-card]").first.bounding_box()
        await (await page.context.new_cdp_session(page)).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        await page.evaluate(_TIME_FRAMES)
        await table.finger("touchStart", {"x": box["x"] + box["width"] / 2, "y": box["y"] + 3})
        loop, step = asyncio.get_running_loop(), 0
        until = loop.time() + DRAG_SECONDS
        while loop.time() < until:  # the browser takes one move a frame
            step += 1
            await table.finger("touchMove", {"x": 20 + abs(step * 6 % 640 - 320), "y": 180 + abs(step * 3 % 200 - 100)})
        times = await page.evaluate("frames_at")
        gaps = [later - earlier for earlier, later in pairwise(times)]
        detail = f"a run of {len(piles[longest])}, {step} moves, the longest frame {max(gaps):.0f} ms"
        rate = round(1000 * len(gaps) / sum(gaps))
        report(f"frames a second in a drag, with the CPU slowed {SLOWDOWN} times", rate, at_least=60, detail=detail)


async def run():
    address = f"http://127.0.0.1:{free_port()}/"
    async with live_bot(public_url=address) as (fake, process), aiohttp.ClientSession() as client:
        await asyncio.sleep(SETTLE_SECONDS)
        for user, variant in enumerate(("canfield", "quadruple"), 1):
            player = await in_mid_game(fake, user, variant)
            await compare_costs(fake, process, Visitor(client, address), player, variant)
        await load_and_drag(await link_of(player))
