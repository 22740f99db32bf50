"""Changes the engine's building rule. It imports nothing that works anything out from that rule."""

from bot.engine.cards import RANKS, Card

SUITS_THAT_FIT = {
    "same suit": lambda card, under: card.suit == under.suit,
    "same colour": lambda card, under: card.is_red == under.is_red,
    "any other suit": lambda card, under: card.suit != under.suit,
}


def build_by(rule):
    Card.builds_on = lambda card, under: (card.rank + 1) % RANKS == under.rank and SUITS_THAT_FIT[rule](card, under)
