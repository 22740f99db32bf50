"""Takes a command to the function that answers it."""

from dataclasses import replace

from bot.engine.errors import Ambiguous, NearMiss, Refusal
from bot.notation.commands import Command, Line
from bot.notation.parser import parse
from bot.play import confirm
from bot.play.context import Answered, Context, UseCase
from bot.play.display.table import switch_to
from bot.play.features import use_case_for
from bot.play.focus import read_typed
from bot.play.screens import GameVersion, Screen, refused
from bot.play.tables.choices import ask_which, offer_guess
from bot.play.tables.finding import Instead, OutOfDate
from bot.play.tables.moves import choose, play_line, redo, undo


async def route(context: Context, given: str | Line | Command) -> Screen:
    try:
        if isinstance(given, str):
            context, given = await read_typed(context, given)
        if isinstance(given, Line):
            return await play_line(context, given)
        return await (_CORE_COMMANDS.get(given.verb) or use_case_for(given))(context, given)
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
    game_version = GameVersion(question.game, question.version or 0) if question.game else None
    screen = await route(replace(context.pressing(game_version), consent=question), parse(question.command))
    await context.store.players.close_question(context.player, question)
    return screen


# These verbs work on every table. Every other verb belongs to a feature.
_CORE_COMMANDS: dict[str, UseCase] = {
    "undo": undo,
    "redo": redo,
    "choose": choose,
    "yes": _agree,
    "no": confirm.decline,
}
