"""/help: a short front door, the two pages behind it, and the list of commands."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.buttons import LESSON, TODAYS_DEAL, TODAYS_PUZZLE, WITH_FRIENDS
from bot.features.learn.friends import with_friends
from bot.notation.commands import Command
from bot.notation.verbs import HELP_TOPICS, VERBS
from bot.play.context import Context
from bot.play.display.phrases import RULES, bold, dotted, page_count, page_number, page_turners
from bot.play.screens import Action, Role, Screen, Tone
from bot.store.records import Result
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as

_PAGE_SIZE = 14
_TYPING = msg("""\
`/move w t1` and `/move r t3` play from the waste and the reserve
`/move t1 t3` moves the run that fits, and `/move 7h` finds that card's place
`/move draw, w t1, auto` plays several steps, and one `/undo` takes them back""")
_FIRST_PUZZLE = Action(msg("Try a quick puzzle"), "puzzle", Tone.GOOD, Role.ADVICE, replaces=False)
_BACK = Action(msg_as("page", "Back"), "help", role=Role.PAGE)


async def help_(context: Context, command: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    if not (topic := command.options.get("topic")):
        return await _front_door(context, unfinished)
    variant = VARIANTS[unfinished[0].variant] if unfinished else DEFAULT_VARIANT
    page = with_friends(context) if topic == "friends" else _how_to_play(variant)
    return replace(page, actions=[*page.actions, _BACK])


async def _front_door(context: Context, unfinished: Sequence[Result]) -> Screen:
    """A newcomer's first button is a puzzle, because a puzzle is solved in a press or two and a game takes dozens."""
    store = context.store
    is_new = not await store.games.has_won(context.player) and not await store.puzzles.record(context.player)
    games = joined((each.short_name or each.name for each in VARIANTS.values() if each.featured), ", ")
    text = lines(bold(msg("Solitaire, alone or with friends")), msg("`/new` deals {games} and more.", games=games))
    play = Action(msg_as("button", "Play"), "resume" if unfinished else "new", Tone.PRIMARY, replaces=False)
    learn = Action(HELP_TOPICS["learn"], "help learn")
    return Screen(text, actions=[*[_FIRST_PUZZLE] * is_new, play, TODAYS_DEAL, TODAYS_PUZZLE, WITH_FRIENDS, learn])


def _how_to_play(variant: Variant) -> Screen:
    things = (joined([f"{number}.", thing]) for number, thing in enumerate(_five_things(variant), 1))
    lesson = msg("New to Canfield? The lesson takes eight presses.") if variant.has_lesson else NOTHING
    text = joined([lines(bold(msg("How to play")), *things), lesson], "\n\n")
    labels = (RULES, msg_as("button", "Settings"), msg("All commands"))
    verbs = ("rules", "settings", "commands")
    more = [Action(label, verb, replaces=False) for label, verb in zip(labels, verbs, strict=True)]
    return Screen(text, actions=[*[LESSON] * variant.has_lesson, *more])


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
