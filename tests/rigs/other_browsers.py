"""Firefox and WebKit as Debian ships them, driven over the W3C's protocols. Playwright needs builds of its own."""

import asyncio
import itertools
import os
import signal
import tempfile
from contextlib import asynccontextmanager

import aiohttp
from aiohttp.test_utils import unused_port

START_SECONDS = 90


class Firefox:
    """Speaks WebDriver BiDi, which Firefox has built in."""

    def __init__(self, socket):
        self._socket, self._ids, self._tab = socket, itertools.count(), None

    async def begin(self):
        await self._call("session.new", capabilities={})
        self._tab = (await self._call("browsingContext.getTree"))["contexts"][0]["context"]

    async def open(self, address):
        await self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    async def evaluate(self, expression):
        done = await self._call(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        return done["result"]["value"]

    async def perform(self, source):
        await self._call("input.performActions", context=self._tab, actions=[source])

    async def _call(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        answer = await self._socket.receive_json()
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """Speaks classic WebDriver to WebKitWebDriver."""

    def __init__(self, client, address):
        self._client, self._address = client, f"{address}/session"

    async def begin(self):
        self._address += "/" + (await self._call("", capabilities={}))["sessionId"]

    async def open(self, address):
        await self._call("/url", url=address)

    async def evaluate(self, expression):
        return await self._call("/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, source):
        await self._call("/actions", actions=[source])

    async def _call(self, path, **body):
        async with self._client.post(self._address + path, json=body) as response:
            assert response.ok, await response.text()
            return (await response.json())["value"]


@asynccontextmanager
async def firefox():
    port = unused_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        with open(f"{profile}/user.js", "w") as settings:  # noqa: PTH123
            settings.write(_FIREFOX_OFFLINE)
        command = ("firefox-esr", "--headless", "--profile", profile, f"--remote-debugging-port={port}")
        async with (
            _running(command, port),
            aiohttp.ClientSession() as client,
            client.ws_connect(f"http://127.0.0.1:{port}/session") as socket,
        ):
            await (browser := Firefox(socket)).begin()
            yield browser


@asynccontextmanager
async def webkit():
    port = unused_port()
    async with (
        _running(("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"), port),
        aiohttp.ClientSession() as client,
    ):
        await (browser := WebKit(client, f"http://127.0.0.1:{port}")).begin()
        yield browser


# Without DNS or a proxy, the requests that Firefox makes by itself go nowhere.
_FIREFOX_OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


@asynccontextmanager
async def _running(command, port):
    """Runs a program until it listens on its port, and afterwards ends it with all that it has started."""
    quiet = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.DEVNULL}
    process = await asyncio.create_subprocess_exec(*command, start_new_session=True, **quiet)
    try:
        async with asyncio.timeout(START_SECONDS):
            while not await _listens(port):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


async def _listens(port):
    try:
        (await asyncio.open_connection("127.0.0.1", port))[1].close()
    except OSError:
        return False
    return True
