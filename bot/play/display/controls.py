"""The controls under a running game.

There are three rows, each with something to press: the likeliest moves, the fixed buttons, and one menu for everything
else. Only the first can wrap, and a reply's featured choices go above it, so the fixed buttons stay under the thumb.
"""

from collections.abc import Sequence

from bot.engine.finish import can_finish
from bot.engine.shortcuts import home_moves
from bot.engine.view import View
from bot.play.display.offers import Offer, Worth, sequel_to
from bot.play.phrases import NEW_GAME, RULES, STATS, page_count
from bot.play.replies import USUAL_LIMITS, Choice, Limits, Menu, Row, Tone
from bot.store.records import Game, Origin
from bot.text.messages import joined, msg, msg_as, plural

_BESIDE_ADVICE = 2  # more would push the advice off a phone's screen
_CROWDED = 4  # buttons for moves; with fewer, there is room for one that plays two
_RESTART = Choice(msg_as("button", "Restart"), "restart")
_RESIGN = Choice(msg_as("button", "Resign"), "resign")
CHECK = Choice(msg("Can I still win? (sees face-down cards)"), "check")


def running_controls(
    game: Game,
    view: View,
    offers: Sequence[Offer],
    featured: Sequence[Choice],
    *,
    stuck: bool,
    page: int,
    limits: Limits = USUAL_LIMITS,
    stock_button: bool = False,
) -> list[Row]:
    """`featured` choices, such as a hint, come before every move. `stock_button` offers all of the seen stock."""
    advised = any(choice.tone is Tone.GOOD for choice in featured)
    others = [offer for offer in offers if all(offer.command != choice.command for choice in featured)]
    if stuck:
        first = [_RESIGN if game.race else _RESTART, Choice(NEW_GAME, f"new {game.variant.id}")]
    else:
        stock = _stock_buttons(view, stock_button)
        stock = [button for button in stock if all(button.command != choice.command for choice in featured)]
        likeliest = _likeliest(others, _BESIDE_ADVICE if advised else limits.buttons_in_a_row - len(stock))
        first = [*map(choice_of, likeliest), *stock]
        if likeliest and not featured and len(first) < _CROWDED and (then := sequel_to(view, likeliest[0], offers)):
            first.insert(len(likeliest), _both(likeliest[0], then))
    shown = {choice.command for choice in (*featured, *first)}
    rest = [choice_of(offer) for offer in others if offer.command not in shown]
    rows: list[Row] = [row for row in (featured, first or ([] if featured else [CHECK])) if row]
    return [
        *rows,
        _fixed_buttons(game, view, offers, stuck=stuck, advised=advised),
        _menu(game, rest, page, limits.menu_entries),
    ]


def choice_of(offer: Offer) -> Choice:
    return Choice(offer.label, offer.command)


def _both(first: Offer, then: Offer) -> Choice:
    return Choice(joined([first.label, then.label], ", "), f"{first.command}, {then.command}")


def _likeliest(offers: Sequence[Offer], room: int) -> list[Offer]:
    """Each card gets a button before any gets a second, and the nearest stock card is never crowded out."""
    useful = [offer for offer in offers if offer.useful]
    firsts = sorted({offer.card: offer for offer in reversed(useful)}.values(), key=useful.index)
    nearest = [offer for offer in firsts if offer.worth is Worth.STOCK][:1]
    kept = list(dict.fromkeys([*firsts[: room - 1], *nearest, *firsts, *useful]))[:room]
    return sorted(kept, key=useful.index)


def _stock_buttons(view: View, stock_button: bool) -> list[Choice]:
    buttons = []
    if view.seen_stock is None and view.stock_count:
        draws = -(-view.stock_count // view.variant.draw)
        buttons.append(Choice(msg("Look through the stock"), f"draw x{draws}"))
    if stock_button:
        buttons.append(Choice(msg("Whole stock"), "stock", replaces=False))
    return buttons


def _fixed_buttons(game: Game, view: View, offers: Sequence[Offer], *, stuck: bool, advised: bool) -> list[Choice]:
    # Once a card has been taken from the waste, the one that tops it may not come up again.
    comes_round = not view.stock_count or not view.waste_count % view.variant.draw
    playable = any(offer.worth is Worth.STOCK or (offer.worth is Worth.WASTE and comes_round) for offer in offers)
    usual = Tone.PLAIN if advised or stuck else Tone.PRIMARY
    # While there is a reserve, a card sent home may be the one that was needed below.
    auto = Choice(
        msg_as("button", "Auto"), "auto", Tone.PLAIN if view.reserve_count else usual, enabled=any(home_moves(view))
    )
    return [
        Choice(msg_as("button", "Draw"), "draw", usual, enabled=view.can_draw),
        # Translators: draws until a card can be played.
        Choice(
            msg_as("button", "Next"), "next", usual, enabled=view.can_draw and (playable or view.seen_stock is None)
        ),
        Choice(msg_as("button", "Finish"), "finish", Tone.GOOD) if can_finish(view) else auto,
        Choice(
            msg_as("button", "Undo"),
            "undo",
            Tone.GOOD if stuck and not advised else Tone.PLAIN,
            enabled=bool(game.history.lines),
        ),
        Choice(msg_as("button", "Coach"), "coach", enabled=game.origin is not Origin.RACE),
    ]


def _menu(game: Game, moves: list[Choice], page: int, room: int) -> Menu:
    """The moves that have no button, then the game's own commands. Moves that don't fit go on further pages."""
    commands = _game_commands(game)
    if not moves:
        return Menu(msg("Rules, new game, resign…"), commands)
    prompt = plural("{count} more move, rules, new game…", "{count} more moves, rules, new game…", len(moves))
    if len(moves) + len(commands) <= room:
        return Menu(prompt, [*moves, *commands])
    size = room - len(commands) - 1
    pages = page_count(len(moves), size)
    index = (page - 1) % pages
    more = Choice(
        msg("More moves… (page {page} of {pages})", page=index + 1, pages=pages),
        f"show {game.number} {(index + 1) % pages + 1}",
    )
    return Menu(prompt, [*moves[index * size : (index + 1) * size], more, *commands])


def _game_commands(game: Game) -> list[Choice]:
    return [
        *([Choice(msg_as("button", "Redo"), "redo")] if game.history.undone else []),
        *([CHECK] if game.origin is not Origin.RACE else []),
        Choice(RULES, f"rules {game.variant.id}"),
        Choice(STATS, "stats"),
        Choice(msg_as("button", "Settings"), "settings"),
        Choice(msg("Switch game"), "games"),
        Choice(NEW_GAME, f"new {game.variant.id}"),
        *([] if game.race else [Choice(msg("Restart this deal"), "restart")]),
        _RESIGN,
    ]
