"""Two players see a little of everything. A new kind of button is pressed without being listed here."""

import re

from bot.days import DAY_MS
from bot.engine.variants import VARIANTS
from bot.features.daily.jobs import DailyPosts
from bot.notation.verbs import VERBS
from tests.rigs.sender import Sender
from tests.rigs.world import actions_of
from tests.samples import chained, first_win

WIN = chained(first_win("canfield")["line"])
LOSS = ["new deal:CRH0-984M-92V8", "t1 f", "next", "w t1, draw x3"]
SLIPS = ["t1 t1", "t9 f", "draw 3", "t2 t3, zz", "s 7h t1", "kh", "w f", "finish", "redo", "new 12", "review 99", "yes"]
# These would end the tour's games before their time, so the script plays them itself.
_NOT_PRESSED = re.compile(
    r"yes|new|again|restart|resign|settings|racing|race|try|explore|lesson|puzzl|configure (?!member)"
)


class Tour:
    def __init__(self, world, **request):
        self.replies, self._world, self._request, self._pressed = [], world, request, set()

    async def say(self, player, *lines, game_version=None):
        for line in lines:
            facts = {"channel": 900, "manager": True, "server_locale": self._request.get("locale", "")}
            reply = await self._world.player(player).say(line, game_version=game_version, **facts, **self._request)
            self.replies += filter(None, [reply, reply.companion])
            for choice in actions_of(reply):
                await self._press_if_new(player, reply, choice)
        return reply

    async def press(self, player, reply, verb):
        choice = next(choice for choice in actions_of(reply) if choice.command.startswith(verb))
        return await self.say(player, choice.command, game_version=None if choice.for_anyone else reply.game_version)

    async def _press_if_new(self, player, reply, choice):
        verb = choice.command.split()[0]
        kind = choice.command if verb == "review" else re.sub(r"\d+", "", choice.command)
        changes_the_game = verb in ("draw", "next", "auto", "finish", "undo", "follow", "back") or verb not in VERBS
        if choice.enabled and not changes_the_game and not _NOT_PRESSED.match(kind) and kind not in self._pressed:
            self._pressed.add(kind)
            await self.say(player, choice.command, game_version=None if choice.for_anyone else reply.game_version)


async def take_the_tour(world, first, second, **request):
    """Every reply that it meets, and the messages that the bot sends unasked."""
    tour, sender = Tour(world, **request), Sender()
    await tour.say(first, "table", "stats", "help", *LOSS, *SLIPS, "stock", "undo", "redo", "check", "back 12")
    await tour.say(second, *(f"lesson {step}" for step in range(1, 10)), "lesson", "coach", "resign", "draw", "table")
    await tour.say(first, "coach", "follow 1", "follow", "hint", "restart", "no", "resign", "yes", "explore 1 5")
    await tour.say(first, "setup", "configure post 900", "configure play 900", "settings", "commands")
    won = await tour.say(second, "new", *WIN)
    await tour.press(first, won, "try")
    await tour.say(first, "yes", "draw", "resign", "yes")
    await tour.say(second, "daily", "coach", "no", *WIN, "share", "daily", "history", "leaderboard")
    await tour.say(first, f"configure strike {second}", "setup", f"configure restore {second}")

    lobby = await tour.say(first, "race")
    lobby = (await tour.press(second, lobby, "racing join")).companion
    message = (await tour.press(first, lobby, "racing start")).companion
    await tour.press(second, message, "racing open")
    await tour.say(second, "coach", *WIN)
    await tour.press(first, message, "racing look")

    for variant in VARIANTS:
        await tour.say(first, f"new {variant}", "draw x60", "stock", f"rules {variant}")
    await tour.say(first, "puzzle win", "undo", "hint", "restart", "puzzle daily", "resign", "puzzling share", "puzzle")
    await tour.say(first, "table", "games", "resume", "new", "stats", "history")
    for days in (1, 4):  # to a Monday
        world.now += days * DAY_MS
        await DailyPosts(world.service.scheduler(sender)).run(1)
    await tour.say(second, "daily", "draw", "leaderboard league", "mydata export", "mydata delete", "yes")
    return tour.replies + [reply for _, reply in sender.messages]
