"""Controls that each release posted for the games in its database, and what pressing them did there."""

import shutil

import pytest

from bot.chat.custom_ids import read_custom_id
from bot.store.store import open_store
from tests.rigs.world import World
from tests.samples import DATA, records


@pytest.mark.parametrize("schema", ["0001", pytest.param("0003", marks=pytest.mark.slow)])
async def test_posted_controls_do_what_they_did(tmp_path, schema):
    async with open_store(migrated := shutil.copy(DATA / f"schema-{schema}.sqlite", tmp_path)):
        pass
    for number, press in enumerate(records(f"buttons-{schema}")):
        control = read_custom_id(press["id"])
        async with open_store(str(shutil.copy(migrated, tmp_path / f"{number}.db"))) as store:
            reply = (
                await World(store)
                .player(press["by"])
                .say(control.command or press["value"], game_version=control.game_version)
            )
        assert (reply.ok, reply.asks) == (press["ok"], press["asks"]), press
        if press["home"] is not None:
            assert (reply.board.view.home, reply.board.view.stock_count) == (press["home"], press["stock"]), press
