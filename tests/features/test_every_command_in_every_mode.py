"""Every command in every mode, both in the process that showed the table and after a restart."""

import shutil

import pytest

from bot.notation.verbs import VERBS
from bot.play.admission import BUSY
from bot.play.features import all_modes
from bot.play.service import APOLOGY
from bot.store.store import open_store
from bot.text.messages import translate
from tests.rigs.plain_data import through_json
from tests.rigs.world import World

# Each leaves a table with one draw made, except the last, which leaves a review's chart.
WAYS_IN = {
    "challenge": ["draw"],
    "together": ["new together", "draw"],
    "winnable": ["new", "draw"],
    "random": ["new random", "draw"],
    "practice": ["new CHZR-MHW4-F89D", "draw"],
    "past daily": ["daily 60", "draw"],
    "daily": ["daily", "draw"],
    "race": ["draw"],
    "trial": ["new", "draw x2", "resign", "yes", "explore 2 2", "draw"],
    "lesson": ["lesson 4", "draw"],
    "lesson, finished": ["lesson 9", "draw"],
    "puzzle": ["puzzle", "draw"],
    "sprint": ["sprint", "draw"],
    "retry": ["new C000-0000-119D", "draw x12, r f, draw x2, w t1", "resign", "yes", "review 2 1", "draw"],
    "review": ["new", "draw", "resign", "yes", "resume quadruple", "review 2"],
}
# For each of those, in order: it Plays on that table, Asks first, Shows something, or is Refused.
AT_A_TABLE = {
    "draw": "PPPPPPPPPPPPPPR",
    "move d": "PPPPPPPPPPPPPPR",
    "undo": "PPPPPPPPPPPRRPR",
    "redo": "RRRRRRRRRRRRRRR",
    "finish": "RRRRRRRRRRRRRRR",
    "restart": "RRAAAAARAPPPRRA",
    "resign": "AAAAAAAAARRPSRR",
    "coach": "RSAASSARSRSPRSR",
    "hint": "RRAASSRRSRSPRRR",
    "check": "RRAASSRRSRSPRRR",
    "follow": "RRRRRRRRRRRRRRR",
    "back 1": "RRRRRRRRRRRRRRR",
    "stock": "SSSSSSSSSSSSSSS",
}
_OPTIONS = {"mydata": "export", "puzzling": "show", "racing": "look 1", "configure": "hour 1"}


def every_other_command():
    for verb in VERBS.values():
        if not any(command.split()[0] == verb.name for command in AT_A_TABLE):
            yield " ".join([verb.name, _OPTIONS.get(verb.name) or " ".join("2" for it in verb.options if it.required)])


async def enter(world, way_in):
    """Beside a ranked game, which is out of sight."""
    player = world.player(7)
    await player.say("new quadruple", "draw")
    if way_in == "challenge":
        await player.press(await player.say("race opponent 8"), "Play")
    if way_in == "race":
        race = (await player.say("race")).topic.number
        await world.player(8).say(f"racing join {race}")
        await player.say(f"racing start {race}")
    return await player.say(*WAYS_IN[way_in], channel=600)


async def check(sqlite_file, way_in, commands):
    async with open_store(str(sqlite_file)) as store:
        before = await enter(first := World(store), way_in)
    for number, command in enumerate(commands):
        answers = []
        for restarted in (False, True):
            async with open_store(shutil.copy(sqlite_file, f"{sqlite_file}-{number}-{restarted}")) as store:
                world = World(store) if restarted else first
                world.service.store = store
                screen = await world.player(7).say(command, has_rivals=True, channel=600)
                assert (await store.games.numbered(7, 1)).history.lines == ("draw",), command
            assert screen.text not in (APOLOGY, BUSY), command
            assert (copy := through_json(screen)) == screen, command
            assert translate(copy.text, "de") == translate(screen.text, "de"), command
            answers.append((screen.ok, screen.asks, screen.board and screen.board.view))
        assert answers[0] == answers[1], command
        if command in AT_A_TABLE:
            assert kind_of(screen, before) == AT_A_TABLE[command][list(WAYS_IN).index(way_in)], (command, screen.text)


def kind_of(screen, before):
    if screen.asks or not screen.ok:
        return "A" if screen.asks else "R"
    played = (
        screen.board and screen.game_version.game == before.game_version.game and screen.board.view != before.board.view
    )
    return "P" if played else "S"


def test_every_mode_is_here():
    assert set(all_modes()) <= set(WAYS_IN)


@pytest.mark.parametrize("way_in", ["daily", "trial", "lesson", "review"])
async def test_moves_go_to_the_table_on_show(sqlite_file, way_in):
    await check(sqlite_file, way_in, ["draw", "undo", "restart"])


@pytest.mark.slow
@pytest.mark.parametrize("way_in", WAYS_IN)
async def test_every_command(sqlite_file, way_in):
    await check(sqlite_file, way_in, [*AT_A_TABLE, *every_other_command()])
