import io
import re

import pytest
from PIL import Image

from tests.rigs.records import add_games, finished_game
from tests.rigs.world import action_in, labels_of


async def test_history_pages_and_offers_review_replay_and_play_again(world, player):
    await add_games(world.store, [finished_game(player.id, number) for number in range(1, 12)])
    await player.lose()
    reply = await player.say("history")
    assert "`12` 2026-03-11 · Canfield · resigned with 1 of 52 home" in reply.text
    assert [menu.actions[0].command for menu in reply.actions[:3]] == ["review 12", "replay 12", "again 12"]
    last = await player.press(reply, "Next page")
    assert re.findall(r"^`(\d+)`", last.text, re.MULTILINE) == ["2", "1"]
    assert not action_in(last, "Next page").enabled


async def test_a_win_that_was_pasted_in_shows_no_time_anywhere(player):
    screens = [await player.win(start="daily"), await player.win()]
    for command in ("history", "share 1", "leaderboard today", "leaderboard week", "leaderboard all", "stats"):
        screens.append(await player.say(command))
    screens.append(await player.say(f"configure member {player.id}", manager=True))
    assert [each.text for each in screens if re.search(r"\b0:00", each.text + " ".join(labels_of(each)))] == []
    assert all("untimed" in each.text for each in screens[:3])


@pytest.mark.slow
async def test_a_replay_fits_the_upload_limit(player):
    await player.win()
    film = await player.file(await player.say("replay"), most_bytes=400_000)
    assert len(film.data) < 400_000
    assert Image.open(io.BytesIO(film.data)).n_frames > 2
