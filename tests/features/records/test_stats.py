import io
import random

import pytest
from PIL import Image

from bot.engine.variants import VARIANTS
from bot.play.requests import LOCAL_PLAYER
from tests.rigs.records import add_games, finished_game
from tests.samples import chained, first_win

WIN = first_win("canfield")["line"]


async def test_stats_count_games_as_they_were_played(player):
    await player.say("new")
    await player.play_out(WIN)
    await player.win(before=["r f", "undo"])
    await player.win(before=["check"])
    await player.say("new random", "r f", "new", "yes", "draw", "restart", "yes", *chained(WIN))
    await player.win("quadruple")
    await player.say("new", "draw")
    text = (await player.say("stats more")).text
    assert "Played 6 · won 4 (3 without undo, 1 unaided) · win rate 67%" in text
    assert "Streak 1, best 3 · fewest card moves 72" in text
    assert "Winnable deals: 4 of 5 won (80%) · random deals: 0 of 1 won (0%)" in text
    assert "Casino score: +$535" in text  # 5 * (3 * 52 + 2 + 1) - 5 * 52
    assert "**Canfield**: Played 5 · won 3" in text
    assert "Not counted: 1 practice game (1 won), 1 in progress." in text
    assert "Played 1 · won 1" in (await player.say("stats quadruple more")).text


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
        facts = {"variant": variant.id, "mode": origin, "status": status, "home": cards, "moves": moves}
        rows.append(finished_game(player.id, number, peeked=undo, **facts))
        if origin != "practice":
            played, won, unaided, home = (
                played + 1,
                won + is_win,
                unaided + (is_win and not undo),
                home + cards / variant.cards,
            )
            streak = streak + 1 if is_win else 0
            best, fewest = max(best, streak), min(fewest, moves) if is_win else fewest
            casino += 5 * cards - 52 if variant.decks == 1 else 0
    if rows:
        await add_games(world.store, rows)
    reply = await player.say("stats more")
    assert f"Played {played:,} · won {won:,} ({unaided:,} without undo, {unaided:,} unaided)" in reply.text
    assert f"Streak {streak}, best {best} · fewest " in reply.text
    assert f" moves {fewest if won else '-'}" in reply.text
    assert await world.store.results.win_streak(player.id) == streak
    if count > 1:
        assert f"average home {home / played:.0%}" in reply.figure.description
        assert f"Casino score: +${casino:,}" in reply.text
    assert len(reply.text) <= 2000
    assert Image.open(io.BytesIO((await player.file(reply)).data)).format == "PNG"


async def test_an_undo_that_shows_nothing_leaves_a_win_unaided_but_not_without_undo(world, player):
    await player.say("new", "draw", "undo")
    world.restart()
    await player.play_out(WIN)
    await player.say("new")
    await player.play_out(WIN)
    assert "won 2 (1 without undo, 2 unaided)" in await player.read("stats more")


async def test_one_variants_figures_are_given_once(player):
    await player.win()
    assert (await player.read("stats more")).count("Played 1") == 1


async def test_buttons_and_typing_score_alike(world):
    presser, typist = world.player(1), world.player(2)
    await presser.press(await presser.press(await presser.say("new", "table"), "Auto"), "Next")
    await typist.say("new", "r f, d, d", "d", "draw x2")
    assert (await presser.game()).result.moves == (await typist.game()).result.moves == 6


async def test_a_very_long_streak_is_counted_whole(world, player):
    rows = [finished_game(player.id, number, status="resigned" if number == 3 else "won") for number in range(1, 254)]
    await add_games(world.store, rows)
    assert await world.store.results.win_streak(player.id) == 250


async def test_the_text_is_short_beside_a_picture_and_whole_without_one(world, player):
    await add_games(world.store, [finished_game(player.id, n, variant=each) for n, each in enumerate(VARIANTS, 1)])
    pictured, in_words = (
        await player.say("stats more"),
        (await player.draft(await player.say("settings display:text", "stats more"))).screen,
    )
    assert len(pictured.text.splitlines()) == 3
    assert pictured.figure.in_words == in_words.text
    for figure in ("fastest win 1:00", "average home 100%", "Last 14 games: 100% won", "$5 a card home"):
        assert figure in in_words.text
        assert figure in pictured.figure.description
        assert figure not in pictured.text


@pytest.mark.parametrize(
    ("games", "figure"),
    [
        ([{}] * 199 + [{"status": "resigned"}], "win rate 99%"),
        ([{}] + [{"status": "resigned"}] * 299, "win rate <1%"),
        ([{"status": "resigned", "home": 13}, {"status": "resigned", "home": 26}], "average home 19.5"),
        ([{"status": "resigned", "home": 13}, {"variant": "quadruple", "status": "resigned", "home": 52}], "home 25%"),
        ([{"active_ms": 0}], "fastest win -"),
        ([{"active_ms": 0}, {"active_ms": 95_000}], "fastest win 1:35"),
        ([{"accuracy": 60}, {}, {"accuracy": 0}, {"accuracy": 85}], "Accuracy lately: 60% → 0% → 85%"),
    ],
)
async def test_figures_that_could_mislead(world, player, games, figure):
    await add_games(
        world.store, [finished_game(player.id, n, **{"accuracy": None} | it) for n, it in enumerate(games, 1)]
    )
    assert figure in await player.read("stats more")


async def test_a_first_game_gets_no_made_up_name_or_empty_figure(world):
    local = world.player(LOCAL_PLAYER, None)
    await local.lose()
    stats = await local.say("new", "draw", "stats more")
    assert ("Player 0" in stats.text, stats.text.splitlines()[-1]) == (False, "Not counted: 1 in progress.")
    assert stats.figure.content.trend_title == "Win rate over 1 game"
