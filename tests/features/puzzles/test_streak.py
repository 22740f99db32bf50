import json

from bot.days import DAY_MS
from bot.features.daily.jobs import COUNT_MS, DailyPosts
from tests.rigs.puzzling import miss, solve
from tests.rigs.sender import Sender


async def solve_todays(player):
    return await solve(player, await player.say("puzzle daily"))


async def test_the_streak_lasts_until_a_day_passes_unsolved(world, player):
    for _ in range(3):
        world.now += DAY_MS
        world.restart()
        solved = await solve_todays(player)
    assert "🔥 3 days in a row" in solved.text
    assert (await player.say("share")).text.endswith("🟩⬛⬛ 🔥 3 days in a row")
    world.now += DAY_MS
    assert "puzzle streak 3" in await player.read("stats")
    await player.say("puzzle daily", "Show me")
    assert "🔥" not in (await solve_todays(player)).text  # It was solved only after its solution was shown.
    world.now += DAY_MS
    assert "puzzle streak 0, best 3" in (await player.say("stats more")).text
    assert "🔥 1 day in a row" in (await solve_todays(player)).text


async def test_a_solved_day_is_kept_when_its_puzzle_comes_round_again(world, player):
    await solve_todays(player)
    world.now += 365 * DAY_MS
    await solve_todays(player)
    world.now += DAY_MS
    assert "🔥 2 days" in (await solve_todays(player)).text
    assert len(json.loads(await player.export())["solved_dailies"]) == 3
    assert "streak 2" not in (await player.say("mydata delete", "yes", "stats")).text


async def test_the_post_names_yesterdays_solvers_and_counts_todays(world):
    second_try, first_try, hidden, failed = map(world.player, (1, 2, 3, 4))
    await miss(second_try, await second_try.say("puzzle daily"))
    for solver in (second_try, first_try, hidden, world.player(5, guild=9)):
        await solve_todays(solver)
    await miss(failed, await failed.say("puzzle daily"))
    await hidden.say("settings leaderboards off")
    world.now += DAY_MS
    await failed.say("configure post 900", "configure hour 1", manager=True)
    job = DailyPosts(world.service.scheduler(sender := Sender()))
    await job.run(1)
    ((_, post),) = sender.messages
    assert "Yesterday's puzzle was solved by: Player 2, Player 1\n" in post.text
    assert "Solved today" not in post.text

    await solve_todays(failed)
    await first_try.say("mydata delete", "yes")
    world.now += COUNT_MS
    await job.run(1)
    ((_, post),) = sender.messages
    assert "Solved today: 1\nYesterday's puzzle was solved by: Player 1\n" in post.text
