"""Logging in as an Activity, against a stand-in for Discord's side."""

import json
from contextlib import suppress

import pytest

from bot.web.activity import SDK, Activity
from bot.web.listener import LOOPBACK, listening
from tests.rigs.browser import TouchTable
from tests.rigs.oauth import APPLICATION, BOT_TOKEN, INSTANCE, SECRET, discord_for
from tests.rigs.page import drawn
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
    const error = cmd && window.errors?.shift();
    const reply = kind ? {{ cmd, evt: error ? "ERROR" : null, nonce, data: error ?? answers[cmd] }} : ready;
    source.postMessage([1, reply], "*");
  }});
</script>"""


@pytest.fixture
def serve_activity(stack, serve_in_public, player, tmp_path):
    async def serve(sdk=tmp_path, guild=player.guild, **facts):
        port = await stack.enter_async_context(listening(discord_for(player.id, guild, **facts), LOOPBACK, 0))
        activity = Activity(
            lambda: APPLICATION, SECRET, BOT_TOKEN, "https://cards.example/", f"http://{LOOPBACK}:{port}", sdk
        )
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


async def test_a_launch_never_adopts_a_link_from_another_server(world, visit, serve_activity, player):
    page, elsewhere = visit(await serve_activity()), world.player(player.id, guild=player.guild + 1)
    await player.say("touch")
    world.now += 1
    other_link = (await elsewhere.say("touch daily")).text
    for _ in range(2):  # with a link of this server's, and then without
        answer = (await page.post("api/activity/login", LOGIN))[1]
        assert answer["opens"] == ""
        page.session = answer["session"]
        await page.play("", "draw")
    assert await world.store.players.guilds(player.id) == [player.guild]
    assert (await page.follow(other_link))["ok"]


@pytest.mark.parametrize(("limited", "status"), [((0.05, 0.05), 200), ((600,), 401)])
async def test_a_login_waits_as_long_as_discord_asks_or_else_gives_up(visit, serve_activity, caplog, limited, status):
    page = visit(await serve_activity(limited=limited))
    assert [(await page.post("api/activity/login", LOGIN))[0] for _ in range(2)] == [status] * 2
    assert "status 403" not in caplog.text


async def test_only_the_activitys_page_may_be_framed(visit, serve_activity):
    page = visit(await serve_activity())
    for query, framed in (("", False), ("?frame_id=f", True)):
        async with page.client.get(page.address + query) as response:
            assert ("frame-ancestors" not in response.headers["Content-Security-Policy"]) == framed


async def test_an_activity_has_its_link_one_press_away(world, visit, serve_activity, player):
    page = visit(await serve_activity())
    link = await player.press(await player.say("new", "draw"), "In a browser")
    assert link.topic is None  # so chat shows it, and launches nothing
    assert drawn(await page.follow(link.text)) == 3
    await page.follow((await player.say("touch link daily")).text)
    assert (await player.game()).day


async def in_discords_frame(browser, address, errors=()):
    """The browser is handed both of Discord's addresses from here, and reaches neither."""
    page = await browser.new_page()

    async def through_the_proxy(route):
        with suppress(Exception):  # the test is over
            await route.fulfill(response=await route.fetch(url=route.request.url.replace(f"{PROXY}/", address)))

    client = f"<script>window.errors = {json.dumps(errors)}</script>{CLIENT}"
    await page.route("https://discord.com/", lambda route: route.fulfill(body=client, content_type="text/html"))
    await page.route(f"{PROXY}/**", through_the_proxy)
    await page.goto("https://discord.com/")
    return page, TouchTable(page, page.frames[1])


@pytest.mark.browser
async def test_without_the_sdk_a_launch_explains_itself(browser, serve_in_public, caplog):
    _, table = await in_discords_frame(browser, await serve_in_public())
    await table.shows("isn't set up to open inside Discord")
    assert "canfield doctor" in caplog.text


@pytest.mark.browser
async def test_the_real_sdk_logs_in_from_a_frame_after_an_error(browser, serve_activity, player, caplog):
    address = await serve_activity(ROOT / SDK)
    await player.say("touch daily")
    page, table = await in_discords_frame(browser, address, [{"code": 5000, "message": "Missing redirect_uri"}])
    await table.press("Try again")
    assert "5000 Missing redirect_uri" in caplog.text
    await table.settled()
    await table.pile("s").click()
    await table.settled()
    game, heard = await player.game(), dict(await page.evaluate("heard"))
    assert (bool(game.day), game.history.move_count) == (True, 1)
    assert (heard["AUTHORIZE"]["scope"], heard["AUTHENTICATE"]) == (["identify"], {"access_token": "access"})
    await page.unroute_all(behavior="ignoreErrors")
