"""Starting, playing on and stopping the real process."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from bot.cli.exits import NEEDS_FIXING
from tests.rigs.fake_discord import EPHEMERAL, FakeDiscord
from tests.rigs.wire import TOKEN, Remote, answered, free_port, moves_shown, serving, settings_for
from tests.samples import chained, first_win

pytestmark = pytest.mark.slow

NOT_THE_DAILY = "CHZR-MHW4-F89D"  # on whose cards there is no hint
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


async def test_both_games_are_won_by_move_across_a_kill(fake, bot, log):
    wins = [first_win("canfield"), first_win("quadruple")]
    player = Remote(fake, 7)
    async with bot(log_level="debug") as process:
        for win in wins:
            await player.slash("new", variant=win["variant"], deal=win["deck"])
            for line in chained(win["line"][: len(win["line"]) // 2], 10):
                await player.slash("move", moves=line)
        process.kill()
    async with bot(log_level="debug") as process:
        for win in wins:
            half = len(win["line"]) // 2
            counted = half - win["line"][:half].count("draw") * (win["variant"] == "canfield")
            assert moves_shown(await player.slash("resume", game=win["variant"])) == counted
            for line in chained(win["line"][half:], 10):
                table = await player.slash("move", moves=line)
            assert "won" in table["content"]
        assert "2 practice games (2 won)" in (await player.slash("stats", show="more"))["content"]
    assert process.returncode == 0
    assert [call.method for call in fake.calls if call.path.endswith("commands")] == ["GET", "PUT", "GET"]
    assert not fake.identify["intents"] & PRIVILEGED_INTENTS
    posts = [call.body["data"] for call in fake.calls if call.path.endswith("callback") and call.files]
    assert {str(post["allowed_mentions"]) for post in posts} == {"{'parse': []}"}
    assert "oauth2/authorize" in log.read_text()
    assert "Traceback" not in log.read_text()
    assert TOKEN not in log.read_text()


async def test_a_game_follows_its_player_and_health_is_reported(fake, bot):
    port = free_port()
    async with bot(health_port=port), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as probe:
        assert "proven winnable" in (await Remote(fake, 7).slash("new", variant="quadruple"))["content"]
        await Remote(fake, 7, "dm").slash("draw")
        guest = Remote(fake, 7, "user_install")
        table = await guest.slash("draw")
        before = {**table}
        await asyncio.gather(guest.press(before, "Draw"), guest.press(before, "Draw"))
        assert moves_shown(await guest.slash("table")) == 3
        assert (await guest.slash("daily"))["flags"] & EPHEMERAL
        health, metrics = await (await probe.get("/health")).json(), await (await probe.get("/metrics")).text()
    assert (health["gateway"], health["database"], health["presses"]) == (True, True, 2)
    assert "canfield_press_seconds_count 2.0" in metrics
    assert "canfield_solver_queue 0.0" in metrics


async def test_sigterm_answers_the_commands_in_flight(fake, bot):
    players = [Remote(fake, user) for user in range(1, 6)]
    async with bot() as process:
        for player in players:
            await player.slash("new", deal=NOT_THE_DAILY)
        hints = [await fake.slash("hint", user=user) for user in range(1, 6)]
        process.terminate()
        assert all(["Hint:" in (await answered(fake, hint))["content"] for hint in hints])
        assert await process.wait() == 0


async def test_one_player_pressing_in_two_processes_makes_one_move(fake, address, log):
    async with FakeDiscord() as other, serving(fake, address, log), serving(other, address, log):
        here, there = Remote(fake, 7), Remote(other, 7)
        await here.slash("new", variant="double", difficulty="random")
        for moves in range(10):
            tables = [await here.slash("table"), await there.slash("table")]
            assert list(map(moves_shown, tables)) == [moves, moves]
            await asyncio.gather(here.press(tables[0], "Draw"), there.press(tables[1], "Draw"))


@pytest.mark.parametrize(("close_code", "fix"), [(0, "Reset Token"), (4014, "MESSAGE_CONTENT=false")])
async def test_a_refusal_by_discord_names_the_fix_and_stops_restarts(fake, sqlite_file, close_code, fix):
    fake.close_code = close_code
    if not close_code:
        fake.fail_once("GET users/@me", 401)
    settings = settings_for(sqlite_file, message_content=True)
    process = await fake.spawn("bot", "serve", env=settings, stderr=asyncio.subprocess.PIPE)
    errors = (await asyncio.wait_for(process.communicate(), 60))[1].decode()
    assert process.returncode == NEEDS_FIXING
    assert fix in errors.splitlines()[-1]
    assert "Traceback" not in errors
    assert TOKEN not in errors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't move an open file")
async def test_health_is_503_while_no_move_can_be_saved_and_a_backup_was_taken(fake, bot, sqlite_file, log):
    async def health():
        answer = await probe.get("/health")
        return answer.status, (await answer.json())["database"]

    port = free_port()
    async with bot(health_port=port), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as probe:
        await Remote(fake, 7).slash("new", difficulty="random")
        assert await health() == (200, True)
        sqlite_file.rename("elsewhere")
        assert await health() == (503, False)
        Path("elsewhere").rename(sqlite_file)
        assert await health() == (200, True)
        with closing(sqlite3.connect(sqlite_file, timeout=30)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            assert await health() == (503, False)
    assert "moved or deleted" in log.read_text()
    assert len(list(sqlite_file.parent.glob("backups/*-daily.db"))) == 1


async def test_health_is_503_while_discord_holds_no_commands(fake, bot):
    for _ in range(10):
        fake.fail_once("PUT .*commands", 400, 50035)
    port = free_port()
    async with bot(health_port=port), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as probe:
        answer = await probe.get("/health")
        health = await answer.json()
    assert (answer.status, health["database"], health["commands"]) == (503, True, False)
