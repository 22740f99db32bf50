"""/rules."""

from dataclasses import replace

from bot.engine.history import read_line
from bot.engine.variants import CANFIELD, VARIANTS, Runs, Spaces, Variant
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.example import example_deal
from bot.play.phrases import LESSON, SHOW_TABLE, deal_button
from bot.play.screens import Action, Figure, Menu, Screen, Tone
from bot.render.figures import Legend
from bot.render.labelled import labelled_alt_text
from bot.text.messages import Message, joined, lines, msg, plural

_PICTURED = "move t1 f, move r t4, move t2 t3 1, draw x2"  # to a King on an Ace, and some seen stock


async def rules(context: Context, command: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    variant = VARIANTS[command.options.get("variant", unfinished[0].variant if unfinished else CANFIELD.id)]
    playing = unfinished and unfinished[0].variant == variant.id
    start = SHOW_TABLE if playing else deal_button(variant)
    others = Menu(msg("Rules of another game"), [Action(each.name, f"rules {each.id}") for each in VARIANTS.values()])
    buttons = [replace(start, replaces=False), replace(LESSON, tone=Tone.PLAIN)]
    view = example_deal(variant).table.play_all(read_line(_PICTURED)).view()
    return Screen(rules_text(variant), actions=[*buttons, others], figure=Figure(Legend(view), labelled_alt_text(view)))


def rules_text(variant: Variant) -> Message:
    return lines(
        msg(
            "**{game}** is like Klondike, but foundations start at the rank of the first card dealt to them, "
            "and a reserve stands in for the face-down piles. Get all {cards} cards home to win.",
            game=variant.name,
            cards=variant.cards,
        ),
        _foundations(variant),
        _tableau(variant),
        _reserve(variant),
        plural(
            "**Stock and waste** (`w`): a draw turns {count} card, and the top one plays. A draw "
            "on an empty stock turns the waste over and draws. Passes are unlimited.",
            "**Stock and waste** (`w`): a draw turns {count} cards, and the top one plays. A draw "
            "on an empty stock turns the waste over and draws. Passes are unlimited.",
            variant.draw,
        ),
        msg(
            "**Advice:** look through the stock first, then plan how to turn up the next reserve card. Not every move "
            "that fits is good: a card sent home early, as Auto does, may be needed below."
        ),
    )


def _foundations(variant: Variant) -> Message:
    build = msg(
        "**Foundations** (`f`): {number}, each built up in suit from the base rank, round the corner "
        "from King to Ace, to 13 cards.",
        number=4 * variant.decks,
    )
    back = msg("A foundation's top card may come back down.")
    return joined([build, back if variant.take_backs else msg("No card leaves a foundation.")])


def _tableau(variant: Variant) -> Message:
    build = msg(
        "**Tableau** (`t1` to `t{piles}`): build down in alternating colours, in a circle, so a King goes on an Ace.",
        piles=variant.piles,
    )
    base = (
        msg("The base rank is nothing special.")
        if variant.builds_on_base
        else msg("Nothing is built on the base rank.")
    )
    runs = (
        msg("The top card, or any run from the top, moves to another pile: partial runs are allowed.")
        if variant.runs is Runs.ANY
        else msg("Between piles, only whole piles move: no partial runs.")
    )
    return joined([build, base, runs])


def _reserve(variant: Variant) -> Message:
    reserve = msg(
        "**Reserve** (`r`): {number} cards, and only the top one shows and plays. "
        "An empty pile is filled from the reserve at once, automatically.",
        number=variant.reserve,
    )
    if variant.spaces is Spaces.WASTE_ONLY:
        return joined([reserve, msg("After that, a space takes only the waste's top card.")])
    return joined([reserve, msg("After that, a space takes any card or run that can move.")])
