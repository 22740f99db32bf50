"""Kills the bot at random moments of play, and counts what that cost."""

import asyncio
from collections import Counter

from tests.rigs.wire import Remote, moves_shown, serving

PLAYERS = 4


async def kill_repeatedly(fake, database, log, kills, rng):
    """Counts the moves `answered`, `lost` and `doubled`, and those `saved unanswered`."""
    tally, seen = Counter(), dict.fromkeys(range(1, PLAYERS + 1), 0)

    async def resume(user):
        player = Remote(fake, user)
        table = await (
            player.slash("table") if seen[user] else player.slash("new", variant="double", difficulty="random")
        )
        extra = moves_shown(table) - seen[user]  # at most the one press that was in flight
        tally.update({"lost": max(0, -extra), "doubled": max(0, extra - 1), "saved unanswered": int(extra == 1)})
        table = await player.press(table, "Draw")
        seen[user] = moves_shown(table)
        return table

    async def keep_pressing(user, table):
        while True:
            table = await Remote(fake, user).press(table, "Draw")
            tally.update({"answered": 1, "doubled": moves_shown(table) - seen[user] - 1})
            seen[user] = moves_shown(table)

    for kills_left in range(kills, -1, -1):
        async with serving(fake, database, log) as process:
            tables = {user: await resume(user) for user in seen}
            if kills_left:
                pressing = [asyncio.create_task(keep_pressing(user, table)) for user, table in tables.items()]
                await asyncio.sleep(rng.uniform(0.02, 0.3))
                process.kill()
                await process.wait()
                for task in pressing:
                    task.cancel()
                await asyncio.gather(*pressing, return_exceptions=True)
                seen.update({user: moves_shown(table) for user, table in tables.items()})
    return tally
