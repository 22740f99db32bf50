from bot.days import day_of
from bot.engine.history import write_line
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
