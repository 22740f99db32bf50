import asyncio
from types import SimpleNamespace

import discord

from bot.chat.roster import Roster


class Server:
    id = 1

    def __init__(self):
        self.asked = []

    async def fetch_member(self, player):
        self.asked.append(player)
        status, code = {2: (404, 10007), 3: (404, 10004), 4: (503, 0)}.get(player, (200, 0))
        if status != 200:
            error = discord.NotFound if status == 404 else discord.HTTPException
            raise error(SimpleNamespace(status=status, reason=""), {"code": code})


async def test_only_an_unknown_member_has_left_and_questions_are_few():
    server = Server()
    roster = Roster(SimpleNamespace(get_guild=lambda _: server), lambda: 6, seconds=600)
    assert await asyncio.gather(*(roster.leavers(1, [1, 3, 4]) for _ in range(2))) == [set(), set()]
    assert await roster.leavers(1, range(1, 20)) == {2}
    assert server.asked == [1, 3, 4, 2, 5, 6]
