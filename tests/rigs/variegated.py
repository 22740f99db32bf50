"""A game that the bot doesn't have. This imports only the records, so it can add one before anything reads them."""

from bot.engine.cards import ACE
from bot.engine.variants import VARIANTS, Variant
from bot.text.messages import verbatim

VARIEGATED = Variant(
    "variegated",
    verbatim("Variegated Canfield"),
    "V",
    decks=2,
    piles=5,
    base=ACE,
    base_starts_home=True,
    open_reserve=True,
    builds_on_base=False,
    passes=3,
    summary=verbatim("Two decks, with the Aces home and the reserve face up"),
)


def add_variegated():
    VARIANTS[VARIEGATED.id] = VARIEGATED
