"""The controls under a running game.

There are always five rows: two of moves, the fixed buttons, a menu of the other moves and a menu for the game. A row
with nothing to offer says so instead of going, and only rows above the fixed buttons can wrap, so those never move.
"""

from collections.abc import Sequence

from bot.engine.finish import can_finish
from bot.engine.shortcuts import home_moves
from bot.engine.view import View
from bot.play.offers import Offer, Worth
from bot.play.replies import Choice, Menu, Row, Tone
from bot.store.records import Game

ROW = 5
MENU = 25
_STOCK_BUTTONS_KEPT = 2


def running_controls(
    game: Game, view: View, offers: Sequence[Offer], featured: Sequence[Choice], *, stuck: bool, page: int
) -> list[Row]:
    """`featured` choices, such as a hint, come before every move."""
    offers_left = [each for each in offers if all(each.command != choice.command for choice in featured)]
    if stuck:
        featured = [*featured, Choice("Restart", "restart"), Choice("New game", f"new {game.variant.id}")]
    on_table = [*featured, *(choice_of(each) for each in offers_left if each.worth < Worth.STOCK and not stuck)]
    from_stock = [choice_of(each) for each in offers_left if each.worth is Worth.STOCK]
    spilled = on_table[ROW : 2 * ROW - min(len(from_stock), _STOCK_BUTTONS_KEPT)]
    first, second = on_table[:ROW], [*spilled, *from_stock][:ROW]
    shown = {choice.command for choice in (*first, *second)}
    no_stock = "Stock not all seen yet" if view.seen_stock is None else "No other stock play"
    return [
        first or [_notice("No play on the table")],
        second or [_notice(no_stock)],
        _fixed_buttons(game, view, offers, stuck),
        _other_moves(game, [choice_of(each) for each in offers if each.command not in shown], page),
        _game_menu(game),
    ]


def choice_of(offer: Offer) -> Choice:
    return Choice(offer.label, offer.command)


def _notice(text: str) -> Choice:
    return Choice(text, "table", enabled=False)


def _fixed_buttons(game: Game, view: View, offers: Sequence[Offer], stuck: bool) -> list[Choice]:
    playable = any(offer.worth in (Worth.WASTE, Worth.STOCK) for offer in offers)
    auto = Choice("Auto", "auto", Tone.PRIMARY, enabled=any(home_moves(view)))
    return [
        Choice("Draw", "draw", Tone.PRIMARY, enabled=view.can_draw),
        Choice("Next", "next", Tone.PRIMARY, enabled=view.can_draw and (playable or view.seen_stock is None)),
        Choice("Finish", "finish", Tone.GOOD) if can_finish(view) else auto,
        Choice("Undo", "undo", Tone.GOOD if stuck else Tone.PLAIN, enabled=bool(game.history.lines)),
        Choice("Hint", "hint"),
    ]


def _other_moves(game: Game, choices: list[Choice], page: int) -> Menu:
    if len(choices) <= MENU:
        return Menu(f"Other moves ({len(choices)})" if choices else "No other moves", choices)
    pages = [choices[start : start + MENU - 1] for start in range(0, len(choices), MENU - 1)]
    index = (page - 1) % len(pages)
    more = Choice("More moves…", f"show {game.number} {(index + 1) % len(pages) + 1}")
    return Menu(f"Other moves ({len(choices)}), page {index + 1} of {len(pages)}", [*pages[index], more])


def _game_menu(game: Game) -> Menu:
    choices = [Choice("Redo", "redo")] if game.history.undone else []
    choices += [
        Choice("Can I still win?", "check"),
        Choice("Rules", f"rules {game.variant.id}"),
        Choice("Stats", "stats"),
        Choice("Settings", "settings"),
        Choice("Switch game", "games"),
        Choice("New game", f"new {game.variant.id}"),
        Choice("Restart this deal", "restart"),
        Choice("Resign", "resign"),
    ]
    return Menu("Rules, new game, resign…", choices)
