"""Who gets in: links, sessions, other sites, and the limits on pace and size."""

import asyncio
import json
import logging

import pytest

from bot.days import DAY_MS
from bot.play.admission import Admission
from bot.preferences import Names
from tests.rigs.page import drawn, link_in, text_of

OPEN = {"command": ""}


@pytest.fixture
async def public(visit, serve_in_public):
    return visit(await serve_in_public())


async def secret_for(player):
    return link_in((await player.say("touch")).text).partition("#")[2]


async def test_a_link_opens_the_table_that_it_was_asked_under(public, player):
    first = await player.say("new", "draw")
    await player.say("new quadruple")
    answer = await public.follow((await player.press(first, "Touch table")).text)
    assert (answer["version"], drawn(answer)) == (list(first.game_version), 3)


async def test_moves_from_the_page_count_for_the_server_and_name_that_the_link_came_with(world, public, player):
    await public.follow((await player.say("touch daily", names=Names("ada", "Ada of Hearts"))).text)
    await public.play("draw")
    assert await world.store.players.names([player.id], player.guild) == {player.id: "Ada of Hearts"}
    assert (await player.game()).day


async def test_a_link_works_once_even_for_two_at_once_and_fetching_it_uses_nothing(public, player):
    link = link_in((await player.say("touch")).text)
    async with public.client.get(link) as preview:
        assert preview.status == 200
    tries = await asyncio.gather(*(public.post("api/link", {"link": link.partition("#")[2]}) for _ in range(3)))
    assert sorted(status for status, _ in tries) == [200, 401, 401]


@pytest.mark.parametrize(("wait", "status"), [(599_999, 200), (600_000, 401)])
async def test_a_link_lasts_ten_minutes(world, public, player, wait, status):
    secret = await secret_for(player)
    world.now += wait
    assert (await public.post("api/link", {"link": secret}))[0] == status


async def test_a_link_is_no_session_and_a_session_is_no_link(public, player):
    public.session = await secret_for(player)
    assert (await public.post("api/play", OPEN))[0] == 401
    await public.follow((await player.say("touch")).text)
    assert (await public.post("api/link", {"link": public.session}))[0] == 401


async def test_a_session_outlives_a_restart_but_not_a_week(world, visit, serve_in_public, public, player):
    await public.follow((await player.say("touch")).text)
    world.restart()
    other_process = visit(await serve_in_public())
    other_process.session = public.session
    world.now += 7 * DAY_MS - 1
    assert (await other_process.post("api/play", OPEN))[0] == 200
    world.now += 1
    status, answer = await other_process.post("api/play", OPEN)
    assert status == 401
    assert "press Touch table" in answer["error"]


async def test_deleting_ones_data_ends_links_and_sessions(public, player):
    await public.follow((await player.say("touch")).text)
    secret = await secret_for(player)
    await player.say("mydata delete", "yes")
    assert (await public.post("api/play", OPEN))[0] == (await public.post("api/link", {"link": secret}))[0] == 401


async def test_no_secret_is_saved_logged_or_exported(world, public, player, caplog):
    caplog.set_level(logging.INFO)
    await public.follow((await player.say("touch")).text)
    secret, export = await secret_for(player), await player.export()
    assert sorted(each["kind"] for each in json.loads(export)["passes"]) == ["link", "session"]
    for text in (export, caplog.text, str(await world.store.players.raw(player.id))):
        assert secret not in text
        assert public.session not in text


async def test_a_player_keeps_their_ten_newest_links(world, public, player):
    secrets = []
    for _ in range(11):
        world.now += 1
        secrets.append(await secret_for(player))
    assert [(await public.post("api/link", {"link": each}))[0] for each in secrets[:2]] == [401, 200]


async def test_the_page_cannot_say_who_it_is(world, public, player):
    other = world.player(8)
    await other.say("new", "draw")
    await public.follow((await player.say("touch")).text)
    status, _ = await public.post("api/play", {"command": "draw", "version": public.game_version, "player": other.id})
    assert (status, [(await each.game()).history.move_count for each in (player, other)]) == (400, [0, 1])


async def test_without_a_public_address_nothing_offers_the_touch_table(player):
    assert "touch" not in [action.command for action in (await player.say("new")).actions]
    assert not (await player.say("touch")).ok


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Host": "localhost.rebound.example:80"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
    ],
)
async def test_another_site_cannot_drive_the_local_page(page, local, headers, status):
    assert (await page.post("api/play", OPEN, **headers))[0] == status
    assert bool(await local.game()) == (status == 200)


async def test_another_site_cannot_use_the_public_page(public, player):
    assert (await public.post("api/link", {"link": await secret_for(player)}, Origin="https://x.example"))[0] == 403


@pytest.mark.parametrize("path", ["", "nothing", "assets/1/main.js", "assets/1/..%2Fserver.py", "api/play"])
async def test_every_answer_carries_the_policy(page, path):
    async with page.client.get(page.address + path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert response.ok == (path in ("", "assets/1/main.js"))
    assert "default-src 'none'" in policy
    assert policy.endswith("frame-ancestors 'none'")
    assert "unsafe" not in policy
    assert response.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ([], 400),
        ({"command": 5}, 400),
        ({"command": "draw", "version": [1]}, 400),
        ({"command": "draw", "version": [2**70, 1]}, 400),
        ({"command": "\ud800"}, 400),
        ({"command": "d" * 20_000}, 413),
    ],
)
async def test_a_request_that_cannot_be_read_is_refused(page, body, status):
    assert (await page.post("api/play", body))[0] == status


async def test_the_move_languages_limits_hold(page):
    assert "2,000" in text_of(await page.play("", "draw " * 401))


async def test_chat_and_page_share_one_pace(visit, serve_in_public, player):
    admission = Admission(1, clock=lambda: 0)
    public = visit(await serve_in_public(admission))
    await public.follow((await player.say("touch")).text)
    assert [admission.objection(player.id) for _ in range(3)] == [None] * 3
    status, answer = await public.post("api/play", {"command": "draw"})
    assert (status, (await player.game()).history.move_count) == (429, 0)
    assert "too fast" in answer["error"]


async def test_the_local_page_needs_its_secret_which_keeps_working(visit, page, local):
    stranger = visit(page.address)
    for stranger.session in ("", "guess", "é", page.session[:-1]):
        assert (await stranger.post("api/play", {"command": "new"}))[0] == 401
        assert (await stranger.post("api/link", {"link": stranger.session}))[0] == 401
    assert not await local.game()
    for _ in range(2):
        assert (await visit(page.address).follow(f"{page.address}#{page.session}"))["ok"]


async def test_strangers_are_paced_and_players_at_the_same_address_are_not(visit, public, player, caplog):
    await public.follow((await player.say("touch")).text)
    stranger = visit(public.address)
    tries = await asyncio.gather(*(stranger.post("api/link", {"link": "guess"}) for _ in range(90)))
    assert {status for status, _ in tries} == {401, 429}
    assert (await public.post("api/play", OPEN))[0] == 200
    assert (await stranger.post("api/link", {"link": "guess"}, **{"X-Forwarded-For": "192.0.2.1"}))[0] == 401
    assert caplog.text.count("too fast") == 1


@pytest.mark.parametrize("everywhere", [False, True])
async def test_signing_out_ends_this_session_or_all_of_them(world, visit, public, player, everywhere):
    phone, others = visit(public.address), visit(public.address)
    for page, owner in ((public, player), (phone, player), (others, world.player(8))):
        await page.follow((await owner.say("touch")).text)
    link = await secret_for(player)
    assert (await public.post("api/sign-out", {"everywhere": everywhere}))[0] == 200
    rest = 401 if everywhere else 200
    assert [(await page.post("api/play", OPEN))[0] for page in (public, phone, others)] == [401, rest, 200]
    assert (await public.post("api/link", {"link": link}))[0] == rest
