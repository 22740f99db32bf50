"""/rules: a game's rules and a labelled picture, both made from its record."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from bot.engine.cards import ACE, RANK_NAMES, Card
from bot.engine.deals import shuffle
from bot.engine.moves import DRAW, Area
from bot.engine.rules import built_on, legal_transfers
from bot.engine.table import Table
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Building, Runs, Spaces, Variant
from bot.engine.view import View
from bot.features.buttons import LESSON
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import SHOW_TABLE, deal_button
from bot.play.screens import Action, Figure, Menu, Screen, Tone
from bot.render.figures import Legend
from bot.render.labelled import labelled_alt_text
from bot.text.messages import NOTHING, Message, any_of, joined, lines, msg, plural


async def rules(context: Context, command: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    variant = VARIANTS[command.options.get("variant", unfinished[0].variant if unfinished else DEFAULT_VARIANT.id)]
    playing = unfinished and unfinished[0].variant == variant.id
    start = SHOW_TABLE if playing else deal_button(variant)
    others = Menu(msg("Rules of another game"), [Action(each.name, f"rules {each.id}") for each in VARIANTS.values()])
    buttons = [replace(start, replaces=False), *([replace(LESSON, tone=Tone.PLAIN)] if variant.has_lesson else [])]
    view, _ = example_of(variant)
    return Screen(rules_text(variant), actions=[*buttons, others], figure=Figure(Legend(view), labelled_alt_text(view)))


@cache
def example_of(variant: Variant) -> tuple[View, Card]:
    """A table after a card has gone home, a card has been built on and two draws; and the card that was built on.

    Where a King may go on an Ace, the example shows that, because it is the rule that surprises people.
    """
    deals = (Table.deal(variant, shuffle(f"example {seed}", variant.decks)) for seed in itertools.count())
    telling = (table for table in deals if table.base != ACE or variant.starts_from_aces)  # any base but the usual
    return next(example for table in telling for example in _examples_on(table))


def _examples_on(dealt: Table) -> Iterator[tuple[View, Card]]:
    for home in (move for move in legal_transfers(dealt.view()) if move.target is Area.FOUNDATION):
        table = dealt.play(home)
        for build in legal_transfers(view := table.view()):
            onto = () if build.source is Area.FOUNDATION else view.movable(build.target)
            if onto and (onto[-1].rank == ACE or not _king_goes_on_ace(table.variant)):
                yield table.play_all([build, DRAW, DRAW]).view(), onto[-1]


def _king_goes_on_ace(variant: Variant) -> bool:
    return variant.builds_on_base or not variant.starts_from_aces


def rules_text(variant: Variant) -> Message:
    return lines(
        _goal(variant), _foundations(variant), _tableau(variant), _reserve(variant), _stock(variant), _advice(variant)
    )


def _goal(variant: Variant) -> Message:
    facts: dict[str, object] = {"game": variant.name, "cards": variant.cards}
    if not variant.reserve:
        return msg("**{game}:** turn up the face-down cards, and get all {cards} cards home to win.", **facts)
    if variant.base is not None:
        return msg("**{game}:** play out the reserve, and get all {cards} cards home to win.", **facts)
    return msg(
        "**{game}** is like Klondike, but foundations start at the rank of the first card dealt to them, "
        "and a reserve stands in for the face-down piles. Get all {cards} cards home to win.",
        **facts,
    )


def _foundations(variant: Variant) -> Message:
    number, start = 4 * variant.decks, NOTHING
    if variant.starts_from_aces:
        build = msg("**Foundations** (`f`): {number}, each built up in suit from Ace to King.", number=number)
    else:
        build = msg(
            "**Foundations** (`f`): {number}, each built up in suit from the base rank, round the corner "
            "from King to Ace, to 13 cards.",
            number=number,
        )
    if variant.base is not None and variant.base_starts_home:
        start = msg("Each starts with its {rank} already home.", rank=RANK_NAMES[variant.base])
    back = (
        msg("A foundation's top card may come back down.")
        if variant.take_backs
        else msg("No card leaves a foundation.")
    )
    return joined([build, start, back])


def _tableau(variant: Variant) -> Message:
    view, top = example_of(variant)
    example = msg("For example, {top} takes {cards}.", top=top, cards=any_of(sorted(built_on(variant, view.base, top))))
    runs = {
        Runs.ANY: msg("The top card, or any run from the top, moves to another pile: partial runs are allowed."),
        Runs.WHOLE_PILE: msg("Between piles, only whole piles move: no partial runs."),
        Runs.TOP_OR_WHOLE: msg("Between piles, the top card or the whole pile moves: no partial runs."),
    }
    face_down = msg("Only face-up cards move, and a face-down card turns up by itself when it is uncovered.")
    return joined(
        [
            _building(variant),
            example,
            runs[variant.runs],
            face_down if variant.staircase else NOTHING,
            NOTHING if variant.reserve else _spaces(variant),
        ]
    )


def _building(variant: Variant) -> Message:
    piles = variant.piles
    build = {
        Building.ALTERNATING: msg("**Tableau** (`t1` to `t{piles}`): build down in alternating colours.", piles=piles),
        Building.IN_SUIT: msg("**Tableau** (`t1` to `t{piles}`): build down in suit.", piles=piles),
        Building.ANY_SUIT: msg("**Tableau** (`t1` to `t{piles}`): build down in any suit.", piles=piles),
    }[variant.building]
    if not _king_goes_on_ace(variant):
        return joined([build, msg("Nothing goes on an Ace.")])
    base = (
        msg("The base rank is nothing special.")
        if variant.builds_on_base
        else msg("Nothing is built on the base rank.")
    )
    circle = msg("Ranks run in a circle, so a King goes on an Ace.")
    return joined([build, circle, NOTHING if variant.base_starts_home and not variant.take_backs else base])


def _spaces(variant: Variant) -> Message:
    return {
        Spaces.ANY: msg("A space takes any card or run that can move."),
        Spaces.WASTE_ONLY: msg("A space takes only the waste's top card."),
        Spaces.KINGS: msg("A space takes only a King, or a run from a King."),
    }[variant.spaces]


def _reserve(variant: Variant) -> Message:
    if not (number := variant.reserve):
        return NOTHING
    if variant.open_reserve:
        reserve = msg("**Reserve** (`r`): {number} cards, all face up, and only the top one plays.", number=number)
    else:
        reserve = msg("**Reserve** (`r`): {number} cards, and only the top one shows and plays.", number=number)
    if not variant.reserve_fills_spaces:
        return joined([reserve, msg("An empty pile is never filled for you."), _spaces(variant)])
    fills = msg("An empty pile is filled from the reserve at once, automatically, until the reserve is gone.")
    return joined([reserve, fills, _spaces(variant)])


def _stock(variant: Variant) -> Message:
    draw = plural(
        "**Stock and waste** (`w`): a draw turns {count} card, and the top one plays.",
        "**Stock and waste** (`w`): a draw turns {count} cards, and the top one plays.",
        variant.draw,
    )
    turnover = msg("A draw on an empty stock turns the waste over and draws.")
    if variant.passes is None:
        return joined([draw, turnover, msg("Passes are unlimited.")])
    passes = plural(
        "You get {count} pass through the stock, and each draw counts as a move.",
        "You get {count} passes through the stock, and each draw counts as a move.",
        variant.passes,
    )
    return joined([draw, turnover if variant.turnovers else msg("The waste is never turned over."), passes])


def _advice(variant: Variant) -> Message:
    if variant.passes is not None:
        return msg(
            "**Advice:** looking isn't free, so check every pile before each draw. Undoing a draw that showed a new "
            "card makes the game assisted."
        )
    if not variant.reserve:
        return msg(
            "**Advice:** turn up face-down cards first, from the deepest pile. Empty a pile when a King is ready for "
            "it. A card sent home early, as Auto does, may be needed below."
        )
    if variant.open_reserve:
        return msg("**Advice:** look through the stock first. Then nothing is hidden, and you can plan the whole game.")
    return msg(
        "**Advice:** look through the stock first, then plan how to turn up the next reserve card. Not every move "
        "that fits is good: a card sent home early, as Auto does, may be needed below."
    )
