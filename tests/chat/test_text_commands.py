import discord
import pytest

from tests.rigs.room import open_room


@pytest.fixture
async def listening(world):
    async with open_room(world, message_content=True) as opened:
        yield opened


async def test_commands_work_after_a_mention_and_in_a_dm(room):
    (table,) = await room.say("new")
    assert table.attachments
    await room.player.send_dm("move r f")
    assert "1 card move" in room.player.user.dm_channel.history()[-1].content
    assert await room.say("draw", mention=False) == []


async def test_a_refusal_is_one_short_public_line(room):
    await room.say("new")
    (refusal,) = await room.say("t1 t1")
    assert refusal.content.startswith("player: ")
    assert "\n" not in refusal.content


async def test_bare_commands_count_only_where_the_players_table_is(listening):
    room = listening
    assert await room.say("draw", mention=False) == []
    await room.slash("new")
    assert await room.say("draw", mention=False, channel=room.guild.create_text_channel("talk")) == []
    assert await room.say("draw", mention=False, by=room.other) == []
    for line in ("draw", "r f"):
        assert await room.say(line, mention=False)
    assert await room.moves_made() == 2


async def test_ordinary_talk_gets_no_answer(listening):
    await listening.slash("new")
    for talk in ("a", "as", "next time", "draw me a cat", "yes", "no", "7h", "help me move house", "d"):
        assert await listening.say(talk, mention=False) == [], talk


async def test_a_bare_yes_answers_an_open_question(listening):
    for line in ("new", "draw", "resign"):
        await listening.say(line)
    (ended,) = await listening.say("yes", mention=False)
    assert "resigned" in ended.content


async def test_bots_are_ignored(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    await room.say("new", by=robot)
    assert await room.world.store.games.current(robot.id) is None


@pytest.mark.parametrize("lines", [["settings tables private", "new"], ["daily"]])
async def test_a_private_table_is_behind_a_button(room, lines):
    for line in lines:
        (door,) = await room.say(line)
    assert not door.attachments
    opened = (await room.press(door, "Open my table")).response
    assert opened.ephemeral
    assert opened.attachments
    assert not (await room.press(door, "Open my table", by=room.other)).response.attachments


async def test_without_attach_files_the_table_comes_as_text_and_says_why(room):
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)  # simcord lacks this permission check
    (table,) = await room.say("new")
    assert "Attach Files" in table.content
    assert "t4" in table.content


async def test_a_channel_where_the_bot_cannot_speak_is_explained_by_dm(room):
    speaks = {room.guild.default_role: False, room.player: True}
    overwrites = {who: discord.PermissionOverwrite(send_messages=may) for who, may in speaks.items()}
    assert await room.say("new", channel=room.guild.create_text_channel("quiet", overwrites=overwrites)) == []
    assert "Send Messages" in room.player.user.dm_channel.history()[-1].content


async def test_an_overheard_yes_never_deletes_data(listening):
    await listening.slash("new")
    await listening.slash("mydata delete")
    assert await listening.say("Yes!", mention=False) == []
    assert await listening.moves_made() == 0


async def test_a_dailys_refusal_gives_its_reason_in_private(room):
    await room.say("daily")
    (refusal,) = await room.say("T1 → t2")
    assert "can't go" not in refusal.content
    reason = (await room.press(refusal, "Why not?")).response
    assert reason.ephemeral
    assert "can't go" in reason.content


async def test_a_public_question_goes_once_it_is_answered_in_private(room):
    await room.say("daily")
    (question,) = await room.say("resign")
    await room.press(question, "Yes")
    assert question.id not in [post.id for post in room.posts()]


async def test_a_mention_may_follow_a_command_but_talk_is_left_alone(room):
    await room.say("new")
    assert await room.say(f"thanks {room.env.bot.user.mention}", mention=False) == []
    await room.say(f"draw {room.env.bot.user.mention}", mention=False)
    assert await room.moves_made() == 1


async def test_moves_typed_during_the_lesson_go_to_the_lesson(room):
    await room.press(await room.slash("new"), "Take the lesson")
    assert "isn't this step's move" in (await room.slash("draw")).content
    assert "step 2 of 8" in (await room.slash("move", moves="qd")).content
    assert await room.moves_made() == 0
    await room.slash("table")
    await room.slash("draw")
    assert await room.moves_made() == 1


async def test_the_same_move_can_be_typed_again_at_a_private_table(room):
    await room.slash("daily")
    for _ in range(2):
        await room.say("draw")
    assert "lost" not in (await room.slash("draw")).content
    assert await room.moves_made() == 3
