import pytest

from bot.features.daily.jobs import DailyPosts
from bot.store.servers import puzzle_board
from tests.rigs.puzzling import facts, miss, solve
from tests.rigs.sender import Sender
from tests.rigs.world import listed


@pytest.fixture(autouse=True)
def _two_are_enough(monkeypatch):
    monkeypatch.setattr(puzzle_board, "FEWEST_RATED", 2)


async def play(player, *results):
    for result in results:
        screen = await result(player, await player.say("puzzle reserve"))
    return facts(screen)["your_rating"]


async def test_the_board_ranks_members_with_enough_puzzles(world):
    weak, strong, new, elsewhere = *map(world.player, (1, 2, 3)), world.player(4, guild=9)
    low, high = await play(weak, miss, miss), await play(strong, solve, solve)
    await play(new, solve)
    await play(elsewhere, solve, solve)
    board = await weak.say("leaderboard puzzles 9")
    assert listed(board) == [2, 1]
    assert f"` 1` **{high}** · 2 puzzles" in board.text
    assert f"Your place: **2** of 2, **{low}**" in board.text
    assert "It takes" in (await new.press(await new.say("leaderboard"), "Puzzle ratings")).text


@pytest.mark.slow
async def test_it_leaves_out_the_struck_and_those_who_opt_out(world):
    players = list(map(world.player, (1, 2, 3)))
    for player in players:
        await play(player, solve, miss)
    await players[0].say("settings leaderboards off")
    await players[2].say("configure strike 2", manager=True)
    boards = [await player.say("board puzzles") for player in players]
    assert [listed(board) for board in boards] == [[3]] * 3
    assert "left the leaderboards" in boards[0].text
    assert "struck you" in boards[1].text


async def test_the_daily_post_gives_the_task_and_opens_the_puzzle(world, player):
    await player.say("configure post 900", "configure hour 1", manager=True)
    await DailyPosts(world.service.scheduler(sender := Sender())).run(1)
    ((_, post),) = sender.messages
    puzzle = await player.press(post, "Today's puzzle")
    assert puzzle.board.heading.startswith("Daily puzzle 70")
    assert puzzle.text.splitlines()[0] in post.text
