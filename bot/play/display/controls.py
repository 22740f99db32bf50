"""The controls under a running game.

There are always five rows: two of moves, the fixed buttons, a menu of the other moves and a menu for the game. A row
with nothing to offer says so instead of going, and only rows above the fixed buttons can wrap, so those never move.
"""

from collections.abc import Sequence

from bot.engine.finish import can_finish
from bot.engine.shortcuts import home_moves
from bot.engine.view import View
from bot.play.display.offers import Offer, Worth
from bot.play.phrases import NEW_GAME, RULES, STATS
from bot.play.replies import USUAL_LIMITS, Choice, Limits, Menu, Row, Tone
from bot.store.records import Game
from bot.text.messages import Message, msg, msg_as

_STOCK_BUTTONS_KEPT = 2


def running_controls(
    game: Game,
    view: View,
    offers: Sequence[Offer],
    featured: Sequence[Choice],
    *,
    stuck: bool,
    page: int,
    limits: Limits = USUAL_LIMITS,
) -> list[Row]:
    """`featured` choices, such as a hint, come before every move."""
    row = limits.buttons_in_a_row
    offers_left = [each for each in offers if all(each.command != choice.command for choice in featured)]
    if stuck:
        featured = [
            *featured,
            Choice(msg_as("button", "Restart"), "restart"),
            Choice(NEW_GAME, f"new {game.variant.id}"),
        ]
    on_table = [*featured, *(choice_of(each) for each in offers_left if each.worth < Worth.STOCK and not stuck)]
    from_stock = [choice_of(each) for each in offers_left if each.worth is Worth.STOCK]
    spilled = on_table[row : 2 * row - min(len(from_stock), _STOCK_BUTTONS_KEPT)]
    first, second = on_table[:row], [*spilled, *from_stock][:row]
    shown = {choice.command for choice in (*first, *second)}
    no_stock = msg("Stock not all seen yet") if view.seen_stock is None else msg("No other stock play")
    return [
        first or [_notice(msg("No play on the table"))],
        second or [_notice(no_stock)],
        _fixed_buttons(game, view, offers, stuck),
        _other_moves(
            game, [choice_of(each) for each in offers if each.command not in shown], page, limits.menu_entries
        ),
        _game_menu(game),
    ]


def choice_of(offer: Offer) -> Choice:
    return Choice(offer.label, offer.command)


def _notice(text: Message) -> Choice:
    return Choice(text, "table", enabled=False)


def _fixed_buttons(game: Game, view: View, offers: Sequence[Offer], stuck: bool) -> list[Choice]:
    playable = any(offer.worth in (Worth.WASTE, Worth.STOCK) for offer in offers)
    auto = Choice(msg_as("button", "Auto"), "auto", Tone.PRIMARY, enabled=any(home_moves(view)))
    return [
        Choice(msg_as("button", "Draw"), "draw", Tone.PRIMARY, enabled=view.can_draw),
        Choice(
            msg_as("button", "Next"),
            "next",
            Tone.PRIMARY,
            enabled=view.can_draw and (playable or view.seen_stock is None),
        ),
        Choice(msg_as("button", "Finish"), "finish", Tone.GOOD) if can_finish(view) else auto,
        Choice(msg_as("button", "Undo"), "undo", Tone.GOOD if stuck else Tone.PLAIN, enabled=bool(game.history.lines)),
        Choice(msg_as("button", "Hint"), "hint"),
    ]


def _other_moves(game: Game, choices: list[Choice], page: int, room: int) -> Menu:
    if len(choices) <= room:
        return Menu(msg("Other moves ({number})", number=len(choices)) if choices else msg("No other moves"), choices)
    pages = [choices[start : start + room - 1] for start in range(0, len(choices), room - 1)]
    index = (page - 1) % len(pages)
    more = Choice(msg("More moves…"), f"show {game.number} {(index + 1) % len(pages) + 1}")
    return Menu(
        msg("Other moves ({number}), page {page} of {pages}", number=len(choices), page=index + 1, pages=len(pages)),
        [*pages[index], more],
    )


def _game_menu(game: Game) -> Menu:
    choices = [Choice(msg_as("button", "Redo"), "redo")] if game.history.undone else []
    choices += [
        Choice(msg("Can I still win?"), "check"),
        Choice(RULES, f"rules {game.variant.id}"),
        Choice(STATS, "stats"),
        Choice(msg_as("button", "Settings"), "settings"),
        Choice(msg("Switch game"), "games"),
        Choice(NEW_GAME, f"new {game.variant.id}"),
        Choice(msg("Restart this deal"), "restart"),
        Choice(msg_as("button", "Resign"), "resign"),
    ]
    return Menu(msg("Rules, new game, resign…"), choices)
