import asyncio

from bot.chat.custom_ids import CustomId, Destination, read_custom_id
from bot.days import DAY_MS
from bot.play.admission import MOST_AT_WORK
from bot.play.screens import GameVersion
from tests.rigs.room import button, controls
from tests.samples import first_win


async def test_a_press_edits_the_table_in_place_even_after_a_restart(room):
    await room.slash("new")
    (table,) = room.posts()
    await room.restart()
    room.world.now += 30 * DAY_MS
    result = await room.press(table, "Draw")
    (edited,) = room.posts()
    assert (edited.id, result.deferred, result.followups) == (table.id, False, [])
    assert "Drew" in edited.content
    assert len(edited.attachments) == 1


async def test_a_press_on_an_outdated_table_plays_nothing_and_brings_it_up_to_date(room):
    table = await room.slash("new")
    await room.world.player(room.player.id).say("r f, draw")
    await room.press(table, "Draw")
    assert await room.moves_made() == 2
    assert "1 card move" in room.posts()[0].content


async def test_someone_elses_press_changes_nothing_and_offers_them_a_game(room):
    table = await room.slash("new")
    note = (await room.press(table, "Draw", by=room.other)).response
    assert note.ephemeral
    assert await room.moves_made() == 0
    await room.press(note, "Deal me a game", by=room.other)
    assert [post.content.splitlines()[0].rpartition(" · ")[2] for post in room.posts()] == ["player", "other"]


async def test_an_overloaded_bot_turns_a_button_away_in_the_players_language_and_recovers(room):
    table = await room.slash("new")
    await room.world.player(room.player.id).say("settings language de")
    at_work = room.env.bot.admission.at_work
    at_work.update(range(MOST_AT_WORK))
    note = (await room.press(table, "Draw")).response
    assert note.ephemeral
    assert "ausgelastet" in note.content
    assert await room.moves_made() == 0
    at_work.clear()
    await room.press(table, "Draw")
    assert await room.moves_made() == 1


async def test_resigning_from_the_menu_asks_first(room):
    await room.slash("new")
    await room.choose(await room.slash("draw"), "resign")
    await room.press(room.posts()[0], "No")
    assert (await room.world.player(room.player.id).game()).playing
    await room.choose(room.posts()[0], "resign")
    await room.press(room.posts()[0], "Yes")
    (ended,) = room.posts()
    assert "Deal code" in ended.content
    await room.press(ended, "New game")
    assert "0 card moves" in room.posts()[-1].content


async def test_a_hint_is_deferred_and_then_played_with_one_press(room):
    async def until_thinking_shows():
        async with asyncio.timeout(30):
            while not room.posts()[-1].flags.loading:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    await room.slash("new", deal=first_win("canfield")["deck"])
    room.world.solvers.meanwhile = until_thinking_shows
    await room.slash("hint")
    await room.press(room.posts()[0], "💡")
    assert await room.moves_made() > 0
    assert len(room.posts()) == 1


async def test_a_menu_entry_that_is_no_table_leaves_the_table(room):
    table = await room.slash("new")
    (rules,) = (await room.choose(table, "rules canfield")).followups
    assert rules.ephemeral
    assert button(room.posts()[0], "Draw")


async def test_black_suits_on_buttons_are_text_and_can_be_pasted_back(room):
    await room.slash("new")
    table = await room.slash("move", moves=", ".join(first_win("canfield")["line"][:115]))
    label = next(each["label"] for each in controls(table) if {"♣", "♠"} & set(each.get("label", "")))
    assert "\N{VARIATION SELECTOR-15}" in label
    assert "71 card moves" in (await room.slash("move", moves=label)).content


async def test_settings_change_by_press(room):
    await room.press(await room.slash("settings"), "Tables → private")
    assert (await room.slash("new")).ephemeral


async def test_views_do_not_pile_up_in_memory(room):
    table = await room.slash("new")
    await room.press(table, "Draw")
    assert controls(room.posts()[0])
    assert not room.env.bot.persistent_views


def test_the_format_of_posted_buttons_is_permanent():
    posted = "c1:t:1:10:833235491:10:draw"
    assert read_custom_id(posted) == CustomId(Destination.TABLE, 1, GameVersion(10, 833235491), 10, "draw")
    assert str(read_custom_id(posted)) == posted
    assert read_custom_id("c2:whatever") is None
