"""Between Discord and the page."""

import pytest

from tests.rigs.page import drawn, link_in
from tests.rigs.room import open_room


async def test_a_game_goes_from_chat_to_the_page_and_back(world, visit, serve_in_public):
    page = visit(await serve_in_public())
    async with open_room(world) as room:
        table = await room.slash("new")
        await room.press(table, "Draw")
        private = (await room.press(table, "Touch table")).response
        assert private.ephemeral
        assert f"<{page.address}#" in private.content
        assert drawn(await page.follow(private.content)) == 3
        await page.play("draw")
        await room.slash("draw")
        stale = await page.play("draw")
        assert (stale["ok"], drawn(stale), await room.moves_made()) == (False, 9, 3)


@pytest.mark.slow
async def test_nobody_else_gets_the_link(world, serve_in_public):
    await serve_in_public()
    async with open_room(world) as room:
        refusal = (await room.press(await room.slash("new"), "Touch table", by=room.other)).response
        (in_the_channel,) = await room.say("touch")
        assert "http" not in refusal.content + in_the_channel.content
        assert (await room.press(in_the_channel, "Show me")).response.ephemeral


@pytest.mark.slow
async def test_the_daily_post_opens_the_daily(world, visit, serve_in_public):
    page = visit(await serve_in_public())
    async with open_room(world) as room:
        await room.pick(await room.slash("setup"), "The daily post's channel", room.channel)
        await room.wait(1)
        private = (await room.press(room.posts()[-1], "Touch table", by=room.other)).response
        assert private.ephemeral
        await page.follow(link_in(private.content))
        assert (await world.player(room.other.id).game()).day


async def test_a_private_answer_never_takes_the_place_of_a_races_message(world, serve_in_public):
    await serve_in_public()
    async with open_room(world) as room:
        private = (await room.press(await room.slash("race"), "Touch table")).response
        assert private.ephemeral
        assert link_in(private.content) not in room.posts()[-1].content


async def test_the_first_press_in_chat_after_moves_on_the_page_is_played(world, visit, serve_in_public):
    page = visit(await serve_in_public())
    async with open_room(world) as room:
        table = await room.slash("new")
        await page.follow((await room.press(table, "Touch table")).response.content)
        await page.play("draw", "draw")
        await room.press(table, "Draw")
        assert await room.moves_made() == 3


async def test_an_old_tables_button_for_a_card_plays_no_other_card(world, visit, serve_in_public):
    page = visit(await serve_in_public())
    async with open_room(world) as room:
        table = await room.slash("new")
        await page.follow((await room.press(table, "Touch table")).response.content)
        await page.play("draw")
        await room.press(table, "r J♥")
        assert await room.moves_made() == 1


@pytest.mark.parametrize("start", ["new", "daily"])
async def test_the_table_in_chat_is_redrawn_once_the_page_is_quiet(world, visit, serve_in_public, start):
    page = visit(await serve_in_public())
    async with open_room(world) as room:
        table = await room.slash(start)
        await page.follow((await room.press(table, "Touch table")).response.content)
        await page.play("r f")
        for seconds, shown in ((1, "0 card moves"), (4, "1 card move")):
            await room.wait(seconds)
            assert shown in table.content
