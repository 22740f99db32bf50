"""/help, and the list of commands behind it."""

from dataclasses import replace

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.buttons import LESSON
from bot.notation.commands import Command
from bot.notation.verbs import VERBS
from bot.play.context import Context
from bot.play.display.phrases import FIRST_GAMES, RULES, bold, dotted, page_count, page_number, page_turners
from bot.play.screens import Action, Role, Screen
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as

_PAGE_SIZE = 14
_TYPING = msg("""\
`/move w t1` and `/move r t3` play from the waste and the reserve
`/move t1 t3` moves the run that fits, and `/move 7h` finds that card's place
`/move draw, w t1, auto` plays several steps, and one `/undo` takes them back""")


async def help_(context: Context, _: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    variant = VARIANTS[unfinished[0].variant] if unfinished else DEFAULT_VARIANT
    things = (joined([f"{number}.", thing]) for number, thing in enumerate(_five_things(variant), 1))
    lesson = msg("New to Canfield? The lesson takes eight presses.") if variant.has_lesson else NOTHING
    text = joined([lines(bold(msg("How to play")), *things), lesson], "\n\n")
    labels = (RULES, msg_as("button", "Review"), msg_as("button", "Settings"), msg("All commands"))
    verbs = ("rules", "review", "settings", "commands")
    more = [Action(label, verb, role=Role.SECONDARY) for label, verb in zip(labels, verbs, strict=True)]
    return Screen(
        text,
        actions=[replace(action, replaces=False) for action in (*[LESSON] * variant.has_lesson, *FIRST_GAMES, *more)],
    )


def _five_things(variant: Variant) -> list[Message]:
    return [
        msg(
            "`/new` deals a game. Press the buttons under the table, or type a move: `/move t2 f` sends t2's card home."
        ),
        msg("Get every card home, in suit from Ace to King.")
        if variant.starts_from_aces
        else msg(
            "Get every card home. Foundations start at the base rank, and ranks run in a circle: a King goes on an Ace."
        ),
        msg("Passes through the stock are limited in {game}, so check every pile before you draw.", game=variant.name)
        if variant.passes
        else msg("Look through the stock first. Passes are unlimited, and the table remembers what you have seen."),
        msg("`/coach` gives a plan and its reason. After a game, `/review` shows what decided it."),
        msg("Every move is saved: `/table` shows your game anywhere, and `/settings` changes how it looks."),
    ]


async def commands(context: Context, command: Command) -> Screen:
    verbs = sorted((verb for verb in VERBS.values() if verb.listed), key=lambda verb: not verb.slash)
    pages = page_count(len(verbs), _PAGE_SIZE)
    page = min(command.number("page") or 1, pages)
    shown = verbs[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
    listing = lines(
        dotted(bold(msg("Commands")), page_number(page, pages)),
        *(joined([f"`/{verb.name}`" if verb.slash else f"`/move {verb.name}`", verb.summary]) for verb in shown),
    )
    return Screen(
        joined([listing, _TYPING if page == 1 else NOTHING], "\n\n"), actions=page_turners("commands", page, pages)
    )
