from bot.days import day_of
from bot.engine.history import write_line
from bot.engine.variants import CANFIELD
from bot.features.sprint.ladder import puzzle_number
from bot.puzzles.supply import daily_puzzle


async def test_the_daily_puzzle_is_played_in_private_across_a_restart_and_shared_in_public(room):
    table = await room.slash("puzzle", kind="daily")
    assert table.ephemeral
    assert table.attachments
    await room.restart()
    solved = await room.slash("move", moves=write_line(daily_puzzle(day_of(room.world.now)).line))
    assert solved.ephemeral
    assert "Solved" in solved.content
    await room.press(solved, "Share")
    (shared,) = room.posts()
    assert "🟩⬛⬛" in shared.content
    theirs = (await room.press(shared, "Today's puzzle", by=room.other)).response
    assert theirs.ephemeral
    assert "Try 1 of 3" in theirs.content


async def test_a_sprint_runs_across_a_restart_and_reaches_the_board(room):
    table = await room.slash("puzzle", kind="sprint")
    assert "**0** solved" in table.content
    await room.restart()
    line = puzzle_number(0, CANFIELD, f"{room.player.id}-{room.world.now}").line
    following = await room.slash("move", moves=write_line(line))
    assert "**1** solved" in following.content
    assert following.attachments
    room.world.now += 180_000
    assert "Time is up.** You solved **1** of 1" in (await room.press(following, "Skip")).response.content
    assert "**1** solved" in (await room.slash("leaderboard", period="sprint")).content
