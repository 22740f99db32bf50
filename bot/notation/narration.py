"""What moves did, as data, and the sentence that tells it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Draw, Move, Transfer
from bot.engine.table import Table
from bot.engine.view import View
from bot.notation.describe import move_label
from bot.text.messages import Message, capitalised, joined, msg, plural

MOST_DEEDS_TOLD = 4


class Drew(NamedTuple):
    times: int
    card: Card
    turned_over: bool


class Moved(NamedTuple):
    before: View
    move: Transfer


class SentHome(NamedTuple):
    cards: int


Deed = Drew | Moved | SentHome


def deeds_of(table: Table, moves: Iterable[Move]) -> tuple[Table, list[Deed]]:
    """Play the moves. A run of draws is one deed."""
    deeds: list[Deed] = []
    for move in moves:
        before, table = table, table.play(move)
        if not isinstance(move, Draw):
            deeds.append(Moved(before.view(), move))
        elif deeds and isinstance(run := deeds[-1], Drew):
            deeds[-1] = Drew(run.times + 1, table.waste[-1], run.turned_over or not before.stock)
        else:
            deeds.append(Drew(1, table.waste[-1], not before.stock))
    return table, deeds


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
