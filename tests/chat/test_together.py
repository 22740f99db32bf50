"""A shared table's one message, as a channel sees it."""

from tests.rigs.room import open_room


async def test_everyone_presses_one_message_across_a_restart(room):
    await room.slash("new", together=True)
    (table,) = room.posts()
    await room.press(table, "Draw", by=room.other)
    await room.restart()
    await room.press(room.posts()[0], "Draw")
    (after,) = room.posts()
    assert after.id == table.id
    assert "▸ a draw · other\n▸ a draw · player" in after.content
    assert after.attachments


async def test_typing_and_calling_it_back_move_the_table_to_the_bottom(room):
    await room.slash("new", together=True)
    (typed,) = await room.say("draw", by=room.other)
    await room.slash("draw", by=room.other)
    (slashed,) = room.posts()
    await room.choose(slashed, "together")
    (called,) = room.posts()
    assert typed.id < slashed.id < called.id
    assert called.content.count("a draw · other") == 2


async def test_notes_and_questions_are_private_and_leave_the_table_and_own_games_alone(room):
    own = await room.slash("new")
    await room.slash("new", together=True)
    await room.press(room.posts()[-1], "Draw")
    before = [each.content for each in room.posts()]
    await room.choose(room.posts()[-1], "rules canfield")
    question = (await room.choose(room.posts()[-1], "resign")).followups[-1]
    assert question.ephemeral
    assert [each.content for each in room.posts()] == before
    await room.press(question, "Yes")
    assert [each.id == own.id or "was ended" in each.content for each in room.posts()] == [True, True]
    assert await room.moves_made() == 0


async def test_with_message_content_anyones_bare_move_is_played_but_not_their_talk(world):
    async with open_room(world, message_content=True) as room:
        await room.slash("new", together=True)
        assert not await room.say("help", by=room.other, mention=False)
        (table,) = await room.say("draw", by=room.other, mention=False)
        assert "a draw · other" in table.content
        (table,) = await room.say("undo", by=room.other, mention=False)
        assert "took a move back" in table.content


async def test_a_player_whose_own_table_is_in_the_channel_types_at_that_however_long_they_think(room):
    await room.slash("new")
    await room.slash("new", together=True, by=room.other)
    await room.wait(7200)
    await room.slash("draw")
    assert await room.moves_made() == 1
