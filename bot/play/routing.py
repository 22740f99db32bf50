"""Takes a command to the use case that answers it."""

from dataclasses import replace

from bot.engine.errors import Ambiguous, NearMiss, Refusal
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.play import confirm, labels
from bot.play.account.commands import COMMANDS as ACCOUNT
from bot.play.coaching.commands import COMMANDS as COACHING
from bot.play.context import Answered, Context, UseCase
from bot.play.display.table import switch_to
from bot.play.finding import Instead, OutOfDate
from bot.play.games.choose import ask_which, offer_guess
from bot.play.games.commands import COMMANDS as GAMES
from bot.play.games.moves import play_line
from bot.play.learn.commands import COMMANDS as LEARN
from bot.play.puzzles.commands import COMMANDS as PUZZLES
from bot.play.records.commands import COMMANDS as RECORDS
from bot.play.screens import Anchor, Screen, refused
from bot.play.servers.commands import COMMANDS as SERVERS


async def route(context: Context, given: str | Line | Command) -> Screen:
    try:
        if isinstance(given, str):
            context, given = await labels.read(context, given)
        if isinstance(given, Line):
            return await play_line(context, given)
        return await USE_CASES[given.verb](context, given)
    except Ambiguous as question:
        return await ask_which(context, question)
    except NearMiss as miss:
        return await offer_guess(context, miss)
    except Answered as answered:
        return answered.screen
    except Instead as instead:
        return await route(context, instead.command)
    except OutOfDate as late:
        return replace(await switch_to(context, late.game, late.text), ok=False)
    except Refusal as refusal:
        return refused(refusal.message)


async def _agree(context: Context, answer: Command) -> Screen:
    question = await confirm.open_question(context, answer)
    if not question:
        return await confirm.no_question(context)
    anchor = Anchor(question.game, question.version or 0) if question.game else None
    screen = await route(replace(context.pressing(anchor), consent=question), parse(question.command))
    await context.store.players.close_question(context.player, question)
    return screen


USE_CASES: dict[str, UseCase] = (
    GAMES | COACHING | RECORDS | SERVERS | ACCOUNT | LEARN | PUZZLES | {"yes": _agree, "no": confirm.decline}
)
