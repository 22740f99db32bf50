"""`variants`: choosing a game. The featured games come first, and the rest are one press away."""

from dataclasses import replace

from bot.engine.variants import VARIANTS, Variant
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import FIRST_GAMES, bold, dotted
from bot.play.screens import Action, Menu, Screen
from bot.text.messages import NOTHING, Message, joined, lines, msg

_MORE_GAMES = msg("More games")


async def variants(_: Context, command: Command) -> Screen:
    more = "list" in command.options
    listed = [variant for variant in VARIANTS.values() if variant.featured != more]
    measured = any(variant.percent_won is not None for variant in listed)
    text = lines(
        bold(_MORE_GAMES if more else msg("Choose a game")),
        *map(_line_about, listed),
        msg("“Won” is how many random deals the coach wins without seeing a hidden card.") if measured else NOTHING,
    )
    if more:
        deals = Menu(msg("Deal a game"), [Action(each.name, f"new {each.id}", replaces=False) for each in listed])
        return Screen(text, actions=[deals])
    buttons = (replace(button, replaces=False) for button in FIRST_GAMES)
    return Screen(text, actions=[*buttons, Action(_MORE_GAMES, "variants more")])


def _line_about(variant: Variant) -> Message:
    won = NOTHING if variant.percent_won is None else msg("{percent}% won", percent=variant.percent_won)
    return joined([bold(variant.name), f" (`{variant.id}`): ", dotted(variant.summary, won)], "")
