import pytest

from bot.days import DAY_MS
from bot.play.screens import Audience
from tests.rigs.puzzling import begin, facts, miss, solve
from tests.rigs.world import labels_of
from tests.samples import first_win


async def test_it_is_the_same_for_everyone_private_and_unrated(world, player):
    mine, theirs = await player.say("puzzle daily"), await world.player(8).say("puzzle daily")
    assert facts(mine) == facts(theirs)
    assert mine.audience is Audience.SEALED
    assert facts(await solve(player, mine))["your_rating"] == 1500
    world.now += DAY_MS
    assert facts(await player.say("puzzle daily"))["id"] != facts(mine)["id"]


async def test_the_share_gives_the_tries_and_no_card(player):
    missed = await miss(player, await player.say("puzzle daily"))
    assert "2 tries left" in missed.text
    assert "Themes" not in missed.text
    assert not (await player.say("puzzling share")).ok
    solved = await solve(player, await player.say("puzzle daily"))
    shared = await player.press(solved, "Share", channel=1)
    assert (shared.text, shared.audience) == (
        "🧩 **Daily puzzle 70** · Player 7\n🟥🟩⬛ 🔥 1 day in a row",
        Audience.PUBLIC,
    )
    assert not (await player.press(solved, "Share", channel=1)).ok


async def test_typing_share_shares_the_puzzle_on_show(player):
    await solve(player, await player.say("puzzle daily"))
    assert "🟩⬛⬛" in (await player.say("Share")).text


async def test_after_three_tries_the_result_stands(player):
    screen = await player.say("puzzle daily")
    for _ in range(3):
        screen = await player.press(await miss(player, screen), "Try again")
    solved = await solve(player, screen)
    assert "🟥🟥🟥" in solved.text
    assert "Share" in labels_of(solved)


async def test_seeing_the_solution_uses_every_try(player):
    await miss(player, await player.say("puzzle daily"))
    assert "🟥🟥🟥" in (await solve(player, await player.say("Show me", "puzzle daily"))).text


async def test_asking_again_shows_the_try_under_way(player):
    begun = await begin(player, await player.say("puzzle daily"))
    assert (await player.say("puzzle daily")).board.view == begun.board.view


async def test_it_does_not_make_the_daily_deal_assisted(player):
    assert "assisted" not in (await player.say("puzzle daily", "daily")).text
    assert "unaided" in (await player.play_out(first_win("canfield")["line"])).text


@pytest.mark.parametrize(
    ("used", "squares"), [(miss, "🟥🟩⬛"), (begin, "🟥🟩⬛"), (lambda player, _: player.say("Show me"), "🟥🟥🟥")]
)
async def test_deleting_ones_data_gives_no_try_back(world, player, used, squares):
    await used(player, await player.say("puzzle daily"))
    assert "A mark stays" in (await player.say("mydata delete", "yes")).text
    await solve(player, await player.say("puzzle daily"))
    assert squares in (await player.say("share")).text
    world.now += DAY_MS
    assert "Try 1 of 3" in (await player.say("puzzle daily")).text
