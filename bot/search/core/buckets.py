"""The positions that the solver will come back to."""

import cython

from bot.search.core.arrays import Bits, Flag, Int, Ints, large_zeros, nogil, zeros
from bot.search.core.bits import random_below
from bot.search.core.tables import NO_NODE

BUCKETS = cython.declare(cython.int, 1024)


@cython.final
@cython.cclass
class Buckets:
    """Holds nodes of a tree. It gives back the cheapest node of a random bucket.

    Each bucket is a skew heap: a binary tree in which no node costs less than the node above it.
    """

    _cost: Ints  # of each node
    _links: Ints  # to each bucket's cheapest node, and then to the two nodes under each node
    _stocked: Ints  # the buckets that hold a node
    _stocked_count: Int

    def __init__(self, room: Int) -> None:
        self._cost, self._links = large_zeros("i", room), large_zeros("i", BUCKETS + 2 * room)
        self._stocked, self._stocked_count = zeros("i", BUCKETS), 0
        for bucket in range(BUCKETS):
            self._links[bucket] = NO_NODE

    @nogil
    def clear(self) -> None:
        for index in range(self._stocked_count):
            self._links[self._stocked[index]] = NO_NODE
        self._stocked_count = 0

    @nogil
    def is_empty(self) -> Flag:
        return not self._stocked_count

    @nogil
    def add(self, node: Int, bucket: Int, cost: Int) -> None:
        bucket %= BUCKETS
        if self._links[bucket] == NO_NODE:
            self._stocked[self._stocked_count] = bucket
            self._stocked_count += 1
        self._cost[node], self._links[BUCKETS + 2 * node], self._links[BUCKETS + 2 * node + 1] = cost, NO_NODE, NO_NODE
        self._merge(bucket, self._links[bucket], node)

    @nogil
    def take(self, seed: Bits) -> Int:
        index = random_below(seed, self._stocked_count)
        bucket = self._stocked[index]
        node = self._links[bucket]
        self._merge(bucket, self._links[BUCKETS + 2 * node], self._links[BUCKETS + 2 * node + 1])
        if self._links[bucket] == NO_NODE:
            self._stocked_count -= 1
            self._stocked[index] = self._stocked[self._stocked_count]
        return node

    @nogil
    def _merge(self, link: Int, first: Int, second: Int) -> None:
        """Makes one heap of two, and points the link at it. Swapping sides on the way down keeps the heap shallow."""
        while NO_NODE not in (first, second):
            if self._cost[second] < self._cost[first]:
                first, second = second, first
            self._links[link], link = first, BUCKETS + 2 * first
            first = self._links[link + 1]
            self._links[link + 1] = self._links[link]
        self._links[link] = second if first == NO_NODE else first
