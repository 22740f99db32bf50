"""The numbers that the core shares with the rest of the search, declared so that compiled loops can read them."""

import cython

from bot.search import cards, steps
from bot.search.steps import StepKind

DECK = cython.declare(cython.int, cards.DECK)
HIDDEN = cython.declare(cython.int, cards.HIDDEN)
NUMBERS = cython.declare(cython.int, 64)  # a table with a row for each card has this many, so that HIDDEN has a row
NO_PILE = cython.declare(cython.int, steps.NO_PILE)
UNLIMITED = cython.declare(cython.int, -1)  # turnovers

RESERVE_HOME = cython.declare(cython.int, StepKind.RESERVE_HOME)
RESERVE_BUILD = cython.declare(cython.int, StepKind.RESERVE_BUILD)
TALON_HOME = cython.declare(cython.int, StepKind.TALON_HOME)
TALON_BUILD = cython.declare(cython.int, StepKind.TALON_BUILD)
TALON_SPACE = cython.declare(cython.int, StepKind.TALON_SPACE)
TOP_HOME = cython.declare(cython.int, StepKind.TOP_HOME)
LAST_HOME = cython.declare(cython.int, StepKind.LAST_HOME)
WHOLE_PILE = cython.declare(cython.int, StepKind.WHOLE_PILE)
UNCOVER = cython.declare(cython.int, StepKind.UNCOVER)
SPLIT = cython.declare(cython.int, StepKind.SPLIT)
BRIDGE = cython.declare(cython.int, StepKind.BRIDGE)
TAKE_BACK = cython.declare(cython.int, StepKind.TAKE_BACK)
DRAW = cython.declare(cython.int, StepKind.DRAW)
KINDS = cython.declare(cython.int, len(StepKind))

# How a search for a win stands.
SEARCHING = cython.declare(cython.int, 0)
WON = cython.declare(cython.int, 1)
LOST = cython.declare(cython.int, 2)
OUT_OF_ROOM = cython.declare(cython.int, 3)
