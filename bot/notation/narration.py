"""What moves did, as data, and the sentence that tells it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine.cards import KING, Card
from bot.engine.draws import after_draws, draws_left, runs_of
from bot.engine.moves import Draw, Move, Transfer, pile_name
from bot.engine.stock import turnovers_left
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.describe import move_label
from bot.text.messages import NOTHING, Message, capitalised, joined, msg, plural

MOST_DEEDS_TOLD = 4


class Drew(NamedTuple):
    times: int
    card: Card
    turned_over: bool


class Moved(NamedTuple):
    before: View
    move: Transfer
    turned_up: Card | None  # the face-down tableau card that it uncovered

    @property
    def filled_with(self) -> Card | None:
        """The reserve's card, if it fills the pile that this move empties."""
        source = self.move.source
        emptied = isinstance(source, int) and len(self.before.tableau[source]) == self.move.count
        return self.before.reserve_top if emptied and self.before.variant.reserve_fills_spaces else None


class SentHome(NamedTuple):
    cards: int


Deed = Drew | Moved | SentHome


def deeds_of(table: Table, moves: Iterable[Move]) -> tuple[Table, list[Deed]]:
    """Play the moves. A run of draws is one deed."""
    deeds: list[Deed] = []
    for move, times in runs_of(moves):
        if isinstance(move, Draw):
            turned_over, table = times > draws_left(table), after_draws(table, times)
            deeds.append(Drew(times, table.waste[-1], turned_over))
        else:
            before, table = table, table.play(move)
            uncovered = isinstance(move.source, int) and table.face_down != before.face_down
            deeds.append(Moved(before.view(), move, table.view().movable(move.source)[0] if uncovered else None))
    return table, deeds


def consequences(deeds: Sequence[Deed], table: Table) -> Message:
    """What the moves that led to this table brought about, which the player may not notice."""
    return NOTHING if table.won else joined([_fills(deeds, table), _turned_up(deeds, table), _passes(deeds, table)])


def _turned_up(deeds: Iterable[Deed], table: Table) -> Message:
    """The face-down cards that turned up, if they still lie where they did."""
    cards = {deed.move.source: deed.turned_up for deed in deeds if isinstance(deed, Moved) and deed.turned_up}
    return joined(
        msg("{card} turned up in {pile}.", pile=pile_name(pile), card=card)
        for pile, card in cards.items()
        if isinstance(pile, int) and table.tableau[pile][:1] == (card,)
    )


def _passes(deeds: Iterable[Deed], table: Table) -> Message:
    """Where passes are limited, what these draws have left of them."""
    draws = [deed for deed in deeds if isinstance(deed, Drew)]
    if not draws or table.turnovers is None:
        return NOTHING
    if table.turnovers == 0 and not table.stock:
        return msg("The last pass is over.")
    if table.turnovers == 0:
        return plural(
            "This is the last pass, with {count} card left to draw.",
            "This is the last pass, with {count} cards left to draw.",
            len(table.stock),
        )
    if table.turnovers == 1 and not table.stock and table.waste:
        return msg("The stock has run out, and the next draw starts the last pass.")
    if any(draw.turned_over for draw in draws):
        return joined([capitalised(turnovers_left(table.turnovers)), "."], "")
    return NOTHING


def _fills(deeds: Iterable[Deed], table: Table) -> Message:
    """The cards that the reserve put into spaces by itself, if they still lie there on this table."""
    fills = {deed.move.source: deed.filled_with for deed in deeds if isinstance(deed, Moved) and deed.filled_with}
    return joined(
        msg("The reserve filled {pile} with {card}.", pile=pile_name(pile), card=card)
        for pile, card in fills.items()
        if isinstance(pile, int) and table.tableau[pile][:1] == (card,)
    )


def corner_in(deeds: Iterable[Deed]) -> Message:
    """Why a King went on an Ace, if one did."""
    for before, move, _ in (deed for deed in deeds if isinstance(deed, Moved)):
        onto = before.movable(move.target)
        if onto and (king := before.lead_card(move)).rank == KING:
            return msg(
                "{king} goes on {ace} because ranks run in a circle here: a King is one below an Ace.",
                king=king,
                ace=onto[-1],
            )
    return NOTHING


def story_of(deeds: Sequence[Deed]) -> Message:
    if len(deeds) > MOST_DEEDS_TOLD:
        return joined(["… ", joined(map(told, deeds[1 - MOST_DEEDS_TOLD :]), ", "), "."], "")
    story = joined([joined(map(told, deeds), ", "), "."], "")
    # Pile names stay in lower case, as they are typed.
    return story if not deeds or isinstance(deeds[0], Moved) else capitalised(story)


def told(deed: Deed) -> Message:
    if isinstance(deed, Moved):
        return move_label(deed.before, deed.move)
    if isinstance(deed, SentHome):
        # Translators: this and the "drew" phrases are items of a list of what the player just did.
        return plural("sent {count} card home", "sent {count} cards home", deed.cards)
    times, card, turned_over = deed
    if times == 1:
        return msg("turned the waste over and drew {card}", card=card) if turned_over else msg("drew {card}", card=card)
    if turned_over:
        return plural(
            "turned the waste over and drew {count} time to {card}",
            "turned the waste over and drew {count} times to {card}",
            times,
            card=card,
        )
    return plural("drew {count} time to {card}", "drew {count} times to {card}", times, card=card)
