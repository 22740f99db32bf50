"""Every bit trick of the core: sets of cards, steps packed into one number, hashes and random numbers."""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Long, nogil
from bot.search.core.constants import TALON_HOME, TALON_SPACE
from bot.search.steps import Step, StepKind

# C keeps 64 bits of a sum or a product. Python is made to do the same.
ALL_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
GOLDEN = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
MIXER = cython.declare(cython.ulonglong, 0xD6E8FEB86659FD93)

CLUBS = cython.declare(cython.ulonglong, 0x1111111111111)
COUNTS = cython.declare(cython.ulonglong, 0x4332322132212110)

NO_STEP = cython.declare(cython.longlong, -1)
TURNS_UP = cython.declare(cython.longlong, 1 << 34)
INTO_SPACE = cython.declare(cython.longlong, 1 << 35)
FORCED = cython.declare(cython.longlong, 1 << 36)  # pruning left no other step


# A set of cards has one bit for each card.


@nogil
def only(card: Int) -> Bits:
    one: Bits = 1
    return one << card


@nogil
def holds(cards: Bits, card: Int) -> Flag:
    return cards >> card & 1 != 0


@nogil
def twins_of(cards: Bits) -> Bits:
    """The cards of the same ranks and colours, in the other suits."""
    return (cards & CLUBS * 3) << 2 | cards >> 2 & CLUBS * 3


@nogil
def count_in_rank(cards: Bits, card: Int) -> Int:
    """For a set of cards of this card's rank. Each hex digit of COUNTS is the answer for one set of suits."""
    return COUNTS >> 4 * (cards >> (card & ~3)) & 15


@nogil
def lowest_missing(cards: Bits) -> Bits:
    """The lowest card of each suit that is not in this set."""
    lowest: Bits = 0
    for suit in range(4):
        missing: Bits = CLUBS << suit & ~cards
        lowest |= missing & ~(missing - 1)
    return lowest


# A step has these fields, from the lowest bit up. Piles are stored plus one, because NO_PILE is negative.


@nogil
def new_step(kind: Int, card: Int, source: Int, place: Int, target: Int, draws: Long) -> Long:
    return kind | card << 4 | (source + 1) << 10 | place << 14 | (target + 1) << 22 | draws << 26


@nogil
def with_target(step: Long, target: Int) -> Long:
    """For a step whose target is still NO_PILE."""
    return step | (target + 1) << 22


@nogil
def kind_in(step: Long) -> Int:
    return step & 15


@nogil
def card_in(step: Long) -> Int:
    return step >> 4 & 63


@nogil
def source_in(step: Long) -> Int:
    return (step >> 10 & 15) - 1


@nogil
def place_in(step: Long) -> Int:
    return step >> 14 & 255


@nogil
def target_in(step: Long) -> Int:
    return (step >> 22 & 15) - 1


@nogil
def draws_in(step: Long) -> Int:
    return step >> 26 & 255


@nogil
def has(step: Long, flag: Long) -> Flag:
    return step & flag != 0


@nogil
def is_from_talon(step: Long) -> Flag:
    return TALON_HOME <= kind_in(step) <= TALON_SPACE


_KINDS = tuple(StepKind)


def unpacked(step: Long) -> Step:
    piles = source_in(step), place_in(step), target_in(step)
    return Step(
        _KINDS[kind_in(step)], card_in(step), *piles, draws_in(step), has(step, TURNS_UP), has(step, INTO_SPACE)
    )


def packed(step: Step) -> Long:
    flags: Long = TURNS_UP * step.turns_up + INTO_SPACE * step.into_space
    return new_step(step.kind, step.card, step.source, step.place, step.target, step.draws) + flags


# Two small numbers in one. A pair sorts by its first number.


@nogil
def pair(first: Long, second: Int) -> Long:
    """The second number is below 2 ** 24."""
    return first * 16_777_216 + second


@nogil
def first_in(both: Long) -> Long:
    return both >> 24


@nogil
def second_in(both: Long) -> Int:
    return both & 16_777_215


# Hashes. The hash of 1, 2, 3 and so on also serves as a stream of random numbers.


@nogil
def hashed(number: Bits) -> Bits:
    number = (number + 1) * GOLDEN & ALL_BITS
    number = (number ^ number >> 32) * MIXER & ALL_BITS
    return number ^ number >> 32


@nogil
def unordered(key: Bits, other: Bits) -> Bits:
    """Joins two hashes so that their order doesn't matter."""
    return key + other & ALL_BITS


@nogil
def without(key: Bits, other: Bits) -> Bits:
    """Takes back `unordered`."""
    return key - other & ALL_BITS


@nogil
def ordered(key: Bits, other: Bits) -> Bits:
    """Joins two hashes so that their order matters."""
    return key * MIXER + other & ALL_BITS


@nogil
def random_below(seed: Bits, limit: Int) -> Int:
    return (hashed(seed) >> 32) * limit >> 32


# An entry in the table of visited positions is the top 48 bits of a hash, and a number below 2 ** 16.


@nogil
def new_entry(key: Bits, number: Int) -> Bits:
    return key >> 16 << 16 | number


@nogil
def is_entry_for(entry: Bits, key: Bits) -> Flag:
    return entry >> 16 == key >> 16


@nogil
def first_slot(key: Bits, slots: Int) -> Int:
    """The number of slots is a power of two."""
    return key & (slots - 1)
