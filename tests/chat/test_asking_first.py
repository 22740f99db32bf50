import pytest

from tests.rigs.room import button


@pytest.mark.parametrize(("verb", "answer"), [("coach", "to win"), ("hint", "Hint:"), ("check", "**Yes**")])
async def test_help_asks_first_in_a_ranked_game_however_it_is_typed(room, verb, answer):
    await room.slash("new")
    await room.say(verb)
    assert button(room.posts()[-1], "Yes, help me")
    asked = await room.slash(verb)
    assert room.world.solvers.jobs == 0
    await room.press(asked, "Yes, help me")
    assert answer in (await room.slash(verb)).content
