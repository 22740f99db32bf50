"""The deal that the lesson plays."""

from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.variants import DEFAULT_VARIANT

_RESERVE = read_cards("KH QS 3C 6S 8D 7C JD 2H TS AD 7D 4H 9C")
_BASE_AND_PILES = read_cards("QH QD KS AH 5S")
# Of the cards that drawing reaches, only 8♥ has a place. Taking it brings K♦ within reach.
_STOCK = read_cards(
    "4C 9D JS  2D 5C 8H  TC 6H 2S  KD 4S 9H  AC 6C 5D  JH 3S TD  8C QC 3H  4D 7S KC  9S 7H 2C  5H AS 6D  JC 3D 8S  TH"
)

LESSON_DEAL = Deal(DEFAULT_VARIANT, _RESERVE + _BASE_AND_PILES + _STOCK)
