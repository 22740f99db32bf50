"""`lesson`: opens the lesson, at its first step or a given one."""

from dataclasses import replace

from bot.features.learn.lesson_mode import HISTORIES, LESSON
from bot.notation.commands import Command
from bot.notation.parser import parse
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.screens import Screen, refused, version_of
from bot.play.tables.moves import play_line
from bot.play.tables.starting import add
from bot.text.messages import NOTHING, msg


async def lesson(context: Context, command: Command) -> Screen:
    line = parse(command.options["move"]) if "move" in command.options else None
    if isinstance(line, Command):
        return refused(msg("That isn't this step's move."))
    history = HISTORIES[min(command.number("step") or 1, len(HISTORIES)) - 1]
    game = await add(context, replace(LESSON.new_game(context, history.start), history=history))
    if line:
        state = await context.store.states.load(context.player, game.number)
        return await play_line(replace(context, state=state).pressing(version_of(game)), line)
    return await show(context, game, NOTHING)
