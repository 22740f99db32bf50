"""Command sync, logging in and `doctor --online`, against the stand-in but in this process."""

import asyncio
import re
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.chat import slash, syncing
from bot.chat.command_list import CommandList
from bot.chat.connecting import Rejected, login_pause
from bot.chat.inspecting import inspect_application
from bot.chat.syncing import CommandSync
from bot.cli.doctor import ask_discord
from bot.cli.settings import Settings
from tests.rigs.fake_discord import FakeDiscord

OPTION = {"type": 4, "name": "times", "description": "How often", "name_localizations": {"de": "mal"}}
COMMAND = {"type": 1, "name": "draw", "description": "Draw", "integration_types": [0, 1], "contexts": [0, 1, 2]}
COMMAND |= {"options": [OPTION]}
DAY_SECONDS = 86_400


@pytest.fixture
async def fake(monkeypatch):
    async with FakeDiscord() as started:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{started.port}/api/v10")
        yield started


@asynccontextmanager
async def syncing_of(*definitions):
    commands = CommandList(trace := aiohttp.TraceConfig())
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        await client.login("token")
        sync = CommandSync(client, commands, definitions)
        await sync.start()
        yield sync


@pytest.mark.parametrize(
    "change",
    [
        {"default_member_permissions": 32},
        {"default_member_permissions": "0"},
        {"description_localizations": {"fr": "Piocher"}},
        {"options": [OPTION | {"name_localizations": {"de": "oft"}}]},
        {"options": [OPTION | {"min_value": 0}]},
        {"contexts": [0]},
    ],
)
async def test_commands_are_sent_when_they_differ_and_only_then(fake, change):
    sent = []
    for command in (COMMAND, COMMAND, COMMAND | change, COMMAND | change, COMMAND):
        async with syncing_of(command):
            sent.append(len(fake.calls_to("PUT")))
    assert sent == [1, 1, 2, 2, 3]


async def test_commands_follow_the_applications_install_contexts(fake, caplog):
    del fake.application["integration_types_config"]["1"]
    async with syncing_of(COMMAND) as sync:
        assert sync.registered
    assert [(each["integration_types"], each["contexts"]) for each in fake.commands["global"]] == [([0], [0, 1])]
    assert "User Install is off" in caplog.text


async def test_an_activitys_entry_point_is_kept_and_counts_as_no_slash_command(fake):
    fake.switch_on_activities()
    fake.fail_once("PUT", 500)
    async with syncing_of(COMMAND) as sync:
        assert not sync.registered
    findings = await inspect_application("token", message_content=False)
    assert "None is registered" in findings[-1].text
    for _ in range(2):
        async with syncing_of(COMMAND) as sync:
            assert sync.registered
    assert [call.status for call in fake.calls_to("PUT")] == [500, 200]
    assert [(each["name"], each.get("handler")) for each in fake.commands["global"]] == [("draw", None), ("launch", 2)]


async def test_a_failed_sync_names_the_fix_and_is_tried_until_it_works(fake, monkeypatch, caplog):
    monkeypatch.setattr(syncing, "FIRST_RETRY_SECONDS", 0.01)
    fake.fail_once("PUT", 400, 50035)
    fake.fail_once("PUT", 403, 50001)
    async with syncing_of(COMMAND) as sync:
        assert not sync.registered
        await fake.until(lambda: fake.commands)
    assert [call.status for call in fake.calls_to("PUT")] == [400, 403, 200]
    assert "Installation Contexts" in caplog.text


async def test_the_online_doctor_finds_each_fault_and_changes_nothing(fake):
    async def faults():
        findings = await inspect_application("token", message_content=True)
        return {finding.name: finding.text for finding in findings if not finding.sound}

    assert set(await faults()) == {"intents", "commands"}
    assert {call.method for call in fake.calls} == {"GET"}
    fake.application["flags"] = 1 << 19
    async with syncing_of(*slash.definitions()):
        assert await faults() == {}
    gone = fake.commands["global"].pop()
    assert f"/{gone['name']}." in (await faults())["commands"]
    fake.application |= {"interactions_endpoint_url": "https://example.com", "bot_require_code_grant": True}
    assert "Endpoint URL" in (await faults())["commands"]
    assert "Code Grant" in (await faults())["installs"]
    fake.fail_once("users/@me", 401)
    with pytest.raises(Rejected, match="Reset Token"):
        await faults()
    assert not fake.gateway.sessions


@pytest.mark.parametrize(
    ("scopes", "permissions", "sound"),
    [(["applications.commands"], 0, False), (["bot"], 274877959168, False), (["bot"], 274878008320, True)],
)
async def test_the_online_doctor_checks_what_the_add_app_button_installs(fake, scopes, permissions, sound):
    defaults = {"scopes": scopes, "permissions": str(permissions)}
    fake.application["integration_types_config"]["0"] = {"oauth2_install_params": defaults}
    findings = await inspect_application("token", message_content=False)
    installs = next(each for each in findings if each.name == "installs")
    assert (installs.sound, "Default Install Settings" in installs.text) == (sound, not sound)


@pytest.mark.parametrize(
    ("secret", "switched_on", "said"),
    [("s" * 32, False, ["FAIL activity"]), ("s" * 32, True, ["ok   activity"]), ("", True, []), ("", False, [])],
)
async def test_the_online_doctor_checks_activities_if_the_host_wants_one(fake, capsys, secret, switched_on, said):
    if switched_on:
        fake.switch_on_activities()
    async with syncing_of(*slash.definitions()):
        pass
    settings = Settings(discord_token="token", discord_client_secret=secret)
    assert await ask_discord(settings) == (said != ["FAIL activity"])
    assert re.findall("^.{5}activity", capsys.readouterr().out, re.MULTILINE) == said


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes a certificate with openssl")
async def test_a_certificate_that_python_cannot_verify_is_not_blamed_on_the_network(monkeypatch):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x -keyout key -out cert"
    await asyncio.to_thread(subprocess.run, command.split(), check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain("cert", "key")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        with pytest.raises(Rejected, match=r"Install Certificates\.command"):
            await inspect_application("token", message_content=False)


def logins(remaining, seconds):
    return SimpleNamespace(total=1000, remaining=remaining, reset_after=1000 * seconds)


@pytest.mark.parametrize("shards", [1, 4, 16])
@pytest.mark.parametrize("seconds_alive", [1, 11, 60])
def test_a_day_of_crashes_never_uses_up_the_logins(shards, seconds_alive):
    now, remaining = 0, 1000
    assert login_pause(logins(900, DAY_SECONDS), shards) == 0
    while True:
        now += login_pause(logins(remaining, DAY_SECONDS - now), shards)
        if now >= DAY_SECONDS - 0.001:
            break
        now, remaining = now + seconds_alive, remaining - shards
    assert 0 < remaining < 100
