"""/help."""

from dataclasses import replace

from bot.notation.commands import Command
from bot.notation.verbs import VERBS
from bot.play.context import Context
from bot.play.phrases import FIRST_GAMES, RULES
from bot.play.replies import Choice, Reply
from bot.text.messages import joined, lines, msg

_FIRST_STEPS = msg("""\
**How to play**
`/new` deals a game. Press the buttons under the table, or type moves with the names on the picture:
`/move t2 f` sends the top card of t2 home, to a foundation
`/move w t1` and `/move r t3` play from the waste and the reserve
`/move t1 t3` moves the run that fits, and `/move 7h` finds that card's place
`/move draw, w t1, auto` plays several steps, and one `/undo` takes them back
`/rules` explains the game. Your games are saved after every move, and follow you to any server or DM.""")


async def help_(context: Context, _: Command) -> Reply:
    commands = lines(*(joined([f"`/{verb.name}`", verb.summary]) for verb in VERBS.values() if verb.slash))
    offers = [replace(choice, replaces=False) for choice in (*FIRST_GAMES, Choice(RULES, "rules"))]
    return Reply(joined([_FIRST_STEPS, commands], "\n\n"), controls=[offers])
