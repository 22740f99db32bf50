import json
from dataclasses import replace

import pytest

from bot.engine.history import write_line
from bot.engine.seen import whole_stock
from bot.notation.verbs import PUZZLE_THEMES
from bot.play.display.offers import offers_for
from bot.puzzles import supply
from bot.puzzles.puzzle import read_puzzle
from bot.search.solver import solve as solver
from bot.store import puzzles as stored
from tests.rigs.puzzling import begin, facts, miss, past_the_starters, puzzle_on, solve, solve_by_buttons
from tests.rigs.world import action_in, labels_of


async def test_a_solution_by_buttons_raises_the_player_and_lowers_the_puzzle(world, player):
    screen = await player.say("settings stock hidden", "puzzle reserve")
    assert screen.preferences.shows_stock
    puzzle = await puzzle_on(player, screen)
    assert f"in {puzzle.length} card move" in screen.text
    assert "Themes" not in screen.text
    assert (facts(screen)["state"], facts(screen)["your_rating"]) == ("open", 1500)
    screen = await solve_by_buttons(player, screen)
    assert facts(screen)["state"] == "solved"
    assert f"**{facts(screen)['your_rating']}** (+{facts(screen)['your_rating'] - 1500})" in screen.text
    assert all(PUZZLE_THEMES[theme] in screen.text for theme in puzzle.themes)
    assert (await world.store.puzzles.hardness([puzzle.id]))[puzzle.id] < puzzle.rating
    following = await player.press(screen, "Next puzzle")
    assert facts(following)["id"] != puzzle.id
    assert facts(following)["goal"] == "reserve"


async def test_a_whole_win_in_one_line_stops_when_the_rest_is_routine(player):
    puzzle = await puzzle_on(player, await player.say("puzzle win"))
    end = puzzle.table.play_all(puzzle.line)
    screen = await player.say(write_line([*puzzle.line, *solver(end, seconds=10).line[:60]]))
    assert screen.ok
    assert (facts(screen)["state"], facts(screen)["moves"]) == ("solved", None)
    assert screen.board.view.seen == end.view().seen


async def test_only_the_first_try_is_rated(player):
    missed = await miss(player, await player.say("puzzle"))
    rating = facts(missed)["your_rating"]
    assert (facts(missed)["state"], rating < 1500) == ("missed", True)
    assert labels_of(missed)[:2] == ["Try again", "Show me"]
    assert not (await player.say("draw")).ok
    solved = await solve(player, await player.press(missed, "Try again"))
    assert (facts(solved)["state"], facts(solved)["your_rating"]) == ("solved", rating)
    assert facts(await player.say("puzzling show")) == facts(solved)


async def test_a_miss_says_why_again_after_a_restart(world, player):
    missed = await miss(player, await player.say("puzzle reserve"))
    world.restart()
    why = missed.text.splitlines()[-3]
    assert why.startswith("❌ **Missed.** Th")
    assert why in (await player.say(missed.reopen)).text
    assert f"stays at **{facts(missed)['your_rating']}**" in (await player.press(missed, "Show me")).text


async def test_slips_draws_and_asking_again_cost_nothing(player):
    first = await player.say("puzzle")
    for slip in ("flurb", "t1 t1", "f 2 r", "undo"):
        assert not (await player.say(slip)).ok
    assert facts(await player.say("draw x13", "table", "puzzle")) == facts(first)


async def test_a_puzzle_passed_over_waits(player):
    first = await player.say("puzzle reserve")
    assert facts(await player.say("puzzle daily", "new", "puzzle")) == facts(first)


@pytest.mark.parametrize("other", ["win", "hold"])
async def test_asking_for_another_kind_is_a_miss_and_chat_asks_first(player, other):
    first = await player.say("puzzle reserve")
    assert (await player.say(f"puzzle {other}", has_rivals=True)).asks
    assert facts(await player.say("no", "puzzle")) == facts(first)
    second = await player.say(f"puzzle {other}", "yes", has_rivals=True)
    assert "counts as a miss" in second.text
    assert facts(second)["id"] != facts(first)["id"]
    assert facts(second)["your_rating"] < 1500
    assert facts(await player.say(f"puzzle {other}")) == facts(second)


@pytest.mark.parametrize("kind", ["reserve", "daily"])
async def test_the_export_names_a_puzzle_only_once_no_try_counts(player, kind):
    puzzle = facts(await player.say(f"puzzle {kind}"))["id"]
    (attempt,) = json.loads(exported := await player.export())["puzzle_attempts"]
    assert (puzzle in exported, attempt["themes"]) == (False, None)
    await player.say("puzzling show")
    assert puzzle in await player.export()


async def test_the_next_is_of_the_kind_last_asked_for(player):
    first = await player.say("puzzle")
    again = await player.say(f"puzzle {facts(first)['goal']}")
    assert facts(again) == facts(first)
    assert action_in(await solve(player, again), "Next puzzle").command == f"puzzle {facts(first)['goal']}"


async def test_a_puzzle_whose_table_is_not_saved_has_not_been_had(player, monkeypatch):
    monkeypatch.setattr("bot.store.games._side_number", None)
    assert not (await player.say("puzzle")).ok
    assert json.loads(await player.export())["puzzle_attempts"] == []


@pytest.mark.parametrize("leaving", [["puzzle"], ["new", "puzzle"], ["puzzle daily"], ["restart"], ["again"]])
async def test_walking_away_once_moved_in_is_a_miss(player, leaving):
    rating = await past_the_starters(player)
    begun = await begin(player, await player.say("puzzle reserve"))
    assert facts(begun)["state"] == "open"
    screen = await player.say(*leaving)
    assert "counts as a miss" in screen.text
    assert facts(screen)["your_rating"] < rating


@pytest.mark.parametrize("verb", ["hint", "coach", "check", "resign", "Show me"])
async def test_help_is_a_miss_and_shows_the_solution(player, verb):
    puzzle = await puzzle_on(player, await player.say("puzzle threes"))
    screen = await player.say(verb)
    assert (facts(screen)["state"], facts(screen)["your_rating"] < 1500) == ("missed", True)
    assert f"**({puzzle.length})**" in screen.text
    assert screen.board.view.tableau == puzzle.table.tableau


async def test_a_second_press_plays_nothing(player):
    screen = await player.say("puzzle")
    first, second = [await player.press(screen, "Show me") for _ in range(2)]
    assert not second.ok
    assert facts(second) == facts(first)


async def test_a_result_and_its_ratings_are_saved_together_or_not_at_all(player, monkeypatch):
    screen = await player.say("puzzle")
    with monkeypatch.context() as patch:
        patch.setattr(stored, "_CHANGE", None)  # fails after both ratings are written
        assert not (await solve(player, screen)).ok
    assert facts(await player.say(screen.reopen)) == facts(screen)
    puzzle = await puzzle_on(player, screen)
    assert await player.world.store.puzzles.hardness([puzzle.id]) == {puzzle.id: puzzle.rating}


async def test_nothing_shown_favours_a_move(world, player):
    for _ in range(4):
        screen = await player.say("puzzle")
        commands = [offer.command for offer in screen.board.moves]
        assert not any(seen.playable for group in whole_stock(screen.board.view) for seen in group)
        labels = labels_of(screen)
        assert labels[0] == screen.board.moves[0].label
        assert all(offer.label in labels for offer in screen.board.moves)
        assert sum("→" in label for label in labels) == len(commands)  # no button plays two
        suggested = [each.value for each in await world.service.suggest_moves(player.request(), "")]
        assert [each for each in suggested if each in commands] == commands
        await player.say("resign")


def test_the_first_move_listed_is_no_likelier_to_be_the_solutions():
    first = chance = 0
    for puzzle in (read_puzzle(entry.text) for entry in supply.shipped()[::6]):
        offers = offers_for(replace(puzzle.table.view(), hides_hints=True))
        first += offers[0].moves == puzzle.line[: len(offers[0].moves)]
        chance += 1 / len(offers)
    assert abs(first - chance) < 3 * chance**0.5


@pytest.mark.parametrize("theme", PUZZLE_THEMES)
@pytest.mark.slow
async def test_a_theme_can_be_asked_for(player, theme):
    assert theme in (await puzzle_on(player, await player.say(f"puzzle {theme}"))).themes


async def test_none_comes_twice_and_they_never_run_out(player, monkeypatch):
    three = supply._on_offer(supply.wish_for("reserve"))[-3:]
    monkeypatch.setattr(supply, "_on_offer", lambda wish: three)
    solved = [facts(await solve(player, await player.say("puzzle"))) for _ in range(4)]
    assert {each["id"] for each in solved} > {entry.id for entry in three}
    assert {each["state"] for each in solved} == {"solved"}


async def test_puzzles_leave_games_and_their_stats_alone(player):
    await player.say("new", "draw")
    game, stats = await player.game(), await player.read("stats more")
    await solve(player, await player.say("puzzle"))
    await player.say("puzzle", "hint")
    assert await player.game() == game
    assert (await player.read("stats more")).startswith(stats + "\n🧩")
    assert (await player.say("table", "draw")).board.view.waste_count == 6


@pytest.mark.slow
async def test_stats_give_the_trend_and_the_weakest_theme(player):
    for _ in range(3):
        await solve(player, await player.say("puzzle space"))
    for _ in range(4):
        last = facts(await miss(player, await player.say("puzzle split")))["your_rating"]
    stats = await player.say("stats more")
    assert f"**{last}** · {last - 1500:+} over the last 7 puzzles" in stats.text
    assert "solved 3 of 7\nWeakest theme: splitting a run" in stats.text
    assert "split" in (await puzzle_on(player, await player.press(stats, "Practise"))).themes


async def test_they_are_exported_without_solutions_and_deleted(player):
    rating = facts(await solve(player, await player.say("puzzle")))["your_rating"]
    waiting = await puzzle_on(player, await player.say("puzzle"))
    text = await player.export()
    data = json.loads(text)
    assert [round(row["value"]) for row in data["puzzle_ratings"]] == [rating]
    assert sorted(row["tries"] for row in data["puzzle_attempts"]) == [0, 1]
    assert write_line(waiting.line) not in text
    await player.say("mydata delete", "yes")
    assert json.loads(await player.export())["puzzle_attempts"] == []
    assert facts(await player.say("puzzle"))["your_rating"] == 1500


async def test_the_end_of_the_lesson_offers_one(player):
    assert facts(await player.press(await player.say("lesson 9"), "Solve a puzzle"))["state"] == "open"


@pytest.mark.parametrize("kind", ["puzzle", "puzzle daily", "sprint"])
@pytest.mark.parametrize("has_game", [False, True])
async def test_only_a_player_who_has_a_game_is_offered_the_way_back_to_it(player, kind, has_game):
    if has_game:
        await player.say("new")
    for screen in (await player.say(kind), await player.say("resign")):
        assert screen.board
        assert ("Back to my game" in labels_of(screen)) == has_game
