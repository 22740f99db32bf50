"""Stats, leaderboards, history and a player's own data."""

import io
import json
import random
import re
import zipfile

import pytest
from PIL import Image
from sqlalchemy import func, select

from bot.engine.variants import VARIANTS
from bot.play.days import DAY_MS
from bot.store.schema import metadata
from tests.rigs.records import add_games, finished_game
from tests.rigs.world import GUILD, NOON, choice_in
from tests.samples import chained, first_win

WIN = first_win("canfield")["line"]


def listed(reply):
    return [int(number) for number in re.findall(r"· Player (\d+)$", reply.text, re.MULTILINE)]


async def test_stats_count_games_as_they_were_played(player):
    await player.win()
    await player.win(before=["draw", "undo"])
    await player.win(before=["check"])
    await player.say("new random", "r f", "new", "yes", "draw", "restart", "yes", *chained(WIN))
    await player.win("quadruple")
    await player.say("new", "draw")
    text = (await player.say("stats")).text
    assert "Played 6 · won 4 (3 without undo, 2 unaided) · win rate 67%" in text
    assert f"Streak 1, best 3 · fewest moves {len(WIN)}" in text
    assert "Winnable deals: 4 of 5 won (80%) · random deals: 0 of 1 won (0%)" in text
    assert "Casino score: +$535" in text  # 5 * (3 * 52 + 2 + 1) - 5 * 52
    assert "**Canfield**: Played 5 · won 3" in text
    assert "Not counted: 1 practice game (1 won), 1 in progress." in text
    assert "Played 1 · won 1" in (await player.say("stats quadruple")).text


@pytest.mark.parametrize("count", [0, 1, 10_000])
async def test_stats_agree_with_an_independent_count(world, player, count):
    rng, rows = random.Random(count), []
    played = won = unaided = streak = best = casino = home = 0
    fewest = 10**6
    for number in range(1, count + 1):
        variant, is_win, undo = rng.choice([*VARIANTS.values()]), rng.random() < 0.6, rng.random() < 0.3
        origin = rng.choice(["winnable", "random", "practice"]) if number > 1 else "random"
        cards, moves = variant.cards if is_win else rng.randrange(40), rng.randrange(80, 900)
        status = "won" if is_win else rng.choice(["resigned", "abandoned", "restarted"])
        facts = {"variant": variant.id, "origin": origin, "status": status, "home": cards, "moves": moves}
        rows.append(finished_game(player.id, number, used_undo=undo, **facts))
        if origin != "practice":
            played, won, unaided, home = played + 1, won + is_win, unaided + (is_win and not undo), home + cards
            streak = streak + 1 if is_win else 0
            best, fewest = max(best, streak), min(fewest, moves) if is_win else fewest
            casino += 5 * cards - 52 if variant.decks == 1 else 0
    if rows:
        await add_games(world.store, rows)
    reply = await player.say("stats")
    assert f"Played {played:,} · won {won:,} ({unaided:,} without undo, {unaided:,} unaided)" in reply.text
    assert f"Streak {streak}, best {best} · fewest moves {fewest if won else '-'}" in reply.text
    assert await world.store.results.win_streak(player.id) == streak
    if count > 1:
        assert f"average home {home / played:.1f}" in reply.text
        assert f"Casino score: +${casino:,}" in reply.text
    assert len(reply.text) <= 2000
    assert Image.open(io.BytesIO(reply.exhibit.data)).format == "PNG"


async def test_wins_rank_unaided_first_then_by_moves_then_by_time(world, player):
    rows = [
        finished_game(1, 1, moves=90, used_solver=True),
        finished_game(2, 1, moves=120),
        finished_game(3, 1, moves=110, active_ms=9000),
        finished_game(4, 1, moves=110, active_ms=8000),
        finished_game(4, 2, moves=300),
        finished_game(5, 1, moves=10, origin="practice"),
        finished_game(6, 1, moves=10, status="resigned", home=9),
        finished_game(8, 1, moves=10, variant="strict"),
    ]
    await add_games(world.store, rows, GUILD)
    await add_games(world.store, [finished_game(9, 1, moves=10)], GUILD + 1)
    assert listed(await player.say("leaderboard all")) == [4, 3, 2, 1]
    assert listed(await player.say("leaderboard all strict")) == [8]
    await world.player(3).say("settings leaderboards off")
    assert listed(await player.say("leaderboard all")) == [4, 2, 1]


async def test_the_week_starts_on_monday(world, player):
    monday = NOON - DAY_MS * 5 // 2
    await add_games(
        world.store, [finished_game(1, 1, ended_at=monday - 1), finished_game(2, 1, ended_at=monday)], GUILD
    )
    assert listed(await player.say("leaderboard week")) == [2]


async def test_the_board_pages_and_always_shows_the_askers_place(world, player):
    await add_games(world.store, [finished_game(number, 1, moves=200 - number) for number in range(1, 26)], GUILD)
    first = await player.say("leaderboard all")
    assert listed(first) == list(range(25, 15, -1))
    assert "Your place: **19** of 25" in first.text
    assert listed(await player.press(first, "Next page")) == list(range(15, 5, -1))
    assert listed(await player.say("leaderboard all 99999999999999")) == [5, 4, 3, 2, 1]


async def test_the_daily_board_lists_only_those_who_played_in_this_server(world, player):
    await world.player(1).lose(start="daily")
    await world.player(2).win(start="daily")
    await world.player(3, guild=None).win(start="daily")
    assert listed(await player.say("leaderboard")) == [2, 1]
    assert "belong to servers" in (await world.player(3, guild=None).say("leaderboard")).text


async def test_buttons_and_typing_score_alike(world):
    presser, typist = world.player(1), world.player(2)
    await presser.press(await presser.press(await presser.say("new"), "Auto"), "Next")
    await typist.say("new", "r f, d, d", "d", "draw x2")
    assert (await presser.game()).result.moves == (await typist.game()).result.moves == 6


async def test_history_pages_and_offers_review_replay_and_play_again(world, player):
    await add_games(world.store, [finished_game(player.id, number) for number in range(1, 12)])
    await player.lose()
    reply = await player.say("history")
    assert "`12` 2026-03-11 · Canfield · resigned with 1 of 52 home" in reply.text
    assert [menu.choices[0].command for menu in reply.controls[:3]] == ["review 12", "replay 12", "again 12"]
    last = await player.press(reply, "Next page")
    assert re.findall(r"^`(\d+)`", last.text, re.MULTILINE) == ["2", "1"]
    assert not choice_in(last, "Next page").enabled


async def test_a_replay_fits_the_upload_limit(player):
    await player.win()
    reply = await player.say("replay", upload_limit=400_000)
    assert len(reply.exhibit.data) < 400_000
    assert Image.open(io.BytesIO(reply.exhibit.data)).n_frames > 2


async def test_an_export_holds_the_games_and_zips_when_it_must(player):
    await player.say("settings deck colour-blind")
    await player.win()
    data = json.loads((await player.say("mydata export")).exhibit.data)
    (game,) = data["games"]
    assert (data["settings"]["deck"], data["servers"], game["status"]) == ("colour-blind", [str(GUILD)], "won")
    assert (await player.say(f"new {game['deck']}", *game["log"])).board.view.won
    zipped = (await player.say("mydata export", upload_limit=2500)).exhibit
    assert len(json.loads(zipfile.ZipFile(io.BytesIO(zipped.data)).read("canfield-data.json"))["games"]) == 2


async def test_deleting_asks_and_then_leaves_nothing_but_other_peoples_games(world, player):
    won = await player.win()
    await world.player(8, guild=None).press(won, "Try my deal")
    await player.say("daily", "settings tables private")
    assert (await player.say("mydata delete")).asks
    assert listed(await player.say("leaderboard all")) == [7]
    await player.say("yes")
    rows = {
        name: (await world.store.database.rows(select(func.count()).select_from(table)))[0][0]
        for name, table in metadata.tables.items()
    }
    assert {name: count for name, count in rows.items() if count} == {"players": 1, "games": 1, "dailies": 1}
    assert listed(await player.say("leaderboard all")) == []
    assert "no longer saved" in (await player.say("draw", anchor=won.anchor)).text
