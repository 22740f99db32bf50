"""The core finds features by itself, so a new mode is one new folder."""

import sys

import pytest

import bot.features
from bot.notation.commands import Command
from bot.notation.verbs import STEP_VERBS, VERBS
from bot.play.features import all_commands, all_features, all_modes, starts_game
from bot.store.records import Status

BLITZ = """
from bot.engine.variants import CANFIELD
from bot.play.features import Feature
from bot.play.tables.mode import Mode
from bot.play.tables.starting import begin
from bot.text.messages import NOTHING

BLITZ = Mode("blitz")

async def blitz(context, command):
    game = BLITZ.new_game(context, context.dealer.random(CANFIELD), deadline=context.now + 60_000)
    return await begin(context, game, NOTHING)

FEATURE = Feature(commands={"blitz": blitz}, modes=[BLITZ])
"""


@pytest.fixture
def new_folder(tmp_path, monkeypatch):
    def forget():
        for cached in (all_features, all_commands, all_modes):
            cached.cache_clear()

    (folder := tmp_path / "features" / "blitz").mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / "feature.py").write_text(BLITZ)
    monkeypatch.setattr(bot.features, "__path__", [*bot.features.__path__, str(folder.parent)])
    forget()
    yield
    forget()
    for name in ("bot.features.blitz", "bot.features.blitz.feature"):
        sys.modules.pop(name, None)


async def test_a_new_folder_adds_a_mode_whose_games_stop_at_their_deadline(new_folder, world, player):
    assert (await player.say(Command("blitz"), "draw")).board.view.stock_count == 31
    world.now += 60_000
    late = await player.say("draw")
    assert (late.ok, late.board.status, late.board.view.stock_count) == (False, Status.STOPPED, 31)
    assert "Time ran out with 1 of 52 home" in late.text


def test_each_verb_and_each_mode_belongs_to_one_feature():
    verbs = [verb for feature in all_features() for verb in feature.commands]
    assert sorted(verbs) == sorted(set(VERBS) - STEP_VERBS - {"undo", "redo", "choose", "yes", "no"})
    assert len(all_modes()) == sum(len(feature.modes) for feature in all_features())


def test_a_command_that_deals_is_known_by_its_first_word():
    typed = ["/New quadruple", "deal", Command("daily"), "puzzle daily", "newest", "t1 f", ""]
    assert [starts_game(each) for each in typed] == [True] * 3 + [False] * 4
