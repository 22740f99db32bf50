import io
import json
import zipfile

import pytest
from sqlalchemy import func, select

from bot.preferences import Names
from bot.store.messages import LiveTable
from bot.store.schema import metadata
from tests.rigs.world import GUILD, listed


async def test_an_export_holds_the_games_and_zips_when_it_must(player):
    await player.say("settings deck colour-blind")
    await player.win()
    data = json.loads(await player.export())
    (game,) = data["games"]
    assert (data["settings"]["deck"], data["servers"], game["status"]) == ("colour-blind", [str(GUILD)], "won")
    assert (await player.say(f"new {game['deck']}", *game["log"])).board.view.won
    zipped = await player.file(await player.say("mydata export"), most_bytes=2500)
    assert len(json.loads(zipfile.ZipFile(io.BytesIO(zipped.data)).read("canfield-data.json"))["games"]) == 2


async def test_games_without_a_move_do_not_pile_up(player):
    await player.say("new", "draw", "resign", "yes", *["new", "restart", "new random"] * 3)
    assert [game["status"] for game in json.loads(await player.export())["games"]] == ["resigned", "playing"]


async def test_deleting_asks_and_then_leaves_nothing_but_other_peoples_games(world, player):
    won = await player.win()
    await world.player(8, guild=None).press(won, "Try my deal")
    await player.say("daily", "settings tables private")
    question = await player.say("mydata delete")
    assert (question.asks, "stay in Discord" in question.text) == (True, True)
    assert listed(await player.say("leaderboard all")) == [7]
    await player.say("yes")
    rows = {
        name: (await world.store.database.rows(select(func.count()).select_from(table)))[0][0]
        for name, table in metadata.tables.items()
    }
    assert {name: count for name, count in rows.items() if count} == {
        "players": 1,
        "games": 1,
        "focus": 1,
        "dailies": 1,
    }
    assert listed(await player.say("leaderboard all")) == []
    assert "no longer saved" in (await player.say("draw", game_version=won.game_version)).text


async def test_an_export_holds_names_challenges_and_messages_and_says_what_it_withholds(world, player):
    won = await world.player(8).win()
    await player.press(won, "Try my deal")
    await player.say("daily", "draw", names=Names("ada", "Ada in the club"))
    await world.store.messages.swap_live_table(player.id, 2**60 + 1, LiveTable(2**60 + 3, 2, ephemeral=True))
    reply = await player.say("mydata export")
    data = json.loads((await player.file(reply)).data)
    assert (data["account"][0]["name"], data["memberships"][0]["name"]) == ("ada", "Ada in the club")
    assert [row["message"] for row in data["table_messages"]] == ["1152921504606846979"]
    assert len(data["challenges"]) == 1
    assert (data["games"][1]["log"], "log" in data["games"][1]["withheld"]) == (None, True)
    assert "moves of today's daily" in reply.text


@pytest.mark.parametrize("elsewhere", [{"on_page": True}, {"channel": 6}, {}])
async def test_a_bare_yes_from_another_place_deletes_nothing(player, elsewhere):
    question = await player.say("new", "mydata delete", channel=5)
    assert not (await player.say("yes", **elsewhere)).ok
    assert await player.game()
    await player.press(question, "Yes", channel=5)
    assert not await player.game()


async def test_the_export_counts_no_lesson_or_puzzle_as_a_game(player):
    assert "with 1 game." in (await player.say("new", "lesson", "puzzle", "mydata export")).text
    data = json.loads(await player.export())
    assert [[each["origin"] for each in data[name]] for name in ("games", "side_tables")] == [
        ["winnable"],
        ["lesson", "puzzle"],
    ]
