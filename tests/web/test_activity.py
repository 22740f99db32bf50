"""Logging in as an Activity, against a stand-in for Discord's side."""

import json

import pytest

from bot.web.activity import SDK, Activity
from bot.web.server import LOOPBACK, listening
from tests.rigs.browser import TouchTable
from tests.rigs.oauth import APPLICATION, BOT_TOKEN, INSTANCE, SECRET, discord_for
from tests.rigs.wire import ROOT

LOGIN = {"code": "good", "instance": INSTANCE}
PROXY = f"https://{APPLICATION}.discordsays.com"
ANSWERS = {
    "AUTHORIZE": {"code": "good"},
    "AUTHENTICATE": {
        "access_token": "access",
        "user": {"username": "ada", "discriminator": "0", "id": "7", "public_flags": 0},
        "scopes": ["identify"],
        "expires": "2030-01-01",
        "application": {"description": "", "id": str(APPLICATION), "name": "Canfield"},
    },
}
CLIENT = f"""<iframe src="{PROXY}/?frame_id=f&instance_id={INSTANCE}&platform=desktop" width=900 height=600></iframe>
<script>
  const [answers, heard] = [{json.dumps(ANSWERS)}, (window.heard = [])];
  addEventListener("message", ({{ source, data: [kind, {{ cmd, args, nonce }}] }}) => {{
    const config = {{ api_endpoint: "//discord.com/api", environment: "production" }};
    const ready = {{ cmd: "DISPATCH", evt: "READY", nonce: null, data: {{ v: 1, config }} }};
    if (cmd) heard.push([cmd, args]);
    const reply = kind ? {{ cmd, evt: null, nonce, data: answers[cmd] }} : ready;
    source.postMessage([1, reply], "*");
  }});
</script>"""


@pytest.fixture
def serve_activity(stack, serve_in_public, player, tmp_path):
    async def serve(sdk=tmp_path, guild=player.guild, **facts):
        port = await stack.enter_async_context(listening(discord_for(player.id, guild, **facts), LOOPBACK, 0))
        activity = Activity(lambda: APPLICATION, SECRET, BOT_TOKEN, f"http://{LOOPBACK}:{port}", sdk)
        return await serve_in_public(activity=activity)

    return serve


@pytest.mark.parametrize("guild", [500, None])
async def test_a_login_plays_as_the_user_that_discord_names(world, visit, serve_activity, player, guild):
    page = visit(await serve_activity(guild=guild))
    status, answer = await page.post("api/activity/login", LOGIN, Origin=PROXY)
    assert (status, answer["access_token"], answer["opens"]) == (200, "access", "")
    page.session = answer["session"]
    await page.play("", "draw")
    assert (await player.game()).history.move_count == 1
    assert await world.store.players.guilds(player.id) == ([guild] if guild else [])


async def test_a_launch_opens_what_was_pressed_once(visit, serve_activity, player):
    page = visit(await serve_activity())
    await player.say("touch daily")
    assert [(await page.post("api/activity/login", LOGIN))[1]["opens"] for _ in range(2)] == ["daily canfield", ""]


@pytest.mark.parametrize(
    ("login", "present", "status"),
    [
        (LOGIN | {"code": "forged"}, True, 401),
        (LOGIN | {"instance": "i-9"}, True, 401),
        (LOGIN | {"instance": "../../users/@me"}, True, 400),
        (LOGIN, False, 401),
    ],
)
async def test_a_login_that_discord_does_not_confirm_gets_no_session(visit, serve_activity, login, present, status):
    refused, answer = await visit(await serve_activity(present=present)).post("api/activity/login", login)
    assert (refused, list(answer)) == (status, ["error"])


@pytest.mark.browser
async def test_the_real_sdk_logs_in_from_a_frame(browser, serve_activity, player):
    """The browser is handed both of Discord's addresses from here, and reaches neither."""
    address, page = await serve_activity(ROOT / SDK), await browser.new_page()

    async def through_the_proxy(route):
        await route.fulfill(response=await route.fetch(url=route.request.url.replace(f"{PROXY}/", address)))

    await page.route("https://discord.com/", lambda route: route.fulfill(body=CLIENT, content_type="text/html"))
    await page.route(f"{PROXY}/**", through_the_proxy)
    await player.say("touch daily")
    await page.goto("https://discord.com/")
    table = TouchTable(page, page.frames[1])
    await table.settled()
    await table.pile("s").click()
    await table.settled()
    game, heard = await player.game(), dict(await page.evaluate("heard"))
    assert (bool(game.day), game.history.move_count) == (True, 1)
    assert (heard["AUTHORIZE"]["scope"], heard["AUTHENTICATE"]) == (["identify"], {"access_token": "access"})
    await page.unroute_all(behavior="ignoreErrors")
