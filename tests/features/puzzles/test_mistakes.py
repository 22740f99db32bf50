import json

import pytest

from bot.coach.judge import Effort
from bot.days import DAY_MS, day_of
from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD, KLONDIKE
from bot.puzzles.mistakes import puzzles_from
from bot.puzzles.puzzle import read_puzzle, write_puzzle
from bot.puzzles.supply import set_of
from bot.review.points import Point, PointKind
from tests.rigs.puzzling import facts, solve

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)

DEAL = Deal.from_seed(CANFIELD, "0000000119")
# After the last move no reserve card can ever turn up, so any coach calls it a mistake.
GAME = "draw x12, r f, draw x2, w t1"


@pytest.fixture(autouse=True)
def _quick_judge(monkeypatch):
    monkeypatch.setattr("bot.coach.judge.EFFORT", Effort(6, 600, 20, 60))


@pytest.mark.slow
async def test_a_mistake_comes_back_unrated_until_it_is_solved(world, player):
    await player.say(f"new {DEAL.code}", GAME, "resign", "yes", "review")
    rating = facts(await solve(player, await player.say("puzzle")))["your_rating"]
    assert rating > 1500
    world.now += 3 * DAY_MS
    own = await player.say("puzzle")
    assert facts(own)["goal"] == "better"
    assert facts(await player.say("puzzle")) == facts(own)
    missed = await player.say("w t1")
    assert "Now no moves can turn up a reserve card" in missed.text
    assert "come back" in (await solve(player, await player.press(missed, "Try again"))).text
    assert not (await world.store.puzzles.attempt(player.id, facts(own)["id"])).solved_on

    assert not (await player.say("puzzle mistakes")).ok  # its answer is still fresh
    assert facts(await player.say("puzzle"))["goal"] != "better"
    world.now += 3 * DAY_MS
    solved = await solve(player, await player.say("puzzle mistakes"))
    assert facts(solved) == facts(own) | {"state": "solved", "your_rating": rating}
    assert not (await player.say("puzzle mistakes")).ok


@pytest.mark.slow
async def test_a_dailys_mistake_keeps_its_cards_secret_until_the_day_ends(world, player):
    await world.store.dailies.propose(DEAL, day_of(world.now))
    await player.say("daily", GAME, "resign", "yes", "review")
    (kept,) = json.loads(await player.export())["puzzle_attempts"]
    assert "canfield" not in str(kept)
    assert not (await player.say("puzzle mistakes")).ok
    world.now += DAY_MS
    assert "a game of your own" in (await player.say("puzzle mistakes")).text


async def test_a_klondike_mistake_comes_back_in_klondikes_words(world, player):
    source = next(read_puzzle(it.text) for it in set_of(KLONDIKE) if it.rating > 1_400 and "face-down" in it.tags)
    mistake = Point(PointKind.MISTAKE, 1, 1, 0.6, 0.2, source.table, (), better=source.line)
    (puzzle,) = puzzles_from([mistake])
    await player.say("new")
    await world.store.puzzles.keep_mistakes(player.id, {puzzle.id: write_puzzle(puzzle)}, world.now)
    own = await player.say("puzzle mistakes")
    assert own.text.startswith("**Find the best way to turn up a face-down card.**")
    assert "It won't come back." in (await solve(player, own)).text
