"""/rules and /help."""

from dataclasses import replace

from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.notation.verbs import VERBS
from bot.play.phrases import FIRST_GAMES, SHOW_TABLE
from bot.play.replies import Choice, Menu, Reply
from bot.play.turn import Turn

_FIRST_STEPS = """\
**How to play**
`/new` deals a game. Press the buttons under the table, or type moves with the names on the picture:
`/move t2 f` sends the top card of t2 home, to a foundation
`/move w t1` and `/move r t3` play from the waste and the reserve
`/move t1 t3` moves the run that fits, and `/move 7h` finds that card's place
`/move draw, w t1, auto` plays several steps, and one `/undo` takes them back
`/rules` explains the game. Your games are saved after every move, and follow you to any server or DM.
"""


async def help_(turn: Turn, _: Command) -> Reply:
    commands = (f"`/{verb.name}` {verb.summary}" for verb in VERBS.values() if verb.slash)
    offers = [replace(choice, replaces=False) for choice in (*FIRST_GAMES, Choice("Rules", "rules"))]
    return Reply("\n".join([_FIRST_STEPS, *commands]), controls=[offers])


async def rules(turn: Turn, command: Command) -> Reply:
    unfinished = await turn.store.results.unfinished(turn.player)
    variant = VARIANTS[command.options.get("variant", unfinished[0].variant if unfinished else CANFIELD.id)]
    playing = unfinished and unfinished[0].variant == variant.id
    start = SHOW_TABLE if playing else Choice(f"Deal {variant.name}", f"new {variant.id}")
    others = Menu("Rules of another game", [Choice(each.name, f"rules {each.id}") for each in VARIANTS.values()])
    return Reply(rules_text(variant), controls=[[replace(start, replaces=False)], others])


def rules_text(variant: Variant) -> str:
    come_back = "A foundation's top card may come back down." if variant.take_backs else "No card leaves a foundation."
    base = "The base rank is nothing special." if variant.builds_on_base else "Nothing is built on the base rank."
    runs = (
        "The top card, or any run from the top, moves to another pile: partial runs are allowed."
        if variant.partial_runs
        else "Between piles, only whole piles move: no partial runs."
    )
    fillers = "only the waste's top card" if variant.only_waste_fills_spaces else "any card or run that can move"
    return "\n".join(
        [
            f"**{variant.name}** is like Klondike, but foundations start at the rank of the first card dealt to them, "
            f"and a reserve stands in for the face-down piles. Get all {variant.cards} cards home to win.",
            f"**Foundations** (`f`): {4 * variant.decks}, each built up in suit from the base rank, round the corner "
            f"from King to Ace, to 13 cards. {come_back}",
            f"**Tableau** (`t1` to `t{variant.piles}`): build down in alternating colours, in a circle, so a King "
            f"goes on an Ace. {base} {runs}",
            f"**Reserve** (`r`): {variant.reserve} cards, and only the top one shows. Play it whenever you can. "
            f"An empty pile is filled from the reserve at once, automatically. After that, a space takes {fillers}.",
            f"**Stock and waste** (`w`): a draw turns {counted(variant.draw, 'card')}, and the top one plays. A draw "
            "on an empty stock turns the waste over and draws. Passes are unlimited.",
            "**Your first move:** press one under the table, or type it: `/move r t2` plays the reserve's card on t2. "
            "If nothing fits, `/next` draws until something does.",
        ]
    )
