"""Asking which of several moves was meant."""

from dataclasses import replace

from bot.engine.errors import Ambiguous
from bot.play.context import Context
from bot.play.replies import Choice, Reply, anchor_of, refused
from bot.text.messages import verbatim


async def ask_which(context: Context, question: Ambiguous) -> Reply:
    loaded = await context.find_game()  # tied to the table, so that two presses make one move
    readings = refused(question.message, *(Choice(verbatim(reading), reading) for reading in question.readings))
    return replace(readings, anchor=anchor_of(loaded.game) if loaded else None)
