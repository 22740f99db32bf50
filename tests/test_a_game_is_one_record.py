"""Adds Variegated Canfield as one record, in a fresh process, and finds that everything else follows from it."""

import ast
import asyncio
import io
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from PIL import Image

from bot.api import Game
from bot.engine import variants
from bot.engine.deals import Deal
from bot.play.display.for_programs import table_json
from bot.store.store import open_store
from tests.rigs.variegated import VARIEGATED, add_variegated
from tests.rigs.wire import ROOT
from tests.rigs.world import World, labels_of

DEAL = Deal.from_seed(VARIEGATED, "0000000001")


async def try_it(address):
    async with open_store(address) as store:
        player = World(store).player(1)
        assert "Variegated Canfield" in (await player.say("variants more")).text

        dealt = await player.say(f"new {DEAL.code}")
        table = table_json(dealt.board.view)
        assert sorted(table["foundations"]) == ["AC", "AC", "AD", "AD", "AH", "AH", "AS", "AS"]
        assert (len(table["reserve"]["cards"]), len(table["tableau"]), table["stock"]) == (13, 5, 78)
        assert table["turnovers"] == 2
        assert "Look through the stock" not in labels_of(dealt)
        assert Image.open(io.BytesIO((await player.draft(dealt)).attachment.data)).width == 960

        rules = await player.say("rules variegated canfield")
        for fact in ("104 cards", "Ace already home", "Nothing goes on an Ace", "all face up", "3 passes"):
            assert fact in rules.text
        assert (await player.file(rules)).name == "rules.png"

        assert (await player.say("coach")).details["advice"]["line"]
        assert (await player.say("follow")).ok

    game = Game("variegated", DEAL.code)
    for move in game.solve(seconds=20).line:
        game.play(move)
    assert game.won


def run(address):
    asyncio.run(try_it(address))


def test_a_new_record_is_dealt_explained_drawn_solved_and_coached(sqlite_file):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), add_variegated) as fresh:
        fresh.submit(run, str(sqlite_file)).result()


def test_only_the_records_name_a_game():
    constants = {name for name, value in vars(variants).items() if isinstance(value, variants.Variant)}
    constants.remove("DEFAULT_VARIANT")
    ids = variants.VARIANTS.keys() - {"canfield"}  # which is also the program's name
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "bot").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if (isinstance(node, ast.Name) and node.id in constants)
        or (isinstance(node, ast.Constant) and node.value in ids)
    }
    assert naming == {"bot/engine/variants.py"}
