"""Whether a game is a side table is saved with it. Before schema 0013, only its number told."""

import json

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, update

from bot.store.database import Database
from bot.store.revisions import MIGRATIONS
from bot.store.schema import games
from bot.store.store import open_store
from tests.rigs.records import finished_game
from tests.rigs.world import World


def make_schema_0012(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, "0012")


async def test_an_older_side_table_stays_out_of_the_record(empty_address):
    database, then = Database(empty_address), MetaData()
    if database.path:
        database.path.touch()
    async with database.transaction() as connection:
        await connection.run_sync(make_schema_0012)
        await connection.run_sync(then.reflect)
        await connection.execute(then.tables["players"].insert().values(id=7))
        rows = [finished_game(7, 1), finished_game(7, 1_000_000_001, mode="lesson", recency=None)]
        await connection.execute(then.tables["games"].insert(), rows)
    await database.close()
    async with open_store(empty_address) as store:
        player = World(store).player(7)
        assert "1 finished" in await player.read("history")
        data = json.loads(await player.export())
        assert [[game["origin"] for game in data[part]] for part in ("games", "side_tables")] == [
            ["winnable"],
            ["lesson"],
        ]
        assert (await player.say("new")).game_version.game == 2


async def test_a_games_number_does_not_make_it_a_side_table(world, player):
    await player.lose()
    await world.store.database.write(update(games).values(number=1_500_000_000))
    assert "1 finished" in await player.read("history")
    assert len(json.loads(await player.export())["games"]) == 1
