import asyncio
import json
from itertools import pairwise

import pytest

from bot.days import DAY_MS
from bot.engine.history import write_line
from bot.engine.variants import CANFIELD, KLONDIKE
from bot.features.sprint.ladder import RUNGS, puzzle_number
from bot.features.sprint.mode import SprintMode
from bot.puzzles.supply import Wish, _on_offer, sprint_puzzles
from bot.store.store import open_store
from tests.rigs.puzzling import facts, miss, puzzle_on, solve, solve_by_buttons
from tests.rigs.world import World, listed

MINUTE = 60_000


def score(screen):
    return screen.details["sprint"]["solved"], screen.details["sprint"]["tried"]


async def sprint_of(player, solved):
    screen = await player.say("puzzle sprint")
    for _ in range(solved):
        screen = await solve(player, screen)
    player.world.now += 3 * MINUTE
    return await player.say(screen.reopen)


async def test_each_puzzle_is_followed_at_once_by_the_next_until_time_is_up(world, player):
    first = await player.say("puzzle sprint")
    assert first.board.deadline == world.now + 3 * MINUTE
    world.now += MINUTE
    second = await solve_by_buttons(player, first)
    third = await miss(player, second)
    fourth = await player.press(third, "Skip")
    assert [each.text.splitlines()[0] for each in (second, third, fourth)] == [
        "✅ **Solved.**",
        "❌ **Missed.**",
        "Skipped.",
    ]
    assert (score(fourth), fourth.board.deadline) == ((1, 3), first.board.deadline)
    assert len({facts(each)["id"] for each in (first, second, third, fourth)}) == 4
    world.now += 2 * MINUTE
    late = await solve(player, fourth)
    assert late.text.startswith("⏱️ **Time is up.** You solved **1** of 3.\n🏅")
    assert score(await player.press(late, "Sprint again")) == (0, 0)


@pytest.mark.parametrize("variant", [CANFIELD, KLONDIKE], ids=lambda each: each.id)
def test_the_puzzles_get_harder_never_run_out_and_are_no_rated_puzzles(variant):
    ratings = [puzzle_number(number, variant, "seed").rating for number in range(RUNGS)]
    assert all(easier <= harder for easier, harder in pairwise(ratings))
    assert ratings[0] <= 1_150 < 1_800 < ratings[-1]
    assert puzzle_number(1_000, variant, "seed").rating > 1_800
    assert not set(sprint_puzzles(variant)) & set(_on_offer(Wish(variant)))


async def test_a_klondike_player_sprints_at_klondike(player):
    screen = await solve(player, await player.say("new klondike", "sprint"))
    assert (screen.board.view.variant, score(screen)) == (KLONDIKE, (1, 1))


async def test_the_best_is_kept_and_the_board_is_the_weeks(world):
    quick, slow, idle = map(world.player, (1, 2, 3))
    assert "best sprint yet" in (await sprint_of(quick, 3)).text
    assert "Best sprint: **3**" in (await sprint_of(quick, 1)).text
    ending = await sprint_of(slow, 2)
    await sprint_of(idle, 0)
    await sprint_of(world.player(4, guild=9), 4)
    board = await slow.press(ending, "This week's sprints")
    assert listed(board) == [1, 2]
    assert "Your place: **2** of 2, **2** solved" in board.text
    assert "It takes a sprint" in (await idle.say("board sprint")).text
    world.now += 7 * DAY_MS
    await sprint_of(slow, 1)
    assert listed(await quick.say("leaderboard sprint")) == [2]
    assert "Best sprint: **3**" in (await quick.say("stats more")).text


async def test_it_leaves_the_rating_and_an_open_puzzle_alone(world, player):
    rated = await player.say("puzzle")
    await miss(player, await solve(player, await player.say("sprint")))
    assert facts(await player.say("puzzle")) == facts(rated)
    assert score(await player.say("new", "draw", "puzzle sprint")) == (1, 2)


async def test_no_help_is_given_and_resigning_stops_it(player):
    screen = await solve(player, await player.say("sprint"))
    for verb in ("hint", "coach", "check", "undo", "restart", "puzzling show"):
        assert not (await player.say(verb)).ok
    stopped = await player.say("resign")
    assert "**Sprint stopped.** You solved **1** of 1." in stopped.text
    assert not (await solve(player, screen)).ok
    assert score(await player.say("restart")) == (0, 0)


async def test_a_second_press_or_a_resent_command_plays_nothing_on_the_next_puzzle(player):
    first = await player.say("sprint")
    line = write_line((await puzzle_on(player, first)).line)
    second = await player.say(line, key="resent")
    for again in (await player.say(line, key="resent"), await player.press(first, "Skip")):
        assert (again.ok, facts(again), score(again)) == (False, facts(second), (1, 1))


async def test_a_crash_between_two_puzzles_loses_no_point(player, monkeypatch):
    first = await player.say("sprint")
    with monkeypatch.context() as patch:
        patch.setattr(SprintMode, "go_on", None)
        await solve(player, first)
    between = await player.say(first.reopen)
    following = await player.press(between, "Next puzzle")
    assert (score(following), facts(following)["state"]) == ((1, 1), "open")


async def test_two_processes_count_one_press_once(world, player, address):
    screen = await player.say("sprint")
    async with open_store(address) as store:
        twin = World(store).player(player.id)
        for tried in range(1, 4):
            answers = await asyncio.gather(player.press(screen, "Skip"), twin.press(screen, "Skip"))
            assert sorted(answer.ok for answer in answers) == [False, True]
            screen = await twin.say("sprint")
            assert score(screen) == (0, tried)


async def test_sprints_are_exported_and_deleted(player):
    open_puzzle = facts(await solve(player, await player.say("sprint")))["id"]
    exported = await player.export()
    assert [(row["solved"], row["tried"]) for row in json.loads(exported)["sprints"]] == [(1, 1)]
    assert open_puzzle not in exported
    await player.say("mydata delete", "yes")
    assert json.loads(await player.export())["sprints"] == []
    assert listed(await player.say("board sprint")) == []
