"""The page in Firefox and WebKit, and the linter that keeps it within the oldest browsers that it supports."""

import asyncio
import json
import subprocess

import pytest

from tests.rigs.other_browsers import firefox, webkit
from tests.rigs.wire import ROOT

pytestmark = pytest.mark.browser

AT_REST = (
    "!!document.querySelector('#felt[aria-busy=false]') && !document.querySelector('.fresh, .card > .back')"
    " && !document.getAnimations().length"
)


async def rest(browser):
    async with asyncio.timeout(60):
        while not await browser.evaluate(AT_REST):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def stroke(browser, *selectors):
    """A click on one element, or a drag from one to the next."""
    await rest(browser)
    moves = []
    for selector in selectors:
        box = json.loads(
            await browser.evaluate(f"JSON.stringify(document.querySelector('{selector}').getBoundingClientRect())")
        )
        moves.append(
            {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + 12), "duration": 80}
        )
    actions = [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:], {"type": "pointerUp", "button": 0}]
    await browser.perform(
        {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}
    )


@pytest.mark.parametrize("launch", [firefox, webkit])
async def test_a_few_moves_by_click_drag_key_and_menu(deal, local, serve_locally, launch):
    await deal("5D 9C", "5C", "7H 8S KD 2S")
    async with launch() as browser:
        await browser.open(await serve_locally())
        await stroke(browser, '[data-card="5D"]')
        await stroke(browser, '[data-card="7H"]', '[data-card="8S"]')
        await stroke(browser, '[data-pile="s"]')
        await rest(browser)
        keys = [{"type": kind, "value": "d"} for kind in ("keyDown", "keyUp")]
        await browser.perform({"type": "key", "id": "keys", "actions": keys})
        await stroke(browser, '[data-tool="menu"]')
        await stroke(browser, ".links button")
        await rest(browser)
        assert "Foundations" in await browser.evaluate("document.querySelector('dialog[open]').innerText")
    assert list((await local.game()).history.lines) == ["move r f", "move t1 t2 1", "draw", "draw"]


@pytest.mark.parametrize(
    ("name", "source", "fault"),
    [
        ("a.js", "fetch(a, { signal: AbortSignal.timeout(5) });", "AbortSignal.timeout"),
        ("a.js", "cards.map(String).toSorted();", "toSorted"),
        ("a.js", "button.inert = true;", "inert"),
        ("a.js", "new CompressionStream();", "CompressionStream"),
        ("a.css", "a { b { color: red; } }", "nested rule"),
        ("a.css", "a:has(b) { color: red; }", ":has"),
        ("a.css", "a { translate: 1px; }", "translate"),
        ("a.css", "a { color: color-mix(in srgb, red, blue); }", "color-mix"),
        ("a.css", "a { height: 5dvh; }", "dvh"),
        ("a.css", "a { overflow: clip; }", "clip"),
    ],
)
def test_the_compatibility_linter_refuses_what_is_too_new(tmp_path, name, source, fault):
    (tmp_path / name).write_text(source)
    done = subprocess.run(["node", ROOT / ".ci/compatibility.js", tmp_path / name], capture_output=True, text=True)
    assert (done.returncode, fault in done.stderr) == (1, True)
