"""A deal that the player chose: a code, a deck, a restart, Play again or Try my deal."""

from bot.play.modes.contested import Contested
from bot.store.records import Origin

PRACTICE = Contested(Origin.PRACTICE)
