"""Moves in words: what to type for them, what to call them, and what they did."""

from bot.engine.cards import Card
from bot.engine.moves import Area, Pile, Transfer, pile_name
from bot.engine.stock import draws_in_last_pass
from bot.engine.view import View
from bot.text.messages import Message, joined, msg, msg_as, plural, verbatim

# Translators: follows a button's label, as in "Draw (last pass)". A pass is one way through the stock.
LAST_PASS = msg("(last pass)")


def exact_command(view: View, move: Transfer) -> str:
    """A short command that can mean only this move: `w t1`, `t1 9♣ t3`."""
    source, target, card = pile_name(move.source), pile_name(move.target), view.lead_card(move)
    if move.source is Area.FOUNDATION:
        return f"f {card} {target}"
    if isinstance(move.source, Area) or move.target is Area.FOUNDATION:
        return f"{source} {target}"
    repeated = view.movable(move.source).count(card) > 1
    return f"{source} {target} {move.count}" if repeated else f"{source} {card} {target}"


def spelled_command(view: View, move: Transfer) -> str:
    """The same command, easier to read: `w 7♥ → t1`."""
    source, card = pile_name(move.source), view.lead_card(move)
    if isinstance(move.target, int) and view.movable(move.source).count(card) > 1:
        return f"{source} → {place(move.target)} {move.count}"
    return f"{source} {card} → {place(move.target)}"


def place(target: Pile) -> Message:
    # Translators: where a card goes, as in "r 7♥ → home": the foundations. One short word.
    return msg_as("target", "home") if target is Area.FOUNDATION else verbatim(pile_name(target))


def move_label(view: View, move: Transfer) -> Message:
    """`r 7♥ → t2`; a run adds how many cards follow its first, as in `t1 9♣ +2 → t3`."""
    card = view.lead_card(move)
    repeated = (
        isinstance(move.source, int) and isinstance(move.target, int) and view.movable(move.source).count(card) > 1
    )
    followers = f" +{move.count - 1}" if move.count > 1 or repeated else ""
    return joined([f"{pile_name(move.source)} {card}{followers} →", place(move.target)])


def warning_of_last_pass(label: Message, view: View, draws: int) -> Message:
    """The label of a step that makes that many draws, with `(last pass)` after it if they spend the last pass."""
    return joined([label, LAST_PASS]) if draws_in_last_pass(view, draws) else label


def stock_command(card: Card, target: Pile) -> str:
    return f"s {card} {pile_name(target)}"


def stock_label(card: Card, draws: int, target: Pile) -> Message:
    facts = {"card": card, "target": place(target)}
    return plural("{card} in {count} draw → {target}", "{card} in {count} draws → {target}", draws, **facts)
