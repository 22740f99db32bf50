"""/help is private, and what its buttons open is as public as if it had been typed."""

import pytest


@pytest.mark.parametrize(
    ("labels", "is_public"),
    [
        (["Play"], True),
        (["Today's deal"], False),
        (["With friends", "Play together"], True),
        (["With friends", "Start a race"], True),
    ],
)
async def test_a_button_opens_its_game_in_a_new_message(room, labels, is_public):
    door = screen = await room.slash("help")
    for label in labels:
        screen = (await room.press(screen, label)).response
    assert (screen.id != door.id, len(room.posts())) == (True, is_public)


async def test_a_friend_is_challenged_from_the_picker(room):
    page = await room.slash("help", topic="friends")
    await room.restart()
    await room.pick(page, "Challenge a friend", room.other)
    (invitation,) = room.posts()
    assert f"<@{room.other.id}>" in invitation.content
