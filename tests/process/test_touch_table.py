"""The touch table in the real process."""

import asyncio
import sys
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.web.activity import SDK
from tests.rigs.page import Visitor, drawn, link_in
from tests.rigs.wire import Remote, answered, free_port, moves_shown, settings_for

pytestmark = pytest.mark.slow

LAUNCH_ACTIVITY = 12


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as client:
        yield client


async def test_a_session_and_its_moves_outlive_a_kill(fake, bot, log, client):
    player, page = Remote(fake, 7), Visitor(client, f"http://127.0.0.1:{free_port()}/")
    async with bot(public_url=page.address) as process:
        table = await player.slash("new", variant="double", difficulty="random")
        private = await player.press(table, "Touch table")
        await page.follow(private["content"])
        await page.play("draw")
        process.kill()
    async with bot(public_url=page.address):
        assert (await page.play("draw"))["ok"]
        assert moves_shown(await player.slash("table")) == 2
    assert page.session not in log.read_text()
    assert link_in(private["content"]).partition("#")[2] not in log.read_text()


async def test_touch_table_launches_the_activity_or_else_gives_the_link(fake, bot, log):
    (log.parent / SDK).mkdir(parents=True)
    player = Remote(fake, 7)
    async with bot(public_url="https://cards.example", web_port=free_port(), discord_client_secret="s" * 32):
        table = await player.slash("new", difficulty="random")
        await answered(fake, launch := await player.push(table, "Touch table"))
        assert [call.body["type"] for call in launch.calls] == [LAUNCH_ACTIVITY]
        assert link_in((await player.press(table, "In a browser"))["content"]).startswith("https://cards.example/#")
        fake.fail_once("callback", 400, 50209)
        assert link_in((await player.press(table, "Touch table"))["content"]).startswith("https://cards.example/#")


async def test_canfield_web_serves_the_terminals_game(sqlite_file, client):
    def canfield(*words):
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        return asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", *words, env=settings_for(sqlite_file), **pipes
        )

    await (await canfield("play", "--json")).communicate(b"draw\n")
    server = await canfield("web", "--port", "0")
    try:
        page = Visitor(client, link_in((await server.stdout.readline()).decode()))
        assert drawn(await page.play("")) == 3
    finally:
        server.terminate()
    assert await server.wait() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open sockets")
async def test_more_idle_connections_than_the_process_has_files_stop_nothing(sqlite_file, client):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    command = ("sh", "-c", 'ulimit -n 256; exec "$0" -m bot web --port 0', sys.executable)
    server, idle = await asyncio.create_subprocess_exec(*command, env=settings_for(sqlite_file), **pipes), []
    try:
        link = link_in((await server.stdout.readline()).decode())
        idle = await asyncio.gather(*(asyncio.open_connection("127.0.0.1", urlsplit(link).port) for _ in range(300)))
        assert drawn(await Visitor(client, link).play("", "draw")) == 3
    finally:
        for _, writer in idle:
            writer.close()
        server.terminate()
    _, warning = (await server.communicate())[1].decode().splitlines()
    assert "Over 64 HTTP connections" in warning
