"""Set-up, the daily post, boards and races, as two members of a server meet them."""

import discord
import pytest

from bot.chat import slash
from bot.chat.syncing import differences
from bot.days import DAY_MS, day_of
from tests.rigs.records import add_recorded_daily
from tests.rigs.room import controls
from tests.samples import chained, first_win

WIN = chained(first_win("canfield")["line"])


def test_setup_is_declared_for_managers_and_a_change_of_that_is_noticed():
    wanted = slash.definitions()
    assert {each["name"]: each["default_member_permissions"] for each in wanted if len(each["contexts"]) == 1} == {
        "setup": "32"
    }
    assert differences(wanted, [each | {"default_member_permissions": None} for each in wanted]) == ["setup"]


async def test_the_post_is_set_up_sent_once_through_a_restart_and_played_from(room):
    screen = await room.pick(await room.slash("setup"), "The daily post's channel", room.channel)
    assert screen.ephemeral
    await room.wait(0)
    await room.restart()
    await room.wait(3600)
    (post,) = room.posts()
    assert not post.mentions
    table = (await room.press(post, "Play today's deal", by=room.other)).response
    assert table.ephemeral
    await room.press(table, "Draw", by=room.other)
    await room.wait(60)
    assert ["Played today: 1" in each.content for each in room.posts()] == [True]

    # As if the process had died between sending the post and noting it.
    await room.world.store.servers.change(room.guild.id, posted_day=None, post_due=0, post_unsure=True)
    await room.wait(0)
    assert len(room.posts()) == 1
    await room.wait(DAY_MS // 1000)
    assert len(room.posts()) == 2


@pytest.mark.parametrize("name", ["Send Messages", "Read Message History"])
async def test_a_missing_permission_is_reported_at_once(room, name):
    news = room.guild.create_text_channel(
        "news", overwrites={room.env.bot.user: discord.PermissionOverwrite(**{name.lower().replace(" ", "_"): False})}
    )
    screen = await room.pick(await room.slash("setup"), "The daily post's channel", news)
    assert all(words in screen.content for words in (f"**{name}**", "no daily post"))


async def test_elsewhere_slash_commands_are_private_and_text_plays_nothing(room):
    cards = room.guild.create_text_channel("solitaire")
    screen = await room.pick(await room.slash("setup"), "Channels for public play", cards)
    assert (await room.slash("new")).ephemeral
    (pointer,) = await room.say("draw")
    assert (cards.mention in pointer.content, await room.moves_made()) == (True, 0)
    thread = await room.env.bot.get_channel(cards.id).create_thread(name="t", type=discord.ChannelType.public_thread)
    (inside,) = cards.threads
    assert inside.id == thread.id
    assert not (await room.player.slash(inside, "table")).response.ephemeral
    assert (await room.say("draw", channel=inside))[-1].attachments
    await room.pick(screen, "Channels for public play")
    assert not (await room.slash("table")).ephemeral


async def test_a_member_is_struck_through_the_picker_and_settings_leave_with_the_bot(room):
    await room.world.player(room.other.id, room.guild.id).win()
    screen = await room.pick(await room.slash("setup"), "Strike or restore", room.other)
    await room.press(screen, "Strike this member")
    assert "0 players" in (await room.slash("leaderboard", period="all")).content
    assert "Manage Server" in (await room.say("setup", by=room.other))[-1].content
    await room.env.bot.get_guild(room.guild.id).leave()
    await room.env.settle()
    assert await room.world.store.servers.guilds() == []


async def test_a_server_that_removed_the_bot_while_it_was_down_is_forgotten(room):
    for guild in (room.guild.id, 5):
        await room.world.store.servers.change(guild, locale="ru")
    await room.restart()
    assert await room.world.store.servers.guilds() == [room.guild.id]
    assert (await room.world.store.servers.load(room.guild.id)).locale == "en"


async def test_anyone_may_use_a_public_board_and_sees_their_own_place_alone(room):
    await room.slash("new")
    for line in WIN:
        await room.slash("move", moves=line)
    asked = await room.player.slash(room.channel, "leaderboard", period="all")
    board, (own,) = asked.response, asked.followups
    assert ("· player" in board.content, "Your" in board.content, board.ephemeral) == (True, False, False)
    assert ("Your place: **1** of 1" in own.content, own.ephemeral) == (True, True)
    theirs = (await room.press(board, "My place", by=room.other)).response
    assert ("no place" in theirs.content, theirs.ephemeral) == (True, True)
    assert (await room.press(theirs, "Weekly league", by=room.other)).response.id == theirs.id
    assert room.posts()[-1].content == board.content


async def test_a_race_is_one_public_message_from_joining_to_the_result(room):
    await room.slash("race")
    await room.press(room.posts()[0], "Join", by=room.other)
    (table,) = (await room.press(room.posts()[0], "Start")).followups
    assert table.ephemeral
    await room.restart()
    (table,) = (await room.press(room.posts()[0], "Open my table", by=room.other)).followups
    await room.press(table, "r J", by=room.other)
    await room.wait(5)
    assert "2 of 52 home, 1 card move, untimed · other" in room.posts()[0].content
    await room.press(room.posts()[0], "Refresh")
    for line in WIN:
        await room.slash("move", moves=line)
    await room.wait(5)
    (message,) = room.posts()
    assert "First to win: player" in message.content
    assert ([each["label"] for each in controls(message)], message.mentions) == (["New race"], [])


async def test_one_member_leaves_one_board_and_no_empty_races(room):
    await room.slash("leaderboard", by=room.other)
    for _ in range(2):
        await room.slash("leaderboard")
        await room.say("leaderboard league")
        await room.press(await room.slash("race"), "Leave")
    await room.wait(5)
    assert [each.content.split(",")[0] for each in room.posts()] == ["**Daily 70", "**Weekly league"]


async def test_someone_who_has_left_the_server_drops_off_its_board(room):
    for each in (room.player, room.other):
        await room.world.player(each.id, room.guild.id).win()
    room.guild.remove_member(room.other)
    await room.env.settle()
    assert "1 player ·" in (await room.slash("leaderboard", period="all")).content


@pytest.mark.slow
async def test_the_post_leads_to_two_films_and_setup_takes_a_time_zone(room):
    await add_recorded_daily(room.world.store, day_of(room.world.now))
    await room.world.player(room.other.id, room.guild.id).lose(start="daily")
    screen = await room.slash("setup", timezone="São Paulo")
    assert "America/Sao_Paulo" in screen.content
    room.world.now += DAY_MS
    await room.pick(screen, "The daily post's channel", room.channel)
    await room.wait(0)
    shown = await room.press(room.posts()[0], "Yesterday's par")
    messages = [shown.response, *shown.followups]
    assert [(each.ephemeral, each.attachments[0].filename) for each in messages] == [
        (True, "par-70.gif"),
        (True, "best-70.gif"),
    ]
