"""What moves did, first as a list of events, and then as the sentences that tell the player."""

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

MOST_EVENTS_TOLD = 4
_TWICE = 2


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


Event = Drew | Moved | SentHome


def events_of(table: Table, moves: Iterable[Move]) -> tuple[Table, list[Event]]:
    """Plays the moves, and returns the table and what happened. Draws in a row are one event."""
    events: list[Event] = []
    for move, times in runs_of(moves):
        if isinstance(move, Draw):
            turned_over, table = times > draws_left(table), after_draws(table, times)
            events.append(Drew(times, table.waste[-1], turned_over))
        else:
            before, table = table, table.play(move)
            uncovered = isinstance(move.source, int) and table.face_down != before.face_down
            events.append(Moved(before.view(), move, table.view().movable(move.source)[0] if uncovered else None))
    return table, events


def consequences(events: Sequence[Event], table: Table) -> Message:
    """What the moves that led to this table brought about, which the player may not notice."""
    return NOTHING if table.won else joined([_fills(events, table), _turned_up(events, table), _passes(events, table)])


def _turned_up(events: Iterable[Event], table: Table) -> Message:
    """The face-down cards that turned up, if they still lie where they did."""
    cards = {event.move.source: event.turned_up for event in events if isinstance(event, Moved) and event.turned_up}
    return joined(
        msg("{card} turned up in {pile}.", pile=pile_name(pile), card=card)
        for pile, card in cards.items()
        if isinstance(pile, int) and table.tableau[pile][:1] == (card,)
    )


def _passes(events: Iterable[Event], table: Table) -> Message:
    """Where passes are limited, what these draws have left of them."""
    draws = [event for event in events if isinstance(event, Drew)]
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


def _fills(events: Iterable[Event], table: Table) -> Message:
    """The cards that the reserve put into spaces by itself, if they still lie there on this table."""
    fills = {event.move.source: event.filled_with for event in events if isinstance(event, Moved) and event.filled_with}
    return joined(
        msg("The reserve filled {pile} with {card}.", pile=pile_name(pile), card=card)
        for pile, card in fills.items()
        if isinstance(pile, int) and table.tableau[pile][:1] == (card,)
    )


def king_on_ace(events: Iterable[Event]) -> Message:
    """Why a King went on an Ace, if one did."""
    for before, move, _ in (event for event in events if isinstance(event, Moved)):
        onto = before.movable(move.target)
        if onto and (king := before.lead_card(move)).rank == KING:
            return msg(
                "{king} goes on {ace} because ranks run in a circle here: a King is one below an Ace.",
                king=king,
                ace=onto[-1],
            )
    return NOTHING


def story_of(events: Sequence[Event]) -> Message:
    if len(events) > MOST_EVENTS_TOLD:
        return joined(["… ", joined(map(described, events[1 - MOST_EVENTS_TOLD :]), ", "), "."], "")
    story = joined([joined(map(described, events), ", "), "."], "")
    # Pile names stay in lower case, as they are typed.
    return story if not events or isinstance(events[0], Moved) else capitalised(story)


def described(event: Event) -> Message:
    if isinstance(event, Moved):
        return move_label(event.before, event.move)
    if isinstance(event, SentHome):
        # Translators: this and the "drew" phrases are items of a list of what the player just did.
        return plural("sent {count} card home", "sent {count} cards home", event.cards)
    times, card, turned_over = event
    if times == 1:
        return msg("turned the waste over and drew {card}", card=card) if turned_over else msg("drew {card}", card=card)
    if times == _TWICE and turned_over:
        return msg("turned the waste over and drew twice to {card}", card=card)
    if times == _TWICE:
        return msg("drew twice to {card}", card=card)
    if turned_over:
        return plural(
            "turned the waste over and drew {count} time to {card}",
            "turned the waste over and drew {count} times to {card}",
            times,
            card=card,
        )
    return plural("drew {count} time to {card}", "drew {count} times to {card}", times, card=card)
