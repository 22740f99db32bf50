"""The fullest post, boards, race and set-up, with the longest names, against Discord's limits."""

from datetime import date

import pytest

from bot.days import DAY_MS
from bot.features.daily.jobs import DailyPosts
from bot.preferences import Names
from bot.store.schema import players
from tests.chat.test_limits import LARGEST_ID, check_message
from tests.rigs.records import add_games, finished_daily
from tests.rigs.sender import Sender
from tests.rigs.world import GUILD

NAME = "_" * 32  # the longest, and escaping doubles it
IDS = range(LARGEST_ID - 30, LARGEST_ID + 1)


@pytest.mark.slow
async def test_they_fit_in_every_language(world):
    sunday, slow = date(2026, 3, 15), {"moves": 12_345, "active_ms": 40_000_000}
    lost = {"variant": "quadruple", "status": "restarted", "home": 100}
    rows = [finished_daily(each, sunday, **slow) for each in IDS]
    rows += [finished_daily(each, sunday, **slow, **lost) | {"number": 1} for each in IDS]
    await add_games(world.store, rows, GUILD)
    await world.store.database.write(players.update().values(name=NAME))
    world.now += 5 * DAY_MS

    def say(player, command, **more):
        return world.player(player).say(command, manager=True, names=Names(NAME, NAME), **more)

    replies = [await say(LARGEST_ID, f"configure strike {each}") for each in IDS[:11]]
    replies = [replies[-1], await say(LARGEST_ID, f"configure post {LARGEST_ID}")]
    for board in ("today", "league", "today quadruple", "week", "all"):
        replies += [await say(LARGEST_ID, f"{verb} {board} daily 74", channel=1) for verb in ("leaderboard", "board")]
    race = (await say(LARGEST_ID, "race quadruple 120")).topic.number
    replies += [(await say(each, f"racing join {race}")).companion for each in IDS[:7]][-1:]
    await say(LARGEST_ID, f"racing start {race}")
    for each in (*IDS[:7], LARGEST_ID):
        for command in (f"racing open {race}", "draw x200", "resign", "yes"):
            ending = await say(each, command)
    replies += [ending, await say(LARGEST_ID, f"racing look {race}"), await say(LARGEST_ID, "compare")]
    replies.append(await say(LARGEST_ID, f"configure play {' '.join(map(str, IDS[:25]))}"))
    sender = Sender()
    await DailyPosts(world.service.scheduler(sender)).run(1)
    for reply in (*replies, sender.last):
        assert reply.ok
        await check_message(world, reply)
