from tests.rigs.room import button


async def test_a_review_turns_its_pages_in_place_and_a_try_is_a_table_of_its_own(room):
    await room.slash("new", deal="CRH0-984M-92V8")
    await room.slash("move", moves="t1 f, draw x9, w t1, draw x3")
    await room.slash("resign")
    await room.say("yes")
    await room.slash("review")
    posted = len(room.posts())
    await room.press(room.posts()[-1], "Next")
    page = room.posts()[-1]
    assert (len(room.posts()), len(page.attachments)) == (posted, 1)
    assert "point 1 of" in page.content
    assert "⏳" not in page.content
    await room.press(page, "Show me")
    page = room.posts()[-1]
    assert (len(room.posts()), "Better: " in page.content) == (posted, True)
    await room.press(page, "Try from here")
    assert button(room.posts()[-1], "Coach")
    assert page.id in [post.id for post in room.posts()]
